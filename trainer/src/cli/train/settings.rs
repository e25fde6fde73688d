//! What the user said of a recipe, in a file and in flags, and the runs that come of it.
//!
//! A file's keys become flags, so that one parser checks both.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::Resettable;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, CommandFactory, FromArgMatches, Parser};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::data::mix::Mix;
use crate::recipe::{Fold, Recipe, Trial, count};

const NAMED: [(&str, &str); 19] = [
    ("default", ""),
    ("broad", include_str!("../../../recipes/broad.toml")),
    ("grounded", include_str!("../../../recipes/grounded.toml")),
    ("distilled", include_str!("../../../recipes/distilled.toml")),
    ("deberta", include_str!("../../../recipes/deberta.toml")),
    ("deberta-grounded", include_str!("../../../recipes/deberta-grounded.toml")),
    ("large", include_str!("../../../recipes/large.toml")),
    ("large-grounded", include_str!("../../../recipes/large-grounded.toml")),
    ("multilingual", include_str!("../../../recipes/multilingual.toml")),
    ("multilingual-grounded", include_str!("../../../recipes/multilingual-grounded.toml")),
    ("grammar", include_str!("../../../recipes/grammar.toml")),
    ("paraphrase", include_str!("../../../recipes/paraphrase.toml")),
    ("similarity", include_str!("../../../recipes/similarity.toml")),
    ("portuguese", include_str!("../../../recipes/portuguese.toml")),
    ("acceptability", include_str!("../../../recipes/acceptability.toml")),
    ("bertimbau", include_str!("../../../recipes/bertimbau.toml")),
    ("albertina", include_str!("../../../recipes/albertina.toml")),
    ("souza", include_str!("../../../recipes/souza.toml")),
    ("sideas", include_str!("../../../recipes/sideas.toml")),
];
/// Settings that decide how the files are read or how many runs there are.
const NOT_IN_A_GRID: [&str; 9] =
    ["task", "mix", "draw", "teacher", "taught", "group", "seeds", "folds", "grid"];
const MOST_RUNS: usize = 10_000;

/// Only those that were given, each with its values as they were typed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings(BTreeMap<String, Vec<String>>);

#[derive(Parser)]
#[command(about = None, long_about = None, mut_arg("mix", |flag| flag.value_parser(mix)))]
struct Flags {
    #[command(flatten)]
    recipe: Recipe,

    /// Train this many times, with seeds from --seed up
    #[arg(long, value_name = "COUNT", default_value_t = 1, value_parser = count(1, 100), help_heading = "Several runs")]
    seeds: usize,

    /// Cross-validate: train this many times, and score each on the share that it never saw
    #[arg(long, value_name = "COUNT", value_parser = count(2, 100), help_heading = "Several runs")]
    folds: Option<usize>,

    /// Try each of these values, as in rate=1e-4,3e-4; repeat it for every combination of several
    #[arg(long, value_name = "KEY=VALUES", help_heading = "Several runs")]
    grid: Vec<String>,
}

fn mix(text: &str) -> anyhow::Result<String> {
    text.parse::<Mix>().map(|_| text.to_owned())
}

impl Settings {
    /// From a TOML file, or a recipe that ships.
    pub fn read(name: &str) -> Result<Self> {
        let text = match NAMED.iter().find(|(known, _)| *known == name) {
            Some((_, text)) if !Path::new(name).is_file() => (*text).to_owned(),
            _ => fs::read_to_string(name).with_context(|| {
                let known = NAMED.map(|(known, _)| known).join(", ");
                format!("Cannot read the recipe {name}. Give a TOML file, or one of {known}")
            })?,
        };
        Self::from_toml(&text).with_context(|| format!("Cannot use the recipe {name}"))
    }

    pub fn from_toml(text: &str) -> Result<Self> {
        let entry = |(key, value): (String, Value)| {
            let values = match value {
                Value::Table(grid) if key == "grid" => assignments(&grid),
                value => vec![typed(&value)],
            };
            (key.to_lowercase().replace('-', "_"), values)
        };
        let settings = Self(text.parse::<Table>()?.into_iter().map(entry).collect());
        settings.trials().map(|_| settings)
    }

    /// These, and of `others` those that these do not give. A setting overrides a grid over it.
    pub fn or(&self, others: &Self) -> Self {
        let mut all = others.0.clone();
        if let Some(grid) = all.get_mut("grid") {
            grid.retain(|axis| !self.0.contains_key(&axis_key(axis)));
        }
        all.extend(self.0.clone());
        Self(all)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Every point of the grid, with every seed, on every fold.
    pub fn trials(&self) -> Result<Vec<Trial>> {
        let Flags { seeds, folds, grid, .. } = self.parse()?;
        let mut points = vec![Vec::new()];
        for axis in &grid {
            let key = axis_key(axis);
            let (_, values) = axis.split_once('=').context("Write --grid as in rate=1e-4,3e-4.")?;
            ensure!(!NOT_IN_A_GRID.contains(&key.as_str()), "A grid cannot vary {key}.");
            ensure!(points[0].iter().all(|(other, _)| *other != key), "The grid has {key} twice.");
            let longer = |point: &Vec<_>| {
                let with = |value: &str| {
                    [point.clone(), vec![(key.clone(), value.trim().to_owned())]].concat()
                };
                Vec::from_iter(values.split(',').map(with))
            };
            points = points.iter().flat_map(longer).collect();
            let runs = points.len() * seeds * folds.unwrap_or(1);
            ensure!(runs <= MOST_RUNS, "That is over {MOST_RUNS} runs. Make the grid smaller.");
        }

        let mut trials = Vec::new();
        for point in points {
            let setting = Vec::from_iter(point.iter().map(|(key, value)| format!("{key}={value}")));
            let mut settings = self.clone();
            settings.0.extend(point.into_iter().map(|(key, value)| (key, vec![value])));
            let recipe = settings.parse()?.recipe;
            for seed in (0..seeds as u32).map(|more| recipe.seed.wrapping_add(more)) {
                trials.extend((0..folds.unwrap_or(1)).map(|index| Trial {
                    setting: setting.join(" "),
                    recipe: Recipe { seed, ..recipe.clone() },
                    fold: folds.map(|count| Fold { index, count }),
                }));
            }
        }
        Ok(trials)
    }

    fn parse(&self) -> Result<Flags> {
        let known =
            Vec::from_iter(Flags::command().get_arguments().map(|a| a.get_id().to_string()));
        if let Some(key) = self.0.keys().find(|key| !known.contains(key)) {
            bail!("There is no setting {key:?}. The settings are {}.", known.join(", "));
        }
        let flags = self.0.iter().flat_map(|(key, values)| {
            values.iter().map(|value| format!("--{}={value}", key.replace('_', "-")))
        });
        Flags::try_parse_from(["recipe".to_owned()].into_iter().chain(flags)).map_err(|error| {
            let message = error.to_string();
            let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or("");
            anyhow!("{cause}")
        })
    }
}

fn axis_key(axis: &str) -> String {
    axis.split('=').next().unwrap_or(axis).trim().to_lowercase().replace('-', "_")
}

/// A value as it would follow its flag.
fn typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(values) => Vec::from_iter(values.iter().map(typed)).join(","),
        Value::Table(table) => assignments(table).join(","),
        other => other.to_string(),
    }
}

fn assignments(table: &Table) -> Vec<String> {
    table.iter().map(|(key, value)| format!("{key}={}", typed(value))).collect()
}

impl FromArgMatches for Settings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |argument: &clap::Arg| {
            let key = argument.get_id().as_str();
            let values = matches.get_raw(key)?.map(|value| value.to_string_lossy().into_owned());
            let is_given = matches.value_source(key) == Some(ValueSource::CommandLine);
            is_given.then(|| (key.to_owned(), values.collect()))
        };
        Ok(Self(Flags::command().get_arguments().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given.or(self))
    }
}

impl Args for Settings {
    fn augment_args(command: Command) -> Command {
        // What a flag requires may be in a recipe file, so that is checked only once the file is read.
        command
            .args(Flags::command().get_arguments())
            .mut_arg("draw", |flag| flag.requires(Resettable::Reset))
            .mut_arg("taught", |flag| flag.requires(Resettable::Reset))
            .mut_arg("teacher_weight", |flag| flag.requires(Resettable::Reset))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recipe::Tuning;

    fn flags(typed: &str) -> Settings {
        let command = Settings::augment_args(Command::new("train").no_binary_name(true));
        Settings::from_arg_matches(&command.get_matches_from(typed.split_whitespace())).unwrap()
    }

    fn file(text: &str) -> Result<Settings> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        Settings::read(file.path().to_str().unwrap())
    }

    #[test]
    fn a_flag_overrides_the_file_even_with_the_default_value() {
        let settings = flags("--rate 3e-4").or(&Settings::read("souza").unwrap());
        let recipe = &settings.trials().unwrap()[0].recipe;
        assert_eq!((recipe.rate, recipe.beta2, recipe.tuning), (3e-4, 0.98, Tuning::Full));
    }

    #[test]
    fn every_recipe_that_ships_is_sound() {
        let runs = NAMED.map(|(name, _)| Settings::read(name).unwrap().trials().unwrap().len());
        assert_eq!(Vec::from_iter(runs.into_iter().filter(|&runs| runs != 1)), [250]);
    }

    #[test]
    fn a_written_recipe_reads_back() {
        let typed = "--tuning full --task labels --class-weights a=2 --calibrate no --epochs 3";
        let trials = flags(typed).trials().unwrap();
        assert_eq!(file(&trials[0].recipe.to_toml()).unwrap().trials().unwrap(), trials);
    }

    #[test]
    fn a_grid_has_every_combination_seed_and_fold() {
        let settings =
            file("\u{feff}seeds = 2\r\nfolds = 3\n[grid]\nrate = [0.1, 0.2]\nrank = [1, 2]")
                .unwrap();
        let trials = settings.trials().unwrap();
        let last = trials.last().unwrap();
        assert_eq!(trials.len(), 24);
        assert_eq!((last.recipe.rate, last.recipe.rank, last.recipe.seed), (0.2, 2, 1));
        assert_eq!(flags("--rank 5").or(&settings).trials().unwrap().len(), 12);
    }

    #[test]
    fn a_wrong_key_or_value_is_named() {
        let cases = [
            ("learning_rate = 1", "learning_rate"),
            ("rate = 7", "at most 1"),
            ("tuning = 'all'", "adapters, full"),
            ("rate = ", "line 1"),
            ("grid.batch = [4, 0]", "--batch"),
        ];
        for (text, expected) in cases {
            let message = format!("{:#}", file(text).unwrap_err());
            assert!(message.contains(expected), "{message}");
        }
    }
}

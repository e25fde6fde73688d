//! The options of `train`.

use std::path::PathBuf;

use anyhow::Result;
use sequitur::{Language, Method, Resource, Task};
use store::corpora::{ASSIN_SETS, COLA_PT_SETS, DEV_SETS, MSRP_SETS, TEST_SETS};
use store::models::roberta;

use super::settings::Settings;
use crate::cli::arguments::models::{RelationArguments, method_parser};
use crate::cli::arguments::reading::ReadArguments;
use crate::system::device::DeviceChoice;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sequitur train mine.csv --out runs/mine
  sequitur train --resume runs/mine
  sequitur train --mix mine.csv=3,generated:unrelated=1
  sequitur train unlabelled.csv --teacher shipped:large
  sequitur train judged.csv --task check
  sequitur train mine.csv --folds 5 --grid rate=1e-4,3e-4
  sequitur train --recipe souza --micro-batch 2 --dry-run
  sequitur train -m bcbi")]
pub struct Arguments {
    /// Files of labelled pairs [default: the RTE dev sets, with the test sets for scoring; for svm, ASSIN's; for relations, MSRP's; for cnn and bilstm, CoLA's in Portuguese]
    #[arg(value_name = "FILE")]
    pub files: Vec<String>,

    /// What to fit
    #[arg(short, long, default_value = "roberta", value_parser = method_parser(is_trainable))]
    pub method: &'static Method,

    /// The folder to write, which must be new or empty [default: a new one under runs/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Replace the run that is in --out
    #[arg(long, requires = "out", conflicts_with = "resume")]
    pub overwrite: bool,

    /// Go on with the unfinished run in this folder, or in --out
    #[arg(long, value_name = "DIR")]
    pub resume: Option<Option<PathBuf>>,

    /// A file to score at the end; repeat it for several
    #[arg(long, value_name = "FILE")]
    pub test: Vec<String>,

    /// The file of held-out pairs, in place of a share of the others
    #[arg(long, value_name = "FILE")]
    pub dev: Option<String>,

    /// auto takes a real GPU or else the CPU; gpu and gpu:N also accept a software adapter [default: auto]
    #[arg(long, value_name = "auto|gpu[:N]|cpu")]
    pub device: Option<DeviceChoice>,

    /// Show the data, the device and the time and memory that it would take, and write nothing
    #[arg(long, conflicts_with = "resume")]
    pub dry_run: bool,

    /// The time between checkpoints
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    pub save_every: u64,

    /// A TOML file of the settings below, or one that ships: broad, grounded, distilled, deberta, large, multilingual, grammar, paraphrase, similarity, portuguese, acceptability, souza, sideas, bertimbau or albertina. Flags override it
    #[arg(long, value_name = "FILE|NAME", help_heading = "Recipe")]
    pub recipe: Option<String>,

    #[command(flatten)]
    pub settings: Settings,

    #[command(flatten)]
    pub relations: RelationArguments,

    #[command(flatten)]
    pub reading: ReadArguments,
}

fn is_trainable(method: &Method) -> bool {
    let learns = method.needs(Resource::Parameters) || method.needs(Resource::SentenceModel);
    learns && method.profile().trained_with == method.name() || method.name() == roberta().name()
}

impl Arguments {
    /// The names of the files to train on, and of those to score.
    pub fn sets(&self) -> [Vec<String>; 2] {
        let or = |given: &[String], usual: &[&str]| match given {
            [] if self.files.is_empty() => usual.iter().map(|&name| name.to_owned()).collect(),
            _ => given.to_vec(),
        };
        let [training, tests]: [&[&str]; 2] =
            match (self.method.tasks().last(), self.method.language()) {
                (Some(Task::Entailment), Some(Language::Portuguese)) => {
                    [&ASSIN_SETS[..2], &ASSIN_SETS[2..]]
                }
                (Some(Task::Paraphrase), _) => [&MSRP_SETS[..1], &MSRP_SETS[1..]],
                (Some(Task::Acceptability), _) => [&COLA_PT_SETS[..1], &COLA_PT_SETS[1..]],
                _ => [&DEV_SETS, &TEST_SETS],
            };
        [or(&self.files, training), or(&self.test, tests)]
    }

    /// The flags, over any recipe file.
    #[cfg(feature = "burn")]
    pub fn settings_over_recipe(&self) -> Result<Settings> {
        let from_file = self.recipe.as_deref().map(Settings::read).transpose()?;
        Ok(self.settings.or(&from_file.unwrap_or_default()))
    }

    /// The first flag that is given, of those for long runs and of `settings`, but for the `allowed`.
    pub fn unwanted_flag(&self, settings: &Settings, allowed: &[&str]) -> Option<String> {
        let flags = [
            ("resume", self.resume.is_some()),
            ("dev", self.dev.is_some()),
            ("dry-run", self.dry_run),
            ("recipe", self.recipe.is_some()),
        ];
        let given = flags.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag));
        let flag = given.chain(settings.keys()).find(|flag| !allowed.contains(flag))?;
        Some(flag.replace('_', "-"))
    }

    /// `--out`, or else the first of `runs/METHOD`, `runs/METHOD-2` and so on that is free.
    pub fn out(&self) -> PathBuf {
        let method = self.method.name();
        let names = [method.to_owned()].into_iter().chain((2..).map(|n| format!("{method}-{n}")));
        let mut free = names.map(|name| PathBuf::from("runs").join(name)).filter(|f| !f.exists());
        self.out.clone().or_else(|| free.next()).expect("the names never run out")
    }
}

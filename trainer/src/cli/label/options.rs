//! The options of `label`, and the labeller that they describe.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;
use sequitur::ReadOptions;
use sequitur::uses::label::{Choice, Labeller};
use store::files;
use store::host::Service;

use super::examples::Examples;
use crate::cli::arguments::destination::{DestinationArguments, WRITTEN};
use crate::cli::arguments::models::EncoderArguments;
use crate::cli::arguments::reading::ReadArguments;
use crate::data::input::Input;

/// In characters, of a file of choices.
const LONGEST_LIST: usize = 1_000_000;

#[derive(clap::Args)]
#[command(group = ArgGroup::new(WRITTEN).multiple(true), after_help = "Examples:
  sequitur label tickets.csv --choices billing,delivery,\"broken item\" --out sorted.xlsx
  sequitur label next.csv --examples sorted.xlsx --save tickets --out next.xlsx
  sequitur label later.csv --model tickets
  sequitur label reviews.txt --choices @topics.txt --multiple")]
pub struct Arguments {
    /// A table with a column of texts, a .txt file with one on each line, or - for standard input
    #[arg(required_unless_present = "save")]
    pub file: Option<String>,

    /// The labels, each with any description after =. @FILE reads one from each line of a file
    #[arg(long, required_unless_present_any = ["examples", "model"], value_name = "A,B,…", value_delimiter = ',')]
    choices: Vec<String>,

    /// Labelled texts to learn from first, such as a sheet of this command's that you have corrected
    #[arg(long, value_name = "FILE", conflicts_with = "template")]
    pub examples: Option<String>,

    /// Keep the labeller in this folder, for --model and for the page
    #[arg(long, value_name = "DIR", group = WRITTEN, conflicts_with = "template")]
    pub save: Option<PathBuf>,

    /// A hypothesis with {} for the choice. The scores are then those of transformers' zero-shot pipeline
    #[arg(long, value_name = "TEXT")]
    template: Option<String>,

    /// Judge each choice alone, so that a text may get several
    #[arg(long)]
    pub multiple: bool,

    /// Of more choices than this, judge only those closest to the text in meaning [default: 12]
    #[arg(long, value_name = "CHOICES")]
    shortlist: Option<NonZeroUsize>,

    #[command(flatten)]
    pub destination: DestinationArguments,

    #[command(flatten)]
    pub encoder: EncoderArguments,

    #[command(flatten)]
    pub reading: ReadArguments,
}

impl Arguments {
    /// Those that it reads, but for a saved labeller, which it may replace.
    pub fn files(&self) -> Result<Vec<String>> {
        let lists = self.choices.iter().filter_map(|choice| choice.strip_prefix('@'));
        let all = lists.chain(self.file.as_deref()).chain(self.examples.as_deref());
        let files = Vec::from_iter(all.map(str::to_owned));
        ensure!(
            files.iter().filter(|file| *file == "-").count() <= 1,
            "Only one file can be standard input."
        );
        Ok(files)
    }

    /// The one that `--model` names, by its folder or its file. That option is then used up.
    pub fn take_saved(&mut self) -> Result<Option<Labeller>> {
        let file = |name: &str| {
            [Path::new(name).join(Labeller::FILE), name.into()].into_iter().find(|it| it.is_file())
        };
        let Some(path) = self.encoder.model.as_deref().and_then(file) else { return Ok(None) };
        self.encoder.model = None;
        let bytes = files::read(&path)?;
        ensure!(
            path.ends_with(Labeller::FILE) || Labeller::is_in(&bytes),
            "{} is no labeller, and no folder of a model. To learn from it, give it with --examples.",
            path.display()
        );
        let labeller = Labeller::from_bytes(&bytes);
        labeller.map(Some).with_context(|| format!("Cannot open the labeller {}", path.display()))
    }

    /// It has the choices of the `saved` one, then those that were typed, then the labels of the `examples`.
    pub fn labeller(
        &self,
        saved: Option<Labeller>,
        examples: Option<&Examples>,
        service: &Service,
        options: &ReadOptions,
    ) -> Result<Labeller> {
        let mut choices = saved.as_ref().map(|it| it.choices().to_vec()).unwrap_or_default();
        for typed in self.typed_choices(options)? {
            match saved.as_ref().and_then(|saved| saved.index(&typed.name)) {
                Some(at) if typed.description.is_some() => choices[at] = typed,
                Some(_) => {}
                None => choices.push(typed),
            }
        }
        Choice::add_labels(&mut choices, examples.map_or(&[], |examples| &examples.all));
        if choices.is_empty() {
            choices = service
                .own_choices()
                .context("Name the labels with --choices, or give --examples.")?;
        }
        let is_multiple = self.multiple || examples.is_some_and(|examples| examples.is_multiple);
        ensure!(
            choices.len() > 1 || is_multiple || saved.is_some(),
            "Give at least two choices, with commas between them or as @FILE. To have one judged alone, give --multiple."
        );
        let labeller = match saved {
            Some(saved) => {
                ensure!(
                    saved.is_multiple() || !is_multiple,
                    "The labeller gives each text one label. For several, make another with --multiple."
                );
                saved.with_choices(choices)?
            }
            None => Labeller::new(choices, is_multiple)?,
        };
        let labeller = self.shortlist.into_iter().fold(labeller, Labeller::with_shortlist);
        Ok(labeller.with_any_template(self.template.as_deref())?)
    }

    fn typed_choices(&self, options: &ReadOptions) -> Result<Vec<Choice>> {
        let mut choices = Vec::new();
        for choice in self.choices.iter().filter(|choice| !choice.trim().is_empty()) {
            match choice.strip_prefix('@') {
                Some(list) => {
                    choices.extend(Choice::lines(&Input::at(list)?.text(options, LONGEST_LIST)?))
                }
                None => choices.push(Choice::new(choice)),
            }
        }
        Ok(choices)
    }
}

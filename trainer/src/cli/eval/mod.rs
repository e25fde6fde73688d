//! `eval`: metrics against a file's gold labels.

mod assessment;
mod checks;
mod compared;
mod groups;
mod report;
mod similarity;
mod suite;
mod text;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use assessment::Assessment;
use compared::enter;
use groups::Groups;
use sequitur::{Gold, Task};
use store::files::Draft;
use store::resources::Resources;
use store::terminal::output::{self, Output};

use crate::cli::arguments::methods::{MethodArguments, Selection};
use crate::cli::arguments::reading::ReadArguments;
use crate::data::input::Input;
use crate::data::labelled::Labelled;
use crate::recipe::task_parser;
use crate::report::warnings::{self, Failures, Foreign};
use crate::scoring;

const SCORED: [Task; 5] =
    [Task::Entailment, Task::Similarity, Task::Paraphrase, Task::Acceptability, Task::Check];

#[derive(clap::Args)]
#[command(mut_arg("task", |task| task.value_parser(task_parser(&SCORED))))]
#[command(after_help = "Examples:
  sequitur eval rte3-test -m roberta -m bcbi --by task --report rte3.html
  sequitur eval mine.csv --model shipped:roberta --model runs/mine
  sequitur eval --suite -m best -m roberta
  sequitur eval answers.jsonl --task check
  sequitur eval mine.csv --labels 0=entailment,1=neutral,2=contradiction")]
pub struct Arguments {
    /// Files of labelled pairs, or known names such as rte3-test
    #[arg(required_unless_present = "suite", value_name = "FILE")]
    files: Vec<String>,

    /// Score on every public test set at hand, and on unrelated pairs, in one table [default method: best]
    #[arg(long, conflicts_with_all = ["files", "by", "report"])]
    suite: bool,

    /// The most pairs of each set of the suite, as a fixed random sample
    #[arg(
        long,
        value_name = "PAIRS",
        default_value = "800",
        requires = "suite",
        conflicts_with = "files"
    )]
    sample: NonZeroUsize,

    /// Also measure each group of pairs that share a value in this column, such as task
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    /// Write one HTML file with plots, and the errors to browse
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Replace that file if it exists
    #[arg(long, requires = "report")]
    overwrite: bool,

    #[command(flatten)]
    selection: MethodArguments,

    #[command(flatten)]
    reading: ReadArguments,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    if arguments.suite {
        return suite::run(&arguments.selection, arguments.sample.get(), resources, output);
    }
    let draft = |report| Draft::of_output(report, &arguments.files, arguments.overwrite);
    let draft = arguments.report.as_deref().map(draft).transpose()?;
    if arguments.selection.task() == Some(Task::Check) {
        return checks::run(&arguments, draft, resources, output);
    }
    let Opened { selections, files, failures } = open(&arguments, resources)?;
    let check = |(file, failures): (&Labelled<Gold>, Failures)| {
        failures
            .check(file.pairs.len() + failures.count)
            .with_context(|| format!("The figures for {} are of the other pairs", file.name))
    };
    let failed = Vec::from_iter(files.iter().zip(failures).filter_map(|file| check(file).err()));
    measure(&arguments, selections, files, draft, resources, output)?;
    let messages = Vec::from_iter(failed.iter().map(|error| format!("{error:#}")));
    ensure!(messages.is_empty(), messages.join("\n"));
    Ok(())
}

fn measure(
    arguments: &Arguments,
    mut selections: Vec<Selection>,
    files: Vec<Labelled<Gold>>,
    draft: Option<Draft>,
    resources: &Resources,
    output: Output,
) -> Result<()> {
    let warn = |file: &str, warnings: Vec<String>| {
        warnings::print(file, warnings.iter().map(|warning| format!("warning: {warning}")));
    };
    let task = selections[0].spec.task;
    let compared = enter(&mut selections)?.concat();
    for Labelled { name, pairs, .. } in &files {
        let languages = selections[0].models.languages(&selections[0].methods);
        warn(name, Foreign::new(&languages).add(pairs.iter().map(|(pair, _)| pair)).warnings());
    }
    let groups = files
        .iter()
        .map(|file| arguments.by.as_deref().map(|column| Groups::new(file, column)).transpose());
    let groups = groups.collect::<Result<Vec<_>>>()?;

    let mut training = Vec::new();
    // By file, then by entrant.
    let mut verdicts = vec![Vec::new(); files.len()];
    for Selection { methods, models, .. } in selections {
        for method in &methods {
            training.push(models.training_of(method)?);
        }
        let pairs = files.iter().flat_map(|file| &file.pairs).map(|(pair, _)| pair);
        let service = models.service(&methods, resources)?;
        service.open_for(pairs, &methods, &())?;
        for (Labelled { name, pairs, .. }, verdicts) in files.iter().zip(&mut verdicts) {
            verdicts.extend(scoring::of_pairs(
                service.workbench(),
                &methods,
                name,
                pairs,
                draft.is_some(),
            )?);
        }
    }
    // The report goes first, since a reader of the tables may stop early.
    let report = |html: &dyn Fn() -> String| {
        let Some(draft) = draft else { return Ok(()) };
        draft.file().write_all(html().as_bytes())?;
        draft.commit()
    };

    if task == Task::Similarity {
        let mut assessed = Vec::new();
        for ((file, verdicts), groups) in files.iter().zip(verdicts).zip(groups) {
            for ((one, verdicts), training) in compared.iter().zip(verdicts).zip(&training) {
                let groups = groups.as_ref();
                let training = training.as_ref();
                let one = similarity::Assessed::new(file, one, &verdicts, groups, training);
                warn(&file.name, one.overlap_warning().into_iter().collect());
                assessed.push(one);
            }
        }
        report(&|| similarity::html(&assessed))?;
        return Ok(assessed.iter().try_for_each(|one| output.print_table(&[one], &one.table()))?);
    }

    let files = Vec::from_iter(files.into_iter().map(Labelled::labels));
    let mut assessments = Vec::new();
    for ((file, verdicts), groups) in files.iter().zip(verdicts).zip(groups) {
        let assessment = Assessment::new(file, &compared, verdicts, groups, &training);
        warn(&file.name, assessment.overlap_warnings());
        assessments.push(assessment);
    }
    report(&|| report::html(&assessments))?;
    for assessment in &assessments {
        match output {
            Output::Json => assessment.methods.iter().try_for_each(output::json_line)?,
            Output::Text => text::print(assessment)?,
        }
    }
    Ok(())
}

struct Opened {
    /// One, or one for each rival model.
    selections: Vec<Selection>,
    files: Vec<Labelled<Gold>>,
    /// Of each file, the rows that are no pairs.
    failures: Vec<Failures>,
}

/// Where nothing states the task, it is the first file's, if the methods have that one.
fn open(arguments: &Arguments, resources: &Resources) -> Result<Opened> {
    let model_sets = arguments.selection.model_sets()?;
    let stated = model_sets.iter().map(|names| arguments.selection.stated(names, resources));
    let stated = stated.collect::<Result<Vec<_>>>()?;
    let options = stated
        .iter()
        .flat_map(|(_, spec)| spec)
        .fold(arguments.reading.options(), |all, it| it.reading(all));
    let open =
        |name: &String| Labelled::open_with_failures(&Input::find(name, resources)?, &options);
    let (files, failures): (Vec<_>, _) = arguments.files.iter().map(open).collect::<Result<_>>()?;
    let own = Some(files[0].task()).filter(|&task| task != Task::Labels).unwrap_or_default();
    let unstated = arguments.selection.shared_task(own).unwrap_or(own);
    let task = stated[0].1.as_ref().map_or(unstated, |spec| spec.task);
    let files = Vec::from_iter(files.into_iter().map(|file| file.for_task(task)));
    let mut selections = Vec::new();
    for (models, spec) in stated {
        let spec = spec.unwrap_or(unstated.into());
        let mut selection = arguments.selection.settle(models, spec, resources)?;
        selection.spec.check_methods(&selection.methods)?;
        if model_sets.len() > 1 && !arguments.selection.has_methods() {
            selection.methods = selection.models.users().collect();
        }
        files.iter().try_for_each(|file| file.check_suits(&selection.spec))?;
        selections.push(selection);
    }
    Ok(Opened { selections, files, failures })
}

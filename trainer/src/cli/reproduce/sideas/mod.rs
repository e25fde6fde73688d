//! Tables 2 and 3 of "SIDEAS: Detectando a Similaridade Semântica de Discursos".

mod published;
mod systems;

use anyhow::Result;
use published::*;
use sequitur::{Gold, ReadOptions, Task};
use store::corpora::MSRP_SETS;
use store::models::TaskSpec;
use store::resources::Resources;
use systems::{Role, System};

use super::table::{Figure, Measure, Report, Row, Table};
use crate::cli::arguments::llm::LlmArguments;
use crate::data::input::Input;
use crate::data::labelled::Labelled;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "For sideas")]
pub struct Arguments {
    /// The pairs of Li and others (2006), with their human scores
    #[arg(long, value_name = "FILE")]
    li2006: Option<String>,

    /// Further static vectors to compare, such as GloVe's or Paragram's; repeat it for several
    #[arg(long, value_name = "FILE")]
    vectors: Vec<String>,

    #[command(flatten)]
    llm: LlmArguments,
}

impl Arguments {
    pub fn is_empty(&self) -> bool {
        self.li2006.is_none() && self.vectors.is_empty() && self.llm.llm_url.is_none()
    }
}

const NOTES: [&str; 3] = [
    "The name in brackets is the paper's system that a row is set beside. Its graphs came from Boxer, and ours come \
     from Sequitur's logical forms. Our static and contextual vectors are of one encoder, all-MiniLM-L6-v2.",
    "To the paper's weights, relations adds one for each content word by itself and one for a denial. On MSRP each \
     row's threshold is fitted on the training set. Accuracy and precision are in percent.",
    "Ours are on the whole test sets of SICK and MSRP. STSS-131, by the makers of Li's set, stands in for it, and the \
     paper has no figure there.",
];

/// A corpus, or why it is absent.
type Corpus = Result<Labelled<Gold>, &'static str>;

pub fn reproduce(
    arguments: &Arguments,
    models: &[String],
    resources: &Resources,
) -> Result<Report> {
    arguments.llm.prepare(arguments.llm.llm_url.is_some())?;
    let li = arguments
        .li2006
        .as_deref()
        .map(|name| Labelled::open_for(name, Task::Similarity, resources))
        .transpose()?;
    let [training, msrp] =
        MSRP_SETS.map(|name| available(Labelled::open_for(name, Task::Paraphrase, resources)));
    let msrp = msrp.and_then(|test| training.as_ref().map(|_| test).map_err(|why| *why));
    let systems = systems::all(arguments, models, training.ok(), resources)?;

    let relations = |role| match role {
        Role::Static => Some(LI_RELATIONS[0]),
        Role::Contextual => Some(LI_RELATIONS[1]),
        _ => None,
    };
    let li = li.ok_or("give --li2006");
    let sick = available(Labelled::open_for("sick-test", Task::Similarity, resources));
    let similarity = [
        rows("Li 2006", &li, Task::Similarity, &systems, relations, &LI_OTHERS)?,
        rows("STSS-131", &available(stss(resources)), Task::Similarity, &systems, |_| None, &[])?,
        rows("SICK", &sick, Task::Similarity, &systems, |_| None, &SICK_OTHERS)?,
    ];
    let beside = |role| match role {
        Role::Static => Some(MSRP_RELATIONS),
        Role::Encoder => Some(MSRP_ENCODER),
        _ => None,
    };
    let paraphrase = rows("MSRP", &msrp, Task::Paraphrase, &systems, beside, &MSRP_OTHERS)?;

    let table = |number: &str, title: &str, measures: [Measure; 2], rows| Table {
        number: number.to_owned(),
        title: title.to_owned(),
        measures: measures.into(),
        rows,
    };
    let tables = vec![
        table(
            "2",
            "Similarity",
            [Measure::Pearson, Measure::Spearman],
            similarity.into_iter().flatten().collect(),
        ),
        table("3", "Paraphrase", [Measure::Accuracy, Measure::Precision], paraphrase),
    ];
    Ok(Report { notes: NOTES.map(str::to_owned).into(), sources: &["published", "ours"], tables })
}

/// Those of our systems, each `beside` one of the paper's, and then the paper's `others`.
fn rows(
    name: &str,
    corpus: &Corpus,
    task: Task,
    systems: &[System],
    beside: impl Fn(Role) -> Option<Published>,
    others: &[Published],
) -> Result<Vec<Row>> {
    let row = |label: String, published: Option<[f64; 2]>, ours: Result<[Option<f64>; 2], _>| {
        let figures =
            [published.map_or([None; 2], |two| two.map(Some))].into_iter().chain(ours.ok());
        let figures = figures.map(|two| two.map(|value| value.map(Figure::from)).into()).collect();
        Row { corpus: name.to_owned(), name: label, figures, not_run: ours.err() }
    };
    let mut rows = Vec::new();
    for system in systems.iter().filter(|system| system.tasks.contains(&task)) {
        let ours = match (corpus, &system.workbench) {
            (Err(why), _) | (_, Err(why)) => Err(*why),
            (Ok(file), Ok(workbench)) => Ok(system.measure(workbench, file)?),
        };
        let (theirs, figures) = beside(system.role).unzip();
        let theirs = theirs.map(|name| format!(" ({name})")).unwrap_or_default();
        rows.push(row(format!("{}{theirs}", system.name), figures, ours));
    }
    let unmatched = |&(name, figures): &Published| {
        row(format!("({name})"), Some(figures), Err("not this model"))
    };
    Ok(rows.into_iter().chain(others.iter().map(unmatched)).collect())
}

/// Its file has no header, and the scores' deviations in a fourth column.
fn stss(resources: &Resources) -> Result<Labelled<Gold>> {
    let mut options = TaskSpec::from(Task::Similarity).reading(ReadOptions::default());
    [options.premise, options.hypothesis, options.label] =
        ["1", "2", "3"].map(|n| Some(n.to_owned()));
    options.no_header = true;
    Labelled::open(&Input::known("STSS-131", resources.file("stss131", "ssts-131.csv")?), &options)
}

/// The other rows can still be had without one corpus.
fn available(file: Result<Labelled<Gold>>) -> Corpus {
    file.inspect_err(|error| eprintln!("warning: {error:#}")).map_err(|_| "no corpus")
}

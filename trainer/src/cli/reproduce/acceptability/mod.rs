//! Table 5 of "Explorando Redes Neurais Profundas para Tarefa de Aceitabilidade Linguística".

mod figures;
mod language_tool;

use anyhow::{Result, ensure};
use sequitur::{Label, Method, Side, Task};
use store::corpora::COLA_PT_SETS;
use store::models::{Models, Named, method, roberta};
use store::resources::Resources;

use super::table::{Figure, Measure, Report, Row, Table};
use crate::data::labelled::Labelled;
use crate::scoring;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "For acceptability")]
pub struct Arguments {
    /// The Probi corpus, as sentences with 1 for grammatical and 0 for not
    #[arg(long, value_name = "FILE")]
    probi: Option<String>,

    /// A LanguageTool server to score, such as http://localhost:8081. The sentences are sent there
    #[arg(long, value_name = "URL")]
    languagetool: Option<String>,
}

impl Arguments {
    pub fn is_empty(&self) -> bool {
        self.probi.is_none() && self.languagetool.is_none()
    }
}

/// Whether each sentence was called ungrammatical, or why that was not asked.
type Calls = Result<Vec<bool>, &'static str>;

const NOTE: &str = "Precision, recall and F are of the ungrammatical sentences, in percent. An abstention counts as \
    grammatical. F flatters: on Probi, calling every sentence ungrammatical scores 37. The Matthews correlation is 0 \
    for any constant, and has its 95% interval beside it.";
const STAND_IN: &str = "The paper's figures are on Probi, which --probi names. Ours are on the dev set of CoLA in \
    Portuguese, so the two do not compare. Its labels are those of the English sentences, and the translation has \
    mended many of their errors.";

pub fn reproduce(
    arguments: &Arguments,
    models: &[String],
    resources: &Resources,
) -> Result<Report> {
    let file = Labelled::open_for(
        arguments.probi.as_deref().unwrap_or(COLA_PT_SETS[1]),
        Task::Acceptability,
        resources,
    )?
    .labels();
    let judge = |models: Models, method: &'static Method| -> Result<Calls> {
        let workbench = models.workbench(&[method], resources)?;
        let verdicts =
            scoring::of_pairs(&workbench, &[method], &file.name, &file.pairs, false)?.remove(0);
        Ok(Ok(verdicts.iter().map(|verdict| verdict.label == Some(Label::Unacceptable)).collect()))
    };
    let (networks, encoders): (Vec<_>, Vec<_>) = models
        .iter()
        .cloned()
        .partition(|name| matches!(Named::open(name), Ok(Named::Sentence(..))));
    let network = |name| judge(Models::open(&networks)?, method(name));
    let sentences = file.pairs.iter().map(|(pair, _)| pair.text(Side::Hypothesis));
    let checked = arguments
        .languagetool
        .as_deref()
        .map(|url| language_tool::calls(url, sentences))
        .transpose()?;

    let mut systems: Vec<(&str, Option<[f64; 3]>, Calls)> = vec![
        ("always ungrammatical", None, Ok(vec![true; file.pairs.len()])),
        ("always grammatical", None, Ok(vec![false; file.pairs.len()])),
        ("CoGrOO", Some([0.59, 0.19, 0.28]), Err("not this tool")),
        ("LanguageTool", Some([0.56, 0.32, 0.40]), checked.ok_or("give --languagetool")),
        ("bilstm", Some([0.24, 0.78, 0.37]), network("bilstm")?),
        ("cnn", Some([0.23, 1.0, 0.37]), network("cnn")?),
        ("BERTimbau", Some([0.36, 0.16, 0.22]), Err("a --model gets its own row")),
        ("Albertina", Some([0.0; 3]), Err("a --model gets its own row")),
    ];
    for name in &encoders {
        let mut models = Models::open(std::slice::from_ref(name))?;
        let is_suited =
            models.spec(resources)?.is_some_and(|spec| spec.task == Task::Acceptability);
        ensure!(
            is_suited,
            "{name} is no model for acceptability. Train one with --recipe bertimbau."
        );
        systems.push((name, None, judge(models, roberta())?));
    }

    let row = |(name, published, calls): (&str, Option<[f64; 3]>, Calls)| {
        let published = (0..6).map(|at| published?.get(at).copied().map(Figure::from)).collect();
        let golds = file.pairs.iter().map(|(_, gold)| *gold == Label::Unacceptable);
        let ours = calls.map(|calls| figures::figures(&Vec::from_iter(golds.zip(calls))));
        let figures = [published]
            .into_iter()
            .chain(ours.map(|six| six.map(|x| Some(x.into())).into()))
            .collect();
        Row { corpus: file.name.clone(), name: name.to_owned(), figures, not_run: ours.err() }
    };
    let table = Table {
        number: "5".to_owned(),
        title: "Finding ungrammatical sentences".to_owned(),
        measures: vec![
            Measure::Precision,
            Measure::Recall,
            Measure::F,
            Measure::Mcc,
            Measure::MccLow,
            Measure::MccHigh,
        ],
        rows: systems.into_iter().map(row).collect(),
    };
    let notes = arguments.probi.is_none().then_some(STAND_IN).into_iter().chain([NOTE]);
    Ok(Report {
        notes: notes.map(str::to_owned).collect(),
        sources: &["published", "ours"],
        tables: vec![table],
    })
}

//! A visitor's corpus, and the verdicts on it so far.

mod fitting;
mod listing;

use sequitur::corpus::label_meaning;
use sequitur::corpus::spreadsheet::to_csv;
use sequitur::eval::Outcomes;
use sequitur::unstable::Observation;
use sequitur::{Corpus, Label, Method, Pair, ReadOptions, Resource, Side, Verdict, Workbench};
use serde_json::{Value, json};

use super::corpus::{CorpusRequest, Layout, Opened, Score};
use super::{ROBERTA, judge};

/// A failure, worded for the visitor.
pub type Failure = Box<dyn std::error::Error>;

#[derive(Default)]
pub struct CorpusSession {
    entries: Vec<Entry>,
    /// The first two are `best` and `roberta`, if the model takes part.
    methods: Vec<&'static Method>,
    /// For each pair so far, each method's verdict without its evidence.
    verdicts: Vec<Vec<Verdict>>,
    /// Of the labelled pairs so far.
    observations: Vec<Observation>,
}

struct Entry {
    id: String,
    pair: Pair,
    gold: Option<Label>,
}

impl CorpusSession {
    /// It stops judging when `is_late`, so that what the visitor types gets its turn.
    pub fn run(
        &mut self,
        request: CorpusRequest,
        file: &[u8],
        workbench: &Workbench,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Value, Failure> {
        Ok(match request {
            CorpusRequest::Open { layout, with_model } => {
                json!(self.open(file, &layout, with_model)?)
            }
            CorpusRequest::Advance(guess) => json!(self.advance(guess, workbench, is_late)?),
            CorpusRequest::Texts { first, count } => {
                let texts = |entry: &Entry| Side::BOTH.map(|side| entry.pair.text(side).to_owned());
                json!(Vec::from_iter(self.entries.iter().skip(first).take(count).map(texts)))
            }
            CorpusRequest::Scores => {
                json!(Vec::from_iter((0..self.methods.len()).map(|method| self.score(method))))
            }
            CorpusRequest::List(filter) => json!(self.list(&filter)),
            CorpusRequest::Export => json!(self.export()),
            CorpusRequest::Fit(cascade) => json!(fitting::fit(&cascade, &self.observations)),
        })
    }

    fn open(&mut self, file: &[u8], layout: &Layout, with_model: bool) -> Result<Opened, Failure> {
        let Corpus { records, mut notes, .. } = Corpus::read(file, &options(layout)?)?;
        let mut golds = records.iter().filter_map(|record| record.gold.as_ref());
        if let Some(label) = golds.find(|label| !label.is_of_entailment()) {
            notes.push(format!(
                "“{label}” is no label of entailment, so such pairs are not scored. --labels can map it."
            ));
        }
        let mut entries = Vec::new();
        let mut problems = Vec::new();
        for record in records {
            match record.pair() {
                Ok(pair) => entries.push(Entry {
                    id: record.id,
                    pair,
                    gold: record.gold.filter(Label::is_of_entailment),
                }),
                Err(error) => problems.push(format!("pair {}: {error}", record.id)),
            }
        }
        notes.extend(
            problems
                .first()
                .map(|first| format!("Left out: {}. The first is {first}", problems.len())),
        );
        let methods =
            Method::usual().iter().filter(|method| with_model || !method.needs(Resource::Model));
        *self = Self { entries, methods: methods.collect(), ..Self::default() };
        Ok(Opened { pairs: self.entries.len(), notes, cascade: fitting::first_cascade() })
    }

    fn advance(
        &mut self,
        mut guess: Option<Verdict>,
        workbench: &Workbench,
        is_late: &dyn Fn() -> bool,
    ) -> Result<usize, Failure> {
        let has_model = self.methods.iter().any(|method| method.needs(Resource::Model));
        let here =
            Vec::from_iter(self.methods.iter().copied().filter(|method| method.name() != ROBERTA));
        while let Some(Entry { pair, gold, .. }) = self.entries.get(self.verdicts.len())
            && has_model == guess.is_some()
            && !is_late()
        {
            let verdicts = judge(workbench, pair, &here, Vec::from_iter(guess.take()))?;
            let mut verdicts = Vec::from_iter(verdicts.into_iter().map(|(_, verdict)| verdict));
            verdicts.iter_mut().for_each(|verdict| verdict.evidence = Vec::new());
            self.verdicts.push(verdicts);
            if let Some(gold) = gold {
                let [seen] =
                    workbench.observe(&[(pair.clone(), gold.clone())], [&fitting::ALL_RULES])?;
                self.observations.extend(seen);
            }
        }
        Ok(self.verdicts.len())
    }

    /// The pairs that have been judged.
    fn judged(&self) -> impl Iterator<Item = (&Entry, &Vec<Verdict>)> {
        self.entries.iter().zip(&self.verdicts)
    }

    /// A method's outcome on each of those that is labelled.
    fn outcomes(&self, method: usize) -> Outcomes {
        Outcomes::new(
            self.judged()
                .filter_map(|(entry, verdicts)| Some((entry.gold.as_ref()?, &verdicts[method]))),
        )
    }

    fn score(&self, method: usize) -> Score {
        let evaluation = self.outcomes(method).evaluate();
        let rows = evaluation.confusion.counts.into_iter().zip(evaluation.confusion.abstained);
        Score {
            method: self.methods[method].name().to_owned(),
            coverage: evaluation.coverage,
            accuracy: evaluation.metrics.accuracy,
            interval: evaluation.accuracy_interval,
            labels: evaluation.confusion.labels,
            confusion: rows.map(|(counts, abstained)| [counts, vec![abstained]].concat()).collect(),
        }
    }

    fn export(&self) -> String {
        let names = self.methods.iter().map(|method| method.name());
        let header = ["id", "premise", "hypothesis", "label"].into_iter().chain(names);
        let rows = self.judged().map(|(Entry { id, pair, gold }, verdicts)| {
            let labels = [gold].into_iter().chain(verdicts.iter().map(|verdict| &verdict.label));
            let labels = labels.map(|label| label.as_ref().map_or("", Label::name));
            let cells = [id, pair.text(Side::Premise), pair.text(Side::Hypothesis)]
                .into_iter()
                .chain(labels);
            cells.map(str::to_owned).collect()
        });
        to_csv([header.map(str::to_owned).collect()].into_iter().chain(rows))
    }
}

fn options(layout: &Layout) -> Result<ReadOptions, Failure> {
    let mut options = ReadOptions::default();
    let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    options.premise = given(&layout.premise);
    options.hypothesis = given(&layout.hypothesis);
    options.label = given(&layout.label);
    options.no_header = layout.no_header;
    options.sheet = given(&layout.sheet);
    options.encoding = given(&layout.encoding);
    for meaning in layout.labels.split(',').filter(|meaning| !meaning.trim().is_empty()) {
        let known = label_meaning(meaning).map_err(|remedy| format!("For “{meaning}”, {remedy}."));
        options.labels.push(known?);
    }
    Ok(options)
}

//! A visitor's corpus, and the verdicts on it so far.

mod export;
mod fitting;
mod listing;

use sequitur::corpus::label_meaning;
use sequitur::eval::Outcomes;
use sequitur::unstable::Observation;
use sequitur::{
    Corpus, Label, Language, Method, Pair, ReadOptions, Record, Resource, Side, Verdict, Workbench,
};
use serde_json::{Value, json};

use super::corpus::{CorpusRequest, Layout, Opened, Score};
use super::site::Site;
use super::{ROBERTA, judge};

/// How many pairs, spread over a file, are looked at for its language.
const LANGUAGE_SAMPLE: usize = 200;

/// A failure, worded for the visitor.
pub type Failure = Box<dyn std::error::Error>;

#[derive(Default)]
pub struct CorpusSession {
    site: Site,
    /// All that the file has, faulty rows too.
    records: Vec<Record>,
    /// Those that are pairs.
    entries: Vec<Entry>,
    /// The first two are `best` and `roberta`, if the model takes part.
    methods: Vec<&'static Method>,
    /// For each pair so far, each method's verdict without its evidence.
    verdicts: Vec<Vec<Verdict>>,
    /// For each pair so far, its verdicts as the cells of a download.
    cells: Vec<Vec<String>>,
    /// Of the labelled pairs so far.
    observations: Vec<Observation>,
}

struct Entry {
    pair: Pair,
    gold: Option<Label>,
}

impl CorpusSession {
    pub fn new(site: Site) -> Self {
        Self { site, ..Self::default() }
    }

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
                json!(self.open(file, &layout, with_model, workbench)?)
            }
            CorpusRequest::Advance(guess, vouching) => {
                json!(self.advance(guess, vouching.map(|it| *it), workbench, is_late)?)
            }
            CorpusRequest::Texts { first, count } => {
                let texts = |entry: &Entry| Side::BOTH.map(|side| entry.pair.text(side).to_owned());
                json!(Vec::from_iter(self.entries.iter().skip(first).take(count).map(texts)))
            }
            CorpusRequest::Scores(pairs) => {
                let methods = 0..self.methods.len();
                json!(Vec::from_iter(methods.map(|method| self.score(method, pairs))))
            }
            CorpusRequest::List(filter, pairs) => json!(self.list(&filter, pairs)),
            CorpusRequest::Export(unfinished) => json!(self.export(&unfinished)),
            CorpusRequest::Fit(cascade) => json!(fitting::fit(&cascade, &self.observations)),
        })
    }

    fn open(
        &mut self,
        file: &[u8],
        layout: &Layout,
        with_model: bool,
        workbench: &Workbench,
    ) -> Result<Opened, Failure> {
        let Corpus { records, mut notes, columns_taken, .. } =
            Corpus::read(file, &options(layout)?)?;
        notes.extend(columns_taken);
        let mut golds = records.iter().filter_map(|record| record.gold.as_ref());
        if let Some(label) = golds.find(|label| !label.is_of_entailment()) {
            notes.push(format!(
                "“{label}” is no label of entailment, so such pairs are not scored. Say what it means under “How to read the file”."
            ));
        }
        let mut entries = Vec::new();
        let mut problems = Vec::new();
        for record in &records {
            match record.pair() {
                Ok(pair) => entries.push(Entry {
                    pair,
                    gold: record.gold.clone().filter(Label::is_of_entailment),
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
        *self =
            Self { records, entries, methods: methods.collect(), ..Self::new(self.site.clone()) };
        let foreign = self.foreign_language(workbench).map(str::to_owned);
        Ok(Opened { pairs: self.entries.len(), notes, foreign, cascade: fitting::first_cascade() })
    }

    /// That of the first pair which is not in English, if a tenth or more are not.
    fn foreign_language(&self, workbench: &Workbench) -> Option<&'static str> {
        let sample = self.entries.iter().step_by(self.entries.len() / LANGUAGE_SAMPLE + 1);
        let size = sample.len();
        let others = Vec::from_iter(
            sample.filter_map(|it| workbench.other_language(Language::English, &it.pair)),
        );
        others.first().copied().filter(|_| 10 * others.len() >= size)
    }

    fn advance(
        &mut self,
        mut guess: Option<Verdict>,
        mut vouching: Option<Verdict>,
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
            let guess = guess.take().map(|guess| self.site.admitted(guess, pair, workbench));
            let verdicts = judge(workbench, pair, &here, Vec::from_iter(guess), vouching.take())?;
            let mut verdicts = Vec::from_iter(verdicts.into_iter().map(|(_, verdict)| verdict));
            self.cells.push(export::cells(&verdicts));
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

    /// So many of the first `pairs`, as far as they have been judged.
    fn judged(&self, pairs: usize) -> impl Iterator<Item = (&Entry, &Vec<Verdict>)> {
        self.entries.iter().zip(&self.verdicts).take(pairs)
    }

    /// A method's outcome on each of those that is labelled.
    fn outcomes(&self, method: usize, pairs: usize) -> Outcomes {
        let judged = self.judged(pairs);
        Outcomes::new(judged.filter_map(|(entry, all)| Some((entry.gold.as_ref()?, &all[method]))))
    }

    fn score(&self, method: usize, pairs: usize) -> Score {
        let evaluation = self.outcomes(method, pairs).evaluate();
        let decided = self.judged(pairs).filter(|(_, all)| all[method].label.is_some()).count();
        let rows = evaluation.confusion.counts.into_iter().zip(evaluation.confusion.abstained);
        Score {
            method: self.methods[method].name().to_owned(),
            coverage: decided as f64 / self.judged(pairs).count().max(1) as f64,
            accuracy: evaluation.metrics.accuracy,
            interval: evaluation.accuracy_interval,
            labels: evaluation.confusion.labels,
            confusion: rows.map(|(counts, abstained)| [counts, vec![abstained]].concat()).collect(),
        }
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

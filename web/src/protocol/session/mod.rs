//! A visitor's corpus, and the verdicts on it so far.

mod export;
mod fitting;
mod listing;

use sequitur::corpus::label_meaning;
use sequitur::eval::Outcomes;
use sequitur::models::{Catalogue, ModelId};
use sequitur::service::ClassifyStep;
use sequitur::unstable::Observation;
use sequitur::{
    Corpus, Label, Language, Message, Method, Pair, ReadOptions, Record, Resource, Side, Verdict,
    Workbench, message,
};
use serde_json::{Value, json};

use super::corpus::{CorpusRequest, Layout, Opened, Score};
use super::{Guesses, admitted};

/// How many pairs, spread over a file, are looked at for its language.
const LANGUAGE_SAMPLE: usize = 200;

#[derive(Default)]
pub struct CorpusSession {
    site: Catalogue,
    /// It has the page's first encoder and, for a corpus in another language, the multilingual one.
    catalogue: Catalogue,
    /// All that the file has, faulty rows too.
    records: Vec<Record>,
    /// Those that are pairs.
    entries: Vec<Entry>,
    /// The first two are `best` and its encoder's, if the model takes part.
    methods: Vec<&'static Method>,
    judged: Vec<Judged>,
}

struct Judged {
    /// Each method's, without its evidence.
    verdicts: Vec<Verdict>,
    /// The same as the cells of a download.
    cells: Vec<String>,
    /// If the pair is labelled.
    observation: Option<Observation>,
}

struct Entry {
    pair: Pair,
    gold: Option<Label>,
}

impl CorpusSession {
    pub fn new(site: &Catalogue) -> Self {
        Self {
            site: site.clone(),
            catalogue: Catalogue { models: vec![site.first()], ..site.clone() },
            ..Self::default()
        }
    }

    /// It stops judging when `is_late`, so that what the visitor types gets its turn.
    pub fn run(
        &mut self,
        request: CorpusRequest,
        file: &[u8],
        workbench: &Workbench,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Value, Message> {
        Ok(match request {
            CorpusRequest::Open { layout, with_model } => {
                json!(self.open(file, &layout, with_model, workbench)?)
            }
            CorpusRequest::Advance { first, guesses } => {
                json!(self.advance(first, guesses, workbench, is_late)?)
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
            CorpusRequest::Export(unfinished, pairs) => json!(self.export(&unfinished, pairs)),
            CorpusRequest::Fit(cascade, pairs) => {
                let seen = self.judged.iter().take(pairs).flat_map(|judged| &judged.observation);
                json!(fitting::fit(&cascade, seen))
            }
        })
    }

    fn open(
        &mut self,
        file: &[u8],
        layout: &Layout,
        with_model: bool,
        workbench: &Workbench,
    ) -> Result<Opened, Message> {
        let Corpus { records, mut notes, columns_taken, .. } =
            Corpus::read(file, &options(file, layout)?)?;
        notes.extend(columns_taken);
        let mut golds = records.iter().filter_map(|record| record.gold.as_ref());
        if let Some(label) = golds.find(|label| !label.is_of_entailment()) {
            notes.push(message!("foreign-label", "“{label}” is no label of entailment, so such pairs are not scored. Say what it means under “How to read the file”.", label = label.name()));
        }
        let mut entries = Vec::new();
        let mut problems = Vec::new();
        for record in &records {
            match record.pair() {
                Ok(pair) => entries.push(Entry {
                    pair,
                    gold: record.gold.clone().filter(Label::is_of_entailment),
                }),
                Err(error) => problems.push(message!(
                    "at-pair",
                    "pair {id}: {problem}",
                    id = record.id,
                    problem = error.message()
                )),
            }
        }
        notes.extend(problems.first().map(|first| {
            message!(
                "left-out",
                "Left out: {count}. The first is {first}",
                count = problems.len(),
                first
            )
        }));
        let methods =
            Method::usual().iter().filter(|method| with_model || !method.needs(Resource::Model));
        *self = Self { records, entries, methods: methods.collect(), ..Self::new(&self.site) };
        let foreign = self.foreign_language(workbench).map(str::to_owned);
        let mut model = self.site.first();
        if foreign.is_some()
            && self.site.first_knows_only_english
            && self.site.has(ModelId::Multilingual)
        {
            model = ModelId::Multilingual;
            self.catalogue.models.push(model);
            let own = Method::further_encoders().iter().find(|it| it.name() == model.method());
            if let Some((first, own)) = self.methods.get_mut(1).zip(own).filter(|_| with_model) {
                *first = own;
            }
        }
        Ok(Opened {
            pairs: self.entries.len(),
            notes,
            foreign,
            model,
            cascade: fitting::first_cascade(),
        })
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
        first: usize,
        guesses: Guesses,
        workbench: &Workbench,
        is_late: &dyn Fn() -> bool,
    ) -> Result<ClassifyStep<usize>, Message> {
        if first > self.judged.len() || first >= self.entries.len() {
            return Err(message!("corpus-lost", "The worker no longer has it. Read it again."));
        }
        // The page did not take the reply that told of any later ones.
        self.judged.truncate(first);
        let answers = admitted(guesses, &self.catalogue, workbench.idf());
        let has_model = self.methods.iter().any(|method| method.needs(Resource::Model));
        while let Some(Entry { pair, gold }) = self.entries.get(self.judged.len())
            && (self.judged.len() == first || !has_model && !is_late())
        {
            let mut verdicts =
                match workbench.judge_with(pair, &self.methods, &self.catalogue, answers.clone()) {
                    Ok(outcomes) => outcomes.into_iter().collect::<sequitur::Result<Vec<_>>>()?,
                    Err(queries) => return Ok(ClassifyStep::Needs(queries)),
                };
            let cells = export::cells(&verdicts);
            verdicts.iter_mut().for_each(|verdict| verdict.evidence = Vec::new());
            let labelled = Vec::from_iter(gold.clone().map(|gold| (pair.clone(), gold)));
            let [mut seen] = workbench.observe(&labelled, [&fitting::ALL_RULES])?;
            self.judged.push(Judged { verdicts, cells, observation: seen.pop() });
        }
        Ok(ClassifyStep::Done(self.judged.len()))
    }

    /// So many of the first `pairs`, as far as they have been judged.
    fn judged(&self, pairs: usize) -> impl Iterator<Item = (&Entry, &Vec<Verdict>)> {
        self.entries.iter().zip(self.judged.iter().map(|judged| &judged.verdicts)).take(pairs)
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

fn options(file: &[u8], layout: &Layout) -> Result<ReadOptions, Message> {
    let mut options = super::files::options_for(file, &layout.encoding);
    let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    options.premise = given(&layout.premise);
    options.hypothesis = given(&layout.hypothesis);
    options.label = given(&layout.label);
    options.no_header = layout.no_header;
    options.sheet = given(&layout.sheet);
    for meaning in layout.labels.split(',').filter(|meaning| !meaning.trim().is_empty()) {
        let known = label_meaning(meaning).map_err(|remedy| {
            message!("at-meaning", "For “{meaning}”, {remedy}.", meaning, remedy)
        });
        options.labels.push(known?);
    }
    Ok(options)
}

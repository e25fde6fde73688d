//! `relations`: SIDEAS's similarity of two texts, by the relations among their words.

mod graph;

use std::collections::BTreeMap;

use graph::{Edge, WORD};
use sequitur_language::Parse;
use sequitur_types::{
    Error, Evidence, EvidenceKind, Label, Matching, Message, Relation, Resource, Result, Side,
    Task, Verdict, message,
};
use serde::{Deserialize, Serialize};

use super::context::{Context, LoadedResources, TrainingSet};
use super::method::Definition;
use super::parameters::{Parameters, best_threshold};
use super::profile::Profile;
use crate::vectors::Vectors;

pub struct Relations;

impl Definition for Relations {
    const PROFILE: Profile = Profile::new("relations", "For similarity and paraphrase. It reads each text as a graph of who does what to whom, and matches the graphs by word vectors.")
.needing(&[Resource::Parameters, Resource::Analyser, Resource::Vectors])
.answering(&[Task::Similarity, Task::Paraphrase]);
    type Learnt = Settings;

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        let settings = Self::learnt(context.parameters)?;
        let matching = match settings.matching(context)? {
            Ok(matching) => matching,
            Err(reason) => return Ok(Verdict::abstained(reason)),
        };
        let score = matching.score();
        let threshold = settings.threshold;
        let (label, kind, stands) = match score >= threshold {
            true => (Label::Paraphrase, EvidenceKind::Supports, message!("reaches", "reaches")),
            false => {
                (Label::NotParaphrase, EvidenceKind::Opposes, message!("is-under", "is under"))
            }
        };
        let mut note = message!(
            "paraphrase-score",
            "The score {score} {stands} the {least} of a paraphrase.",
            score = format!("{score:.3}"),
            stands,
            least = format!("{threshold:.2}")
        );
        if vectors(context.resources).name() != settings.vectors {
            note = note.then(message!(
                "threshold-of-other-vectors",
                "That threshold was fitted with other vectors."
            ));
        }
        let mut evidence = vec![Evidence::new(kind, note, [])];
        evidence.extend(unmatched_words(&matching));

        let [first, second] = Side::BOTH.map(|side| matching.coverage(side));
        let note = message!(
            "coverage",
            "The second text holds {first} of the first's relations, and the first {second} of the second's.",
            first = format!("{first:.2}"),
            second = format!("{second:.2}")
        );
        let matching = Some(matching.into());
        evidence.push_mut(Evidence::new(EvidenceKind::Reading, note, [])).matching = matching;
        let mut verdict = Verdict::decided(label, evidence);
        verdict.score = Some(score);
        Ok(verdict)
    }

    /// The weights stay as they are.
    fn fit(training: &TrainingSet<'_>) -> Result<Parameters> {
        let start = Settings::in_force(&training.resources.parameters);
        let rows = training.map(|context, gold| {
            Ok(start
                .matching(context)?
                .ok()
                .map(|matching| (matching.score(), *gold == Label::Paraphrase)))
        });
        let rows = rows.into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
        Ok(Self::stored(start.fitted(&rows, vectors(training.resources))?))
    }
}

/// The paper's five, and two that were chosen on the training sets of SICK and MSRP. Any other
/// relation weighs 1.
const WEIGHTS: [(&str, f64); 7] = [
    ("agent", 8.0),
    ("theme", 8.0),
    ("experiencer", 6.0),
    ("is", 4.0),
    ("in", 3.0),
    (WORD, 16.0),
    ("not", 32.0),
];

/// The most tokens of a text. The matrix grows as their square.
const MOST_TOKENS: usize = 300;

/// A word whose best match is below this is pointed out.
const UNMATCHED: f64 = 0.25;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub weights: BTreeMap<String, f64>,
    /// The least score of a paraphrase.
    threshold: f64,
    /// The name of the vectors that the threshold was fitted with.
    vectors: String,
}

impl Default for Settings {
    fn default() -> Self {
        let weights = WEIGHTS.map(|(name, weight)| (name.to_owned(), weight)).into();
        Self { weights, threshold: 0.5, vectors: String::new() }
    }
}

fn vectors(resources: &LoadedResources) -> &Vectors {
    resources.vectors.as_ref().expect("the method lists them among its needs")
}

impl Parameters {
    /// These, with another weight for each relation of this name in the graphs of `relations`. A weight
    /// of zero, or less, leaves them out.
    pub fn with_relation_weight(self, name: &str, weight: f64) -> Self {
        let mut settings = Settings::in_force(&self);
        settings.weights.insert(name.to_owned(), weight);
        Relations::stored(settings).or(self)
    }
}

impl Settings {
    fn in_force(parameters: &Parameters) -> Self {
        Relations::learnt(parameters).cloned().unwrap_or_default()
    }

    /// These weights, with the threshold that best tells the paraphrases by their scores.
    pub fn fitted(self, rows: &[(f64, bool)], vectors: &Vectors) -> Result<Self> {
        let paraphrases = rows.iter().filter(|(_, is_paraphrase)| *is_paraphrase).count();
        if paraphrases == 0 || paraphrases == rows.len() {
            let cause =
                format!("{paraphrases} of {} are paraphrases, and it takes both kinds", rows.len());
            return Err(Error::Unfittable(cause.into()));
        }
        let right = |least| rows.iter().filter(|&&(score, gold)| (score >= least) == gold).count();
        let threshold = best_threshold(|least| right(least) as f64);
        Ok(Self { threshold, vectors: vectors.name().to_owned(), ..self })
    }

    /// The inner error is why it abstains.
    fn matching(&self, context: &Context<'_>) -> Result<std::result::Result<Matching, Message>> {
        let parses = context.analysis.parses();
        let vectors = vectors(context.resources);
        if parses.iter().any(|parse| parse.tokens.len() > MOST_TOKENS) {
            return Ok(Err(message!(
                "token-limit",
                "It compares texts of up to {limit} tokens.",
                limit = MOST_TOKENS
            )));
        }
        let is_counted = |edge: &Edge| self.weight(edge) > 0.0;
        let edges = parses
            .each_ref()
            .map(|parse| Vec::from_iter(graph::edges(parse).into_iter().filter(is_counted)));
        if let Some(side) = Side::BOTH.into_iter().find(|&side| edges[side as usize].is_empty()) {
            return Ok(Err(message!(
                "no-relation",
                "The {side} has no relation to compare.",
                side
            )));
        }
        let words = vectors.compare(context.analysis.pair, parses)?;
        let likeness = |a: &Edge, b: &Edge| {
            if a.name != b.name {
                return 0.0;
            }
            let mean = (words.of(a.ends[0], b.ends[0]) + words.of(a.ends[1], b.ends[1])) / 2.0;
            // Four decimals are the same on every machine, and can be read.
            (mean * 1e4).round() / 1e4
        };
        let row = |a| edges[1].iter().map(|b| likeness(a, b)).collect();
        let graph =
            |side: usize| edges[side].iter().map(|e| self.relation(e, &parses[side])).collect();
        Ok(Ok(Matching { graphs: [0, 1].map(graph), matrix: edges[0].iter().map(row).collect() }))
    }

    fn weight(&self, edge: &Edge) -> f64 {
        self.weights.get(&edge.name).copied().unwrap_or(1.0)
    }

    fn relation(&self, edge: &Edge, parse: &Parse) -> Relation {
        let ends = &edge.ends[..if edge.ends[0] == edge.ends[1] { 1 } else { 2 }];
        let (words, spans) = ends
            .iter()
            .map(|&end| (parse.node(end).key().to_owned(), parse.tokens[end].span))
            .unzip();
        Relation { name: edge.name.clone(), words, spans, weight: self.weight(edge) }
    }
}

fn unmatched_words(matching: &Matching) -> Option<Evidence> {
    let spans = Vec::from_iter(Side::BOTH.into_iter().flat_map(|side| {
        let relations = matching.graphs[side as usize].iter().enumerate();
        relations
            .filter(move |(index, relation)| {
                let best = matching.best(side, *index);
                relation.name == WORD && best.is_none_or(|(_, likeness)| likeness < UNMATCHED)
            })
            .map(|(_, relation)| relation.spans[0])
    }));
    let note = message!("nothing-alike", "The other text has nothing like these words.");
    (!spans.is_empty()).then(|| Evidence::new(EvidenceKind::Opposes, note, spans))
}

#[cfg(test)]
mod tests {
    use sequitur_language::annotated_pair;
    use sequitur_language::lexicon::Idf;

    use super::*;
    use crate::methods::Method;
    use crate::methods::parameters::Parameters;
    use crate::workbench::Workbench;

    fn verdict(premise: &str, hypothesis: &str) -> Verdict {
        let (pair, parser) = annotated_pair(premise, hypothesis);
        let vectors =
            Vectors::from_text("toy", "dog 1 0 0\npuppy 0.8 0.6 0\ncat 0 0 1\n".as_bytes());
        Workbench::new(Idf::from_bytes(b"sequitur-idf 1").unwrap())
            .with_parser(parser)
            .with_vectors(vectors.unwrap())
            .with_parameters(Parameters::default().with_relation_weight(WORD, 0.0))
            .judge(&pair, &[&Method::of::<Relations>()])
            .remove(0)
            .unwrap()
    }

    #[test]
    fn the_papers_equations_on_a_worked_case() {
        let chase = |a, b| format!("{a}:NN:nsubj:chased chased:VBD {b}:NN:dobj:chased");
        let score = |a, b| verdict(&chase("dog", "cat"), &chase(a, b)).score.unwrap();
        assert_eq!(score("dog", "cat"), 1.0);
        // agent: (1 + 0.8) / 2, and theme: 1.
        assert!((score("puppy", "cat") - 0.95).abs() < 0.003);
        // Only the verb is in its place.
        assert_eq!(score("cat", "dog"), 0.5);
    }

    #[test]
    fn a_text_with_no_relation_is_named() {
        let verdict = verdict("dog:NN:nsubj:ran ran:VBD", "dog:NN");
        assert_eq!((verdict.label, verdict.score), (None, None));
        assert_eq!(verdict.evidence[0].note, "The hypothesis has no relation to compare.");
    }
}

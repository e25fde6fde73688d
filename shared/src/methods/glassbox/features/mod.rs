//! The named features of an alignment. Most measure a fault, so that a hypothesis which repeats its
//! premise has next to none.

mod coverage;
mod stance;
mod structure;

use coverage::{count, is_name, light_words, new_word_pairs, share, unmatched_entities};
use sequitur_language::Node;
use sequitur_types::{Label, Message, Span, message};
use stance::{hedges, modality, negation, opposites};
use structure::{
    apposition, broken_relations, distant_names, oblique_subject, other_agent, other_unit, scatter,
    skipped_words, stretch,
};

use super::alignment::{Alignment, Entry};

pub struct Feature {
    /// Its key in `parameters.json`.
    pub name: &'static str,
    /// What it measures, worded to stand before its value.
    pub description: Message,
    pub measure: fn(&Observed<'_>) -> Measure,
    /// Whether it can only count against entailment. Left free, a fault that overlaps with others
    /// can get a weight in its favour, which explains nothing.
    pub is_fault: bool,
}

/// All that the features read.
pub struct Observed<'a> {
    pub alignment: Alignment<'a>,
    pub proved: Option<Label>,
}

/// A feature's value, and the words that it comes from.
#[derive(Default)]
pub struct Measure {
    pub value: f64,
    pub spans: Vec<Span>,
}

impl Measure {
    fn times(self, factor: f64) -> Self {
        Self { value: factor * self.value, ..self }
    }
}

const fn fault(
    name: &'static str,
    description: Message,
    measure: fn(&Observed<'_>) -> Measure,
) -> Feature {
    Feature { name, description, measure, is_fault: true }
}

const fn signal(
    name: &'static str,
    description: Message,
    measure: fn(&Observed<'_>) -> Measure,
) -> Feature {
    Feature { name, description, measure, is_fault: false }
}

pub const FEATURES: &[Feature] = &[
    fault(
        "unmatched-share",
        message!(
            "unmatched-share",
            "Share of the hypothesis that is unmatched, rare words counting more"
        ),
        |seen| share(seen, |_| true),
    ),
    fault("unmatched-words", message!("unmatched-words", "Unmatched words"), |seen| {
        count(seen, |_| true)
    }),
    fault(
        "unmatched-names",
        message!("unmatched-name-words", "Unmatched words of names"),
        |seen| count(seen, is_name),
    ),
    fault(
        "unmatched-entities",
        message!("unmatched-names", "Names with no word matched"),
        unmatched_entities,
    ),
    fault("unmatched-numbers", message!("unmatched-numbers", "Unmatched numbers"), |seen| {
        count(seen, |word| word.tag == "CD")
    }),
    fault(
        "unmatched-common",
        message!("unmatched-common-share", "Share that is unmatched, names and numbers aside"),
        |seen| share(seen, |word| !is_name(word) && word.tag != "CD"),
    ),
    fault(
        "unmatched-modifiers",
        message!("unmatched-modifiers", "Unmatched adjectives and adverbs"),
        |seen| count(seen, |word| word.tag.starts_with(['J', 'R'])),
    ),
    fault("unmatched-verb", message!("unmatched-verb", "Its main verb is unmatched"), |seen| {
        count(seen, |word| word.is_root())
    }),
    fault("unmatched-subject", message!("unmatched-subject", "Its subject is unmatched"), |seen| {
        count(seen, |word| word.is(&["nsubj", "nsubjpass"]))
    }),
    fault("unmatched-object", message!("unmatched-object", "Its object is unmatched"), |seen| {
        count(seen, |word| word.is(&["dobj", "attr"]))
    }),
    signal(
        "light-words",
        message!("unmatched-light-words", "Share that is unmatched, but only names a relation"),
        light_words,
    ),
    fault(
        "opposites",
        message!("matched-by-opposites", "Words that are matched only by their opposites"),
        opposites,
    ),
    fault(
        "broken-relations",
        message!("broken-relations", "Share of its relations whose words lie apart in the premise"),
        broken_relations,
    ),
    fault(
        "broken-subject",
        message!("subject-distance", "Distance in the premise from its subject to its verb"),
        |seen| stretch(seen, &["nsubj", "nsubjpass"]),
    ),
    fault(
        "broken-object",
        message!("object-distance", "Distance in the premise from its verb to its objects"),
        |seen| stretch(seen, &["dobj", "attr", "pobj"]),
    ),
    fault(
        "distant-names",
        message!("name-distance", "Links in the premise between its names, beyond two"),
        distant_names,
    ),
    fault(
        "other-agent",
        message!("other-agent", "The matched verb has another agent in the premise"),
        other_agent,
    ),
    fault(
        "oblique-subject",
        message!("oblique-subject", "Its subject is neither subject nor object in the premise"),
        oblique_subject,
    ),
    fault(
        "other-unit",
        message!("other-unit", "A matched number counts something else in the premise"),
        other_unit,
    ),
    fault(
        "skipped-words",
        message!("skipped-words", "Words that it skips, though they link its own in the premise"),
        skipped_words,
    ),
    signal(
        "apposition",
        message!("apposition", "Two of its words are in apposition in the premise"),
        apposition,
    ),
    fault("negation", message!("negated-once", "A word is negated in one text only"), negation),
    fault(
        "modality",
        message!("left-open", "The premise leaves open what the hypothesis states"),
        modality,
    ),
    fault(
        "hedges",
        message!(
            "hedged-premise",
            "Only the premise has a negation, a modal or a condition over its words"
        ),
        hedges,
    ),
    fault(
        "scatter",
        message!("scattered-words", "Its words are there, but scattered among others"),
        scatter,
    ),
    fault(
        "new-word-pairs",
        message!("new-word-pairs", "Share of its pairs of adjacent words that the premise lacks"),
        new_word_pairs,
    ),
    signal(
        "premise-length",
        message!("premise-length", "Length of the premise against 30 tokens, on a log scale"),
        |seen| {
            // Beyond this, more text is no more reason to believe a hypothesis.
            let tokens = seen.alignment.parses[0].tokens.len().clamp(5, 120);
            Measure { value: (tokens as f64 / 30.0).ln(), spans: Vec::new() }
        },
    ),
    signal("proved", message!("proved", "The prover derives the hypothesis"), |seen| {
        verdict(seen, Label::Entailment)
    }),
    fault("refuted", message!("refuted", "The prover derives its denial"), |seen| {
        verdict(seen, Label::Contradiction)
    }),
];

fn spans<'a>(entries: impl Iterator<Item = &'a Entry<'a>>) -> Vec<Span> {
    in_order(entries.flat_map(|entry| [Some(entry.word), entry.source()]).flatten())
}

fn in_order<'a>(words: impl Iterator<Item = Node<'a>>) -> Vec<Span> {
    let mut spans: Vec<_> = words.map(|word| word.span).collect();
    spans.sort();
    spans.dedup();
    spans
}

fn flag<'a>(entries: impl Iterator<Item = &'a Entry<'a>>) -> Measure {
    let spans = spans(entries);
    Measure { value: f64::from(!spans.is_empty()), spans }
}

fn verdict(seen: &Observed<'_>, label: Label) -> Measure {
    Measure { value: f64::from(seen.proved == Some(label)), spans: Vec::new() }
}

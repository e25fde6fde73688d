//! All that the analyser makes of a pair, as plain data for a page to draw.

use sequitur_types::{Message, Pair, Side};
use serde::{Deserialize, Serialize};

use super::logic::{LogicalForm, triples};
use super::{Analyser, Masks, Parse};

/// How a pair was analysed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PairDescription {
    /// The premise's, then the hypothesis's.
    pub texts: [TextDescription; 2],
    /// The hypothesis as a yes/no question, or why it makes none.
    pub polar_question: Message,
}

/// How one text was analysed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TextDescription {
    /// Its tokens.
    pub words: Vec<WordDescription>,
    /// Each entity, and its mask.
    pub masks: Vec<[String; 2]>,
    /// Its triples, or why it has none.
    pub triples: Result<Vec<String>, Message>,
    /// Its logical form, or why it has none.
    pub formula: Result<String, Message>,
}

/// A token in its tree.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WordDescription {
    /// As the text has it.
    pub text: String,
    /// Its dictionary form.
    pub lemma: String,
    /// Its Penn Treebank tag.
    pub tag: String,
    /// The index of the token that it depends on; its own, for a root.
    pub head: usize,
    /// How it depends on that.
    pub relation: String,
    /// The type of the entity that it is part of.
    pub entity: Option<String>,
}

impl PairDescription {
    /// Analyses a pair.
    pub fn new(pair: &Pair, analyser: &Analyser) -> Self {
        let parses = Side::BOTH.map(|side| analyser.parse(pair.text(side), side));
        let masks = Masks::entities(&parses);
        let question = analyser.ask(pair.text(Side::Hypothesis));
        Self {
            texts: Side::BOTH
                .map(|side| TextDescription::new(pair, side, &parses[side as usize], &masks)),
            polar_question: question.map_or_else(Message::from, Message::from),
        }
    }
}

impl TextDescription {
    fn new(pair: &Pair, side: Side, parse: &Parse, masks: &Masks) -> Self {
        let because = |cause: crate::logic::Unreadable| cause.of(side);
        let words = parse.nodes().map(|word| WordDescription {
            text: word.text.clone(),
            lemma: word.lemma.clone(),
            tag: word.tag.clone(),
            head: word.head,
            relation: word.relation.clone(),
            entity: word.entity().map(|entity| entity.kind.clone()),
        });
        let mentions = masks.sides[side as usize].iter();
        Self {
            words: words.collect(),
            masks: mentions.map(|mention| [mention.span.text(pair), masks.name(mention)]).collect(),
            triples: triples(parse)
                .map(|all| all.iter().map(ToString::to_string).collect())
                .map_err(because),
            formula: LogicalForm::new(parse).map(|form| form.formula.to_string()).map_err(because),
        }
    }
}

//! Masks (Souza 2020, section 4.2): entities, subjects or objects are numbered in the premise's
//! order, and one that equals an earlier one or is part of it takes that one's number.

use std::collections::HashMap;
use std::ops::Range;

use sequitur_types::Span;

use super::{Node, Parse, folded};
use crate::lexicon::spell_out;

const SUBJECTS: &[&str] = &["nsubj", "nsubjpass"];
const OBJECTS: &[&str] = &["dobj", "dative"];
/// A longer mention is matched whole, since listing its parts is quadratic.
const LONGEST_NAME: usize = 16;

/// An entity, a subject or an object.
pub struct Mention {
    pub span: Span,
    /// As the text has it.
    pub text: String,
    /// By which it is compared: lower-cased, with numbers spelt out, and without "the" or "'s".
    pub words: Vec<String>,
    /// Counted from 1.
    pub mask: usize,
}

pub struct Masks {
    kind: &'static str,
    /// The premise's mentions, then the hypothesis's.
    pub sides: [Vec<Mention>; 2],
}

impl Masks {
    pub fn entities(parses: &[Parse; 2]) -> Self {
        Self::new("Entity", parses, |parse| {
            parse.entities.iter().map(|e| e.tokens.clone()).collect()
        })
    }

    pub fn subjects(parses: &[Parse; 2]) -> Self {
        Self::new("Subject", parses, |parse| arguments(parse, SUBJECTS))
    }

    pub fn objects(parses: &[Parse; 2]) -> Self {
        Self::new("Object", parses, |parse| arguments(parse, OBJECTS))
    }

    fn new(
        kind: &'static str,
        parses: &[Parse; 2],
        find: impl Fn(&Parse) -> Vec<Range<usize>>,
    ) -> Self {
        let mut known = HashMap::<Vec<String>, usize>::new();
        let mut masks = 0;
        let mut mention = |parse: &Parse, tokens: Range<usize>| {
            let words = comparable(tokens.clone().map(|index| parse.node(index)));
            let mask = known.get(&words).copied().unwrap_or(masks + 1);
            masks = masks.max(mask);
            let shortest = if words.len() > LONGEST_NAME { words.len() } else { 1 };
            for part in (shortest..=words.len()).flat_map(|length| words.windows(length)) {
                known.entry(part.to_vec()).or_insert(mask);
            }
            Mention { span: parse.span(&tokens), text: parse.text(tokens), words, mask }
        };
        let sides = parses
            .each_ref()
            .map(|parse| find(parse).into_iter().map(|tokens| mention(parse, tokens)).collect());
        Self { kind, sides }
    }

    /// "Entity-1"
    pub fn name(&self, mention: &Mention) -> String {
        format!("{}-{}", self.kind, mention.mask)
    }
}

/// The words that depend by `relations`, each widened to the entity that it is in.
fn arguments(parse: &Parse, relations: &[&str]) -> Vec<Range<usize>> {
    let tokens =
        |node: Node<'_>| node.entity().map_or(node.index..node.index + 1, |e| e.tokens.clone());
    parse
        .nodes()
        .filter(|node| node.is(relations) && node.tag != "IN" && node.tag != "TO")
        .map(tokens)
        .collect()
}

/// The words of some tokens, in the form of [`Mention::words`].
pub fn comparable<'a>(tokens: impl Iterator<Item = Node<'a>>) -> Vec<String> {
    let words = tokens.map(|token| folded(&token.text));
    let words =
        words.filter(|word| word.contains(char::is_alphanumeric) && word != "the" && word != "'s");
    words.flat_map(|word| spell_out(&word)).collect()
}

#[cfg(test)]
mod tests {
    use sequitur_types::Side;

    use super::*;
    use crate::annotated;

    fn masks(of: fn(&[Parse; 2]) -> Masks, premise: &str, hypothesis: &str) -> [Vec<usize>; 2] {
        let parses =
            [annotated(premise, Side::Premise).1, annotated(hypothesis, Side::Hypothesis).1];
        of(&parses).sides.map(|mentions| mentions.iter().map(|mention| mention.mask).collect())
    }

    #[test]
    fn part_of_a_name_takes_its_mask() {
        let premise = "Bill@PERSON Clinton@PERSON saw 8@CARDINAL ships";
        let hypothesis = "Eight@CARDINAL ships took Clinton@PERSON to Billund@GPE";
        assert_eq!(masks(Masks::entities, premise, hypothesis), [vec![1, 2], vec![2, 1, 3]]);
    }

    #[test]
    fn subjects_and_objects_are_numbered_apart() {
        let premise = "Cats:NNS:nsubj:chase chase mice:NNS:dobj:chase";
        let hypothesis = "Owls:NNS:nsubj:eat eat mice:NNS:dobj:eat";
        assert_eq!(masks(Masks::subjects, premise, hypothesis), [[1], [2]]);
        assert_eq!(masks(Masks::objects, premise, hypothesis), [[1], [1]]);
    }
}

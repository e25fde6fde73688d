//! The two ways in which Souza (2020, section 4.2) prepares a text for the bag-of-words rules.

use sequitur_types::{Side, Span};
use serde::{Deserialize, Serialize};

use super::{Analysis, Word};
use crate::lexicon::spell_out;

/// How a text becomes a list of words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preprocessing {
    /// Split at white space, and lower-cased.
    Plain,
    /// Also with each entity as its mask, and other numbers spelt out.
    Refined,
}

pub(super) fn refined(plain: Vec<Word>, side: Side, analysis: &Analysis<'_>) -> Vec<Word> {
    let masks = analysis.entities();
    let mut entities = masks.sides[side as usize].iter().peekable();
    let mut refined = Vec::new();
    let mut masked_to = 0;
    for word in plain {
        while let Some(entity) = entities.next_if(|entity| entity.span.start < word.span.end) {
            refined.push(Word { text: masks.name(entity), span: entity.span });
            masked_to = entity.span.end;
        }
        if word.span.start >= masked_to {
            refined.extend(spelt(&word.text, word.span));
        }
    }
    refined
}

fn spelt(word: &str, span: Span) -> impl Iterator<Item = Word> {
    spell_out(word).into_iter().map(move |text| Word { text, span })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Parsing, annotated_pair};

    #[test]
    fn refined_words_have_masks_and_no_digits() {
        let (pair, parser) =
            annotated_pair("Ana@PERSON Lima@PERSON owns 21 goats", "In Peru@GPE lives Lima@PERSON");
        let parsing = Parsing::new(parser);
        let analysis = Analysis::new(&pair, Some(&parsing));
        let texts =
            analysis.bag(Preprocessing::Refined).words.each_ref().map(|words| {
                words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
            });
        assert_eq!(texts, ["Entity-1 owns twenty-one goats", "in Entity-2 lives Entity-1"]);
    }
}

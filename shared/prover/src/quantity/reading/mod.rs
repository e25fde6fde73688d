//! Finds the quantities of a text. A parser attaches the words of "at most 2 km" anywhere, so they
//! are read from the row of words.

mod bound;
mod cursor;
mod difference;
mod lexer;
mod measure;
mod number;
mod time;
mod units;

pub use bound::Bound;
use cursor::Cursor;
pub use difference::AFTER_MEASURE;
pub use lexer::node_at;
use num_traits::ToPrimitive;
use sequitur_language::{Node, Parse};
use sequitur_types::{Pair, Side, Span};

use super::amount::Amount;
use super::piece::{Piece, VALUE, text};
use super::unit::Dimension;

/// Each text as pieces, with one piece for each quantity, if both have any.
pub fn read(pair: &Pair, parses: [&Parse; 2]) -> Option<[Vec<Piece>; 2]> {
    // Most texts have no figure, and reading one for quantities takes as long as a proof.
    if !parses[0].nodes().any(may_be_figure) {
        return None;
    }
    let texts = Side::BOTH.map(|side| lexer::pieces(pair.text(side), side, parses[side as usize]));
    let read = |side: usize| {
        Cursor { pieces: &texts[side], at: 0, parse: parses[side], other: &texts[1 - side] }
            .read_all()
    };
    let hypothesis = read(1)?;
    Some([read(0)?, hypothesis])
}

/// A number of things, as a determiner gives it: "three", "at most ten", "between two and five".
pub struct Count {
    /// How many words it takes.
    pub length: usize,
    pub bound: Option<Bound>,
    pub ends: [u64; 2],
}

/// The count that some words start with.
pub fn count(words: &[Piece]) -> Option<Count> {
    let mut cursor = Cursor { pieces: words, at: 0, parse: &Parse::default(), other: &[] };
    let number = |cursor: &mut Cursor<'_>| {
        let value = Some(cursor.numeral(false)?.value()).filter(|it| it.is_integer())?;
        value.to_u64().filter(|it| (1..1 << 50).contains(it))
    };
    let is_range = cursor.take("between");
    let bound = if is_range { Some(Bound::Exactly) } else { cursor.bound_before() };
    let least = number(&mut cursor)?;
    let most =
        if is_range { cursor.expect("and").and_then(|()| number(&mut cursor))? } else { least };
    Some(Count { length: cursor.at, bound, ends: [least, most] })
}

fn may_be_figure(word: Node<'_>) -> bool {
    let is_amount = |kind: &str| {
        matches!(kind, "CARDINAL" | "DATE" | "MONEY" | "PERCENT" | "QUANTITY" | "TIME")
    };
    word.tag == "CD"
        || word.text.contains(|it: char| it.is_ascii_digit())
        || word.entity().is_some_and(|entity| is_amount(&entity.kind))
        || matches!(
            &*word.lemma,
            "double" | "half" | "halve" | "noon" | "quarter" | "third" | "triple" | "twice"
        )
}

impl Cursor<'_> {
    fn read_all(mut self) -> Option<Vec<Piece>> {
        let mut pieces = Vec::new();
        while let Some(piece) = self.next() {
            match self.attempt(Self::quantity) {
                Some(quantity) => pieces.extend(quantity),
                None => {
                    pieces.push(piece.clone());
                    self.at += 1;
                }
            }
        }
        pieces.iter().any(|piece| piece.amount.is_some()).then_some(pieces)
    }

    /// The quantity that starts here, with any word that it implies.
    fn quantity(&mut self) -> Option<Vec<Piece>> {
        let start = *self;
        let piece = |end: &Self, amount: Amount, key: &str| {
            let own = &start.pieces[start.at..end.at];
            let span = own[0]
                .span
                .zip(own[own.len() - 1].span)
                .map(|(first, last)| Span { end: last.end, ..first });
            Piece { span, ..Piece::quantity(text(own), key, amount) }
        };
        if start.next()?.is_joined && !start.follows("(") {
            return None;
        }
        if let Some((amount, key)) =
            self.attempt(Self::change).or_else(|| self.attempt(Self::comparison))
        {
            return Some(vec![piece(self, amount, &key)]);
        }
        if let Some((amount, adjective)) = self.attempt(Self::measure_compared) {
            let implied = adjective.filter(|_| !self.sees(AFTER_MEASURE));
            let implied = implied.map(|word| Piece { text: String::new(), ..Piece::word(word) });
            return Some([piece(self, amount, VALUE)].into_iter().chain(implied).collect());
        }
        if let Some(amount) = self.attempt(Self::time) {
            return Some(vec![piece(self, amount, VALUE)]);
        }
        let is_limit = self.take("within");
        let amount = self.measure().filter(|amount| !self.is_name(&start, amount))?;
        Some(match is_limit {
            true => {
                let implied = Piece { text: String::new(), ..Piece::word("in") };
                vec![implied, piece(self, Bound::AtMost.apply(&amount), VALUE)]
            }
            false => vec![piece(self, amount, VALUE)],
        })
    }

    /// Whether the number that was read from `start` to here is part of a name: "stage 3", "4K".
    fn is_name(&self, start: &Self, amount: &Amount) -> bool {
        let is_bare = matches!(amount.dimension(), Dimension::Number | Dimension::Count(_));
        let is_labelled = start.node().zip(start.previous()).is_some_and(|(number, word)| {
            let before = number.index.checked_sub(1).map(|index| number.parse.node(index));
            let is_tied = |noun: &Node<'_>| {
                number.head == noun.index
                    || noun.head == number.index
                    || noun.head == number.head && noun.is(&["compound", "nmod"])
            };
            word.is("# no the")
                && amount.value().is_some()
                && *amount.dimension() == Dimension::Number
                || before.filter(is_tied).is_some_and(|noun| noun.tag.starts_with("NN"))
        });
        let runs_on = self.next().is_some_and(|next| next.is_joined && !next.is(". , ; ! ? ) : /"));
        // "40 Park Road", "48 Hours".
        let mut words = self.pieces.iter().take(self.at + usize::from(is_bare)).skip(start.at + 1);
        let is_title =
            words.any(|it| it.is_name && it.text.len() > 3 && !it.is("celsius fahrenheit"));
        runs_on
            || start.follows("bottom top")
            || is_title
            || is_bare && is_labelled && self.at == start.at + 1
    }
}

//! A proof by arithmetic as evidence: each line with its sum.

use sequitur_types::{Message, ProofLine, ProofWord, Span, message};

use super::amount::Amount;
use super::exact::{Exact, show};
use super::frame::Slot;
use super::piece::{Piece, text};
use super::proof::Proof;
use super::range::Range;
use super::search::is_same;
use super::statement::shown;
use super::unit::Dimension;
use crate::lines::{Lines, as_read};

impl Proof<'_> {
    /// The hypothesis with the statement's quantities in place of its own.
    pub fn restated(&self, hypothesis: &[Piece]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (index, piece) in hypothesis.iter().enumerate() {
            let Some([given, _]) = self.slots.iter().find(|[_, claim]| std::ptr::eq(*claim, piece))
            else {
                // The "tall" that "taller than" implied.
                let text =
                    if piece.text.is_empty() { piece.key.clone() } else { piece.text.clone() };
                pieces.push(Piece { text, ..piece.clone() });
                continue;
            };
            pieces.push((*given).clone());
            let lacks_of = piece.is_measure() && piece.text.eq_ignore_ascii_case("most")
                || piece.text.eq_ignore_ascii_case("all");
            if lacks_of && hypothesis.get(index + 1).is_some_and(|next| !next.is("of")) {
                pieces.push(Piece::word("of"));
            }
        }
        pieces
    }

    /// If `is_assumed`, one line takes the statement's quantities into the hypothesis's words.
    pub fn lines(&self, premise: &[Piece], hypothesis: &[Piece], is_assumed: bool) -> Lines {
        let mut lines = Lines::new(self.refutes);
        let given = as_read(message!("whole-premise", "The premise"));
        match &self.statement.derivation {
            None => lines.push("premise", words(&self.statement.pieces), given, []),
            Some(derivation) => {
                lines.push("premise", words(premise), given, []);
                let spans =
                    derivation.sums.iter().flat_map(|sum| &sum.operands).filter_map(|it| it.span);
                lines.push(
                    derivation.rule,
                    words(&self.statement.pieces),
                    derivation.note.clone(),
                    spans,
                );
            }
        }
        let mut sentence = self.restated(hypothesis);
        if is_assumed {
            lines.push(ProofLine::ASSUMPTION, words(&sentence), Message::default(), []);
        }
        // The one that refutes comes last.
        let mut slots =
            Vec::from_iter(self.slots.iter().filter(|[given, claim]| given.text != claim.text));
        slots.sort_by_key(|slot| !is_same(**slot));
        for &slot in slots {
            let [given, claim] = slot;
            let Some(at) = sentence.iter().position(|it| {
                it.amount.is_some() && it.span == given.span && it.text == given.text
            }) else {
                continue;
            };
            let spans = || Vec::<Span>::from_iter(slot.iter().filter_map(|it| it.span));
            let converted = conversion(slot);
            if let Some(converted) = converted.as_ref().filter(|_| !is_same(slot)) {
                sentence[at].text.clone_from(converted);
                lines.push(
                    "conversion",
                    words(&sentence),
                    shown(format!("{} = {converted}", given.text)),
                    spans(),
                );
            }
            sentence[at] = claim.clone();
            let is_denied = self.refutes && !is_same(slot);
            let said = match is_denied {
                true => {
                    words(&[super::piece::words("It is false that"), lowered(hypothesis)].concat())
                }
                false => words(&sentence),
            };
            let (rule, note) = comparison(slot, is_denied);
            lines.push(rule, said, note, spans());
        }
        lines
    }
}

fn words(pieces: &[Piece]) -> Vec<ProofWord> {
    let sentence = text(pieces);
    let word = |text: &str| ProofWord { text: text.to_owned(), polarity: None };
    sentence.trim_end_matches(['.', ';', '!']).split(' ').map(word).collect()
}

/// Without the capital of a first word that is no name.
fn lowered(sentence: &[Piece]) -> Vec<Piece> {
    let mut pieces = sentence.to_vec();
    if let Some(first) = pieces.first_mut().filter(|it| !it.is_name) {
        let (initial, rest) = first.text.split_at(first.text.ceil_char_boundary(1));
        first.text = initial.to_lowercase() + rest;
    }
    pieces
}

fn amounts<'a>([given, claim]: Slot<'a>) -> Option<(&'a Amount, &'a Amount, Range)> {
    let (given, claim) = given.amount.as_ref().zip(claim.amount.as_ref())?;
    Some((given, claim, given.in_unit_of(claim)?))
}

/// The first quantity in the unit of the second, where that changes its number.
fn conversion(slot: Slot<'_>) -> Option<String> {
    let (given, claim, range) = amounts(slot)?;
    let shown = |number| claim.unit.show(number);
    (range != given.possible && !claim.is_time() && slot[0].key == super::piece::VALUE).then(|| {
        match (range.start(), range.end()) {
            (Some(low), Some(high)) if low == high => shown(low),
            (Some(low), Some(high)) => format!("{} to {}", show(low), shown(high)),
            (Some(low), None) => format!(
                "{} {}",
                if range.contains(low) { "at least" } else { "more than" },
                shown(low)
            ),
            (None, Some(high)) => format!(
                "{} {}",
                if range.contains(high) { "at most" } else { "less than" },
                shown(high)
            ),
            (None, None) => String::new(),
        }
    })
}

/// The rule and the note of the step from one quantity to the other, or to its denial.
fn comparison(slot: Slot<'_>, is_denied: bool) -> (&'static str, Message) {
    let [given, claim] = slot.map(|it| &it.text);
    let Some((_, claimed, range)) = amounts(slot) else {
        return ("comparison", Message::default());
    };
    if claimed.is_time() {
        let is_clock = matches!(claimed.dimension(), Dimension::Clock | Dimension::Dial);
        let source = if is_clock {
            message!("clock", "The clock")
        } else {
            message!("calendar", "The calendar")
        };
        return match is_denied {
            true => (
                "calendar",
                message!(
                    "exclude-each-other",
                    "{source}: nothing is both “{one}” and “{other}”.",
                    source,
                    one = given,
                    other = claim
                ),
            ),
            false => (
                "calendar",
                message!(
                    "containment",
                    "{source}: whatever is {from} is {to}.",
                    source,
                    from = given,
                    to = claim
                ),
            ),
        };
    }
    if is_same(slot) {
        return ("conversion", shown(format!("{given} = {claim}")));
    }
    let order = |low: Option<&Exact>, high: Option<&Exact>| {
        let (low, high) = low.zip(high)?;
        Some(format!("{} {} {}", show(low), if low == high { '=' } else { '<' }, show(high)))
    };
    let wanted = if is_denied { &claimed.possible } else { &claimed.certain };
    if is_denied
        && [(range.end(), wanted.start()), (range.start(), wanted.end())]
            .iter()
            .any(|(one, other)| one.is_some() && one == other)
    {
        return (
            "comparison",
            message!(
                "amounts-exclude",
                "Arithmetic: nothing is both “{one}” and “{other}”.",
                one = given,
                other = claim
            ),
        );
    }
    let orders = match is_denied {
        true if range.is_below(wanted) => [order(range.end(), wanted.start()), None],
        true => [order(wanted.end(), range.start()), None],
        false => [order(wanted.start(), range.start()), order(range.end(), wanted.end())],
    };
    (
        "comparison",
        message!(
            "amounts-compared",
            "Arithmetic: {order}.",
            order = Vec::from_iter(orders.into_iter().flatten()).join("; ")
        ),
    )
}

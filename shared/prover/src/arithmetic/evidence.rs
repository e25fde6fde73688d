//! A proof by arithmetic as evidence: each line with its sum.

use sequitur_types::{Message, ProofLine, ProofWord, Span, message};

use super::frame::Slot;
use super::proof::Proof;
use super::search::is_same;
use super::statement::{Derivation, Statement, shown};
use crate::lines::{Lines, as_read};
use crate::quantity::{Amount, Dimension, Piece, Range, VALUE, show, text};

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
        let Statement { pieces, derivation, .. } = self.statement;
        lines.push(
            "premise",
            words(if derivation.is_some() { premise } else { pieces }),
            given,
            [],
        );
        if let Some(Derivation { rule, sums, note, .. }) = derivation {
            let spans = sums.iter().flat_map(|sum| &sum.operands).filter_map(|it| it.span);
            lines.push(rule, words(pieces), note.clone(), spans);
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
            let is_given = |it: &Piece| it.span == given.span && it.text == given.text;
            let Some(at) = sentence.iter().position(is_given) else { continue };
            let spans = || Vec::<Span>::from_iter(slot.iter().filter_map(|it| it.span));
            if let Some(converted) = conversion(slot).filter(|_| !is_same(slot)) {
                let note = shown(format!("{} = {converted}", given.text));
                sentence[at].text = converted;
                lines.push("conversion", words(&sentence), note, spans());
            }
            sentence[at] = claim.clone();
            let is_denied = self.refutes && !is_same(slot);
            let said = words(&if is_denied { denial(hypothesis) } else { sentence.clone() });
            let (rule, note) = comparison(slot, is_denied).unwrap_or_default();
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

/// A first word that is no name loses its capital.
fn denial(sentence: &[Piece]) -> Vec<Piece> {
    let mut pieces = sentence.to_vec();
    if let Some(first) = pieces.first_mut().filter(|it| !it.is_name) {
        let (initial, rest) = first.text.split_at(first.text.ceil_char_boundary(1));
        first.text = initial.to_lowercase() + rest;
    }
    [vec![Piece::word("It is false that")], pieces].concat()
}

fn amounts<'a>([given, claim]: Slot<'a>) -> Option<(&'a Amount, &'a Amount, Range)> {
    let (given, claim) = given.amount.as_ref().zip(claim.amount.as_ref())?;
    Some((given, claim, given.in_unit_of(claim)?))
}

/// The first quantity in the unit of the second, where that changes its number.
fn conversion(slot: Slot<'_>) -> Option<String> {
    let (given, claim, range) = amounts(slot)?;
    let bound = |end, [closed, open]: [&str; 2]| {
        format!("{} {}", if range.contains(end) { closed } else { open }, claim.unit.show(end))
    };
    match (range.start(), range.end()) {
        _ if range == given.possible || claim.is_time() || slot[0].key != VALUE => None,
        (Some(low), Some(high)) if low == high => Some(claim.unit.show(low)),
        (Some(low), Some(high)) => Some(format!("{} to {}", show(low), claim.unit.show(high))),
        (Some(low), None) => Some(bound(low, ["at least", "more than"])),
        (None, high) => Some(bound(high?, ["at most", "less than"])),
    }
}

/// The rule and the note of the step from one quantity to the other, or to its denial.
fn comparison(slot: Slot<'_>, is_denied: bool) -> Option<(&'static str, Message)> {
    let [one, other] = slot.map(|it| &it.text);
    let (_, claimed, range) = amounts(slot)?;
    let (rule, source) = match claimed.dimension() {
        Dimension::Clock | Dimension::Dial => ("calendar", message!("clock", "The clock")),
        _ if claimed.is_time() => ("calendar", message!("calendar", "The calendar")),
        _ if is_same(slot) => return Some(("conversion", shown(format!("{one} = {other}")))),
        _ => ("comparison", message!("arithmetic", "Arithmetic")),
    };
    let wanted = if is_denied { &claimed.possible } else { &claimed.certain };
    let ends = match is_denied {
        true if range.is_below(wanted) => vec![range.end().zip(wanted.start())],
        true => vec![wanted.end().zip(range.start())],
        false => vec![wanted.start().zip(range.start()), range.end().zip(wanted.end())],
    };
    let order = |(low, high)| {
        format!("{} {} {}", show(low), if low == high { '=' } else { '<' }, show(high))
    };
    let orders = Vec::from_iter(ends.into_iter().flatten().map(order)).join("; ");
    let note = match is_denied {
        true if claimed.is_time() || orders.contains('=') => message!(
            "exclude-each-other",
            "{source}: nothing is both “{one}” and “{other}”.",
            source,
            one,
            other
        ),
        false if claimed.is_time() => message!(
            "containment",
            "{source}: whatever is {from} is {to}.",
            source,
            from = one,
            to = other
        ),
        _ => message!("amounts-compared", "Arithmetic: {order}.", order = orders),
    };
    Some((rule, note))
}

//! What sums make of a premise. Each file knows one kind of story, and says its outcome as a statement.

mod bill;
mod change;
mod comparison;
mod period;
mod product;
mod running_total;
mod share;
mod total;

use sequitur_language::lexicon::WordNet;

use super::clause::{clauses, sentences};
use super::statement::Statement;
use crate::lexicon::VAGUE;
use crate::quantity::{Piece, has};

/// The `hypothesis` says what is worth adding up.
pub fn derived(premise: &[Piece], hypothesis: &[Piece], wordnet: &WordNet) -> Vec<Statement> {
    let sentences = sentences(premise);
    let mut found = Vec::new();
    for sentence in &sentences {
        found.extend(change::within(sentence).into_iter().chain(share::shares(sentence)).flatten());
    }
    // What a later sentence tells may have changed it again.
    let last = sentences.last().copied().unwrap_or_default();
    found.retain(|statement| {
        !has(&statement.pieces, "now")
            || statement.quantities().all(|own| last.iter().any(|it| it.span == own.span))
    });
    // A story starts with its first figure.
    let opening = sentences.iter().take_while(|it| it.iter().all(|piece| piece.amount.is_none()));
    let story = &premise[opening.map(|it| it.len()).sum()..];
    if let Some(story) = clauses(story).filter(|_| !has(story, &VAGUE)) {
        let outcomes = [
            running_total::outcome(&story, hypothesis, wordnet),
            total::total(&story, hypothesis, wordnet),
            product::product(&story),
            change::between(&story),
            comparison::comparisons(&story),
            period::period(&story),
        ];
        found.extend(outcomes.into_iter().flatten().flatten());
    }
    found.extend(bill::outcome(premise, hypothesis).into_iter().flatten());
    found
}

//! A method's errors, by kind, each with its evidence marked in the text.

use std::collections::BTreeMap;

use maud::{Markup, html};
use sequitur::uses::excerpt;
use sequitur::{EvidenceKind, Pair, Side, Verdict};

use crate::cli::eval::assessment::Assessed;
use crate::data::labelled::Labelled;

/// Of each kind, so that the file stays small enough to open and to send.
pub const MOST_ERRORS: usize = 200;

pub fn errors(file: &Labelled, assessed: &Assessed<'_>) -> Markup {
    let outcomes = &assessed.outcomes.0;
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (index, outcome) in outcomes.iter().enumerate() {
        if let Some(predicted) =
            outcome.predicted.as_ref().filter(|&predicted| *predicted != outcome.gold)
        {
            kinds.entry((&outcome.gold, predicted)).or_default().push(index);
        }
    }
    let confidence = |index: usize| outcomes[index].confidence;
    for indices in kinds.values_mut() {
        indices.sort_by(|&a, &b| {
            confidence(b).unwrap_or(1.0).total_cmp(&confidence(a).unwrap_or(1.0))
        });
    }
    html! {
        @for ((gold, predicted), indices) in kinds {
            details {
                summary {
                    (indices.len()) " with the gold " b { (gold) } " and the verdict " b { (predicted) }
                    @if indices.len() > MOST_ERRORS { " (the " (MOST_ERRORS) " most confident are shown)" }
                }
                @for index in indices.into_iter().take(MOST_ERRORS) {
                    article {
                        p.hint {
                            "Pair " (file.records[index].id)
                            @if let Some(confidence) = confidence(index) { ", confidence " (format!("{confidence:.2}")) }
                        }
                        (error(&file.pairs[index].0, &assessed.verdicts[index]))
                    }
                }
            }
        }
    }
}

fn error(pair: &Pair, verdict: &Verdict) -> Markup {
    let reasons: Vec<_> = verdict
        .evidence
        .iter()
        .filter(|evidence| evidence.kind != EvidenceKind::Abstention)
        .collect();
    let marks = |side| {
        let spans =
            reasons.iter().flat_map(|evidence| &evidence.spans).filter(|span| span.side == side);
        spans.map(|span| span.start..span.end).collect()
    };
    html! {
        @for side in Side::BOTH {
            p {
                span.hint { (side) ": " }
                @for piece in excerpt(pair.text(side), marks(side)) {
                    @if piece.marked { mark { (piece.text) } } @else { (piece.text) }
                }
            }
        }
        p.hint { @for evidence in &reasons { (evidence.note) " " } }
    }
}

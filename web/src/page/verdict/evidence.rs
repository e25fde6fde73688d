//! A piece of evidence: its note, and its words marked in the visitor's text.

use leptos::prelude::*;
use sequitur::uses::{Piece, excerpt};
use sequitur::{Evidence, EvidenceKind, Side};

use crate::page::browser::locale::{side_name, t, tab_of, worded_in};
use crate::protocol::Question;

#[component]
pub fn EvidenceItem(evidence: Evidence, question: Question) -> impl IntoView {
    let (class, bearing) = match evidence.kind {
        EvidenceKind::Supports => ("supports", Some(t("for"))),
        EvidenceKind::Opposes => ("opposes", Some(t("against"))),
        EvidenceKind::Attention => ("attention", None),
        EvidenceKind::Truncation => ("truncation", None),
        EvidenceKind::Reading => ("reading", None),
        EvidenceKind::Decision => ("", None),
        EvidenceKind::Disagreement => ("notice", None),
        _ => ("remark", None),
    };
    let bearing = bearing.map(|word| match evidence.weight {
        Some(weight) => {
            view! { <b title=t("weight-hint")>{format!("{word} ({weight:+.2}). ")}</b> }.into_any()
        }
        None => view! { <b>{word} ". "</b> }.into_any(),
    });
    let bar = evidence.weight.map(|weight| view! { <WeightBar weight /> });
    let quotes = marked_texts(&evidence, &question);
    view! { <li class=class>{bar} <p>{bearing} {worded_in(tab_of(&question), &evidence.message())}</p> {quotes}</li> }
}

/// Each text that has words of the evidence, with those marked.
pub fn marked_texts(evidence: &Evidence, question: &Question) -> Option<AnyView> {
    let quote = |side: Side| {
        let spans = evidence.spans.iter().filter(|span| span.side == side);
        let marks: Vec<_> = spans.map(|span| span.start..span.end).collect();
        (!marks.is_empty()).then(|| {
            let pieces = excerpt(question.text(side), marks).into_iter().map(piece).collect_view();
            view! { <dt>{side_name(tab_of(question), side)}</dt> <dd>{pieces}</dd> }
        })
    };
    (!evidence.spans.is_empty()).then(|| view! { <dl>{Side::BOTH.map(quote)}</dl> }.into_any())
}

/// A weight of 1 fills half of one side.
#[component]
pub fn WeightBar(weight: f64) -> impl IntoView {
    let length = format!("{:.1}%", 50.0 * weight.abs() / (1.0 + weight.abs()));
    view! { <span class="weight" aria-hidden="true"><span style:width=length></span></span> }
}

pub fn piece(Piece { text, marked }: Piece) -> AnyView {
    if marked { view! { <mark>{text}</mark> }.into_any() } else { text.into_any() }
}

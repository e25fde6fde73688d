//! The phrases that decided one sentence of a check.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::uses::check::{CheckedSentence, Support};
use sequitur::{Label, Pair};

use crate::page::browser::locale::worded_in;
use crate::page::connection::handle::WorkerHandle;
use crate::page::verdict::reason::{Found, search};
use crate::state::tab::Tab;

/// There is none unless the `encoder` is loaded, and gives the sentence the same label on its quotes alone.
#[component]
pub fn Reason(sentence: CheckedSentence, encoder: WorkerHandle) -> impl IntoView {
    let found = Found::new(None);
    let label = sentence.label.map(|support| match support {
        Support::Supported => Label::Entailment,
        Support::Contradicted => Label::Contradiction,
        Support::Unsupported => Label::Neutral,
    });
    let quotes = Vec::from_iter(sentence.evidence.into_iter().map(|quote| quote.text)).join(" ");
    let texts = [quotes, sentence.text];
    spawn_local(async move {
        let verdict =
            encoder.guess(texts.clone()).await.flatten().ok().filter(|it| it.label == label);
        if let Some((verdict, pair)) = verdict.zip(Pair::new(&texts[0], &texts[1]).ok()) {
            search(pair, verdict, encoder, found).await;
        }
    });
    move || {
        let evidence = found.get().flatten()?;
        Some(view! { <p class="reason">{worded_in(Tab::Check, &evidence.message())}</p> })
    }
}

//! The verdicts on an answer: how many there are of each, a button for each sentence, and the reasons for the chosen one.

use leptos::prelude::*;
use sequitur::uses::check::{CheckedSentence, Quote, Support};

use super::reason::Reason;
use super::report::{ReportButton, source_name, word};
use crate::page::browser::locale::{model_title, say, t};
use crate::page::connection::workers::Workers;
use crate::page::store::Store;
use crate::page::verdict::evidence::piece;
use crate::page::verdict::headline::percent;
use crate::state::State;
use crate::state::check::CheckEvent;

#[component]
pub fn CheckedView(store: Store, workers: Workers) -> impl IntoView {
    let shown = store.watch(|state| state.check.shown());
    let chosen = store.watch(|state| state.check.chosen_row());
    // A sentence that is yet to be read is not counted as one that claims nothing.
    let labels = store.watch(|State { check, .. }| {
        let sentences = (0..check.shown()).filter_map(|row| check.sentence(row));
        Vec::from_iter(sentences.filter(|(_, is_done)| *is_done).map(|(it, _)| it.label))
    });
    let counts = move || {
        let count = |label| labels.read().iter().filter(|&&other| other == label).count();
        let chip = |label: Support| {
            view! { <span class="chip" data-label=label.name()>{format!("{} {}: {}", label.icon(), word(label), count(Some(label)))}</span> }
        };
        let unjudged = format!("{} {}: {}", CheckedSentence::UNJUDGED, t("unjudged"), count(None));
        view! { {Support::ALL.map(chip)} <span class="chip unjudged">{unjudged}</span> }
    };
    let model = store.watch(|state| state.check.model().map_or("", model_title));
    let is_busy = store.watch(|state| state.check.wanted().is_some());
    view! {
        <section id="checked" class="stack" aria-label=t("verdict") hidden=move || shown.get() == 0 data-busy=move || is_busy.get().to_string()>
            <div class="row" role="status">{counts}</div>
            <div class="sentences">
                <ol aria-label=t("sentence-list")>
                    <For each=move || 0..shown.get() key=|&row| row let:row><Sentence row store chosen /></For>
                </ol>
                <Reasons store workers chosen />
            </div>
            <div class="row">
                <span class="hint">{move || (!labels.read().is_empty()).then(|| say!("judged-by", model = model.get()))}</span>
                <ReportButton id="check-report" store workers />
            </div>
            <p class="hint">{t("check-caveat")}</p>
        </section>
    }
}

/// The icon and the word for a `sentence`, which may be yet to be judged.
fn verdict(sentence: &CheckedSentence, is_done: bool) -> (char, &'static str) {
    match sentence.label {
        Some(label) => (label.icon(), word(label)),
        None if is_done => (CheckedSentence::UNJUDGED, t("unjudged")),
        None => ('…', t("unchecked")),
    }
}

/// Its text stands in the answer, so only a screen reader is given it again.
#[component]
fn Sentence(row: usize, store: Store, chosen: Memo<Option<usize>>) -> impl IntoView {
    let sentence = store.watch(move |state| state.check.sentence(row));
    move || {
        let (sentence, is_done) = sentence.get()?;
        let (icon, word) = verdict(&sentence, is_done);
        let conflict = sentence.conflict.as_ref().map(|_| format!(" {}.", t("sources-conflict")));
        let number = format!("{} {icon}{}", row + 1, if conflict.is_some() { "!" } else { "" });
        let name = format!("{number} {word}: {}{}", sentence.text, conflict.unwrap_or_default());
        Some(view! {
            <li data-label=sentence.label.map(Support::name)>
                <button
                    type="button"
                    aria-label=name.clone()
                    title=name
                    aria-pressed=move || (chosen.get() == Some(row)).to_string()
                    on:click=move |_| store.send(CheckEvent::Choose(row))
                >
                    {number}
                </button>
            </li>
        })
    }
}

#[component]
fn Reasons(store: Store, workers: Workers, chosen: Memo<Option<usize>>) -> impl IntoView {
    let sentence = Memo::new(move |_| {
        chosen.get().and_then(|row| Some((row, store.read(|state| state.check.sentence(row))?)))
    });
    // The search for a reason would hold up the sentences that are yet to be judged.
    let encoder = store.watch(move |State { check, .. }| {
        check.model().filter(|&model| !check.run.is_running && workers.encoder(model).is_ready())
    });
    move || {
        let Some((row, (sentence, is_done))) = sentence.get() else {
            return view! { <p class="hint">{t("choose-sentence")}</p> }.into_any();
        };
        let (icon, word) = verdict(&sentence, is_done);
        let probability = sentence
            .score
            .map(|score| format!(" · {}", say!("support-probability", percent = percent(score))));
        let quotes = sentence.label.map(|label| quotes(&sentence, label));
        let label = sentence.label.map(Support::name);
        let reason = move || {
            let model = encoder.get().filter(|_| label.is_some())?;
            Some(view! { <Reason sentence=sentence.clone() encoder=workers.encoder(model) /> })
        };
        view! {
            <div id="reasons" data-label=label aria-live="polite">
                <p class="small">{say!("sentence-number", number = row + 1)} " " <b>{format!("{icon} {word}")}</b> {probability}</p>
                {reason}
                {quotes}
            </div>
        }
        .into_any()
    }
}

fn quotes(sentence: &CheckedSentence, label: Support) -> impl IntoView + use<> {
    let quoted = |lead: Option<&str>, quote: &Quote| {
        let mut named = quote.clone();
        named.source = source_name(&quote.source).to_owned();
        let place = named.place(t("quote-page"));
        let place = Vec::from_iter(lead.into_iter().chain([&*place])).join(" · ");
        view! { <blockquote><cite>{place}</cite> {sentence.pieces_of(quote).into_iter().map(piece).collect_view()}</blockquote> }
    };
    let lead = (label == Support::Unsupported && sentence.citation.is_none())
        .then(|| t("closest-passage"));
    let citation = sentence.citation.iter().map(|it| format!("{} {}.", t("miscited"), it.marks()));
    let nothing = sentence.evidence.is_empty().then(|| t("nothing-close").to_owned());
    let workings = citation.chain(sentence.sums.clone()).chain(nothing);
    let workings = workings.map(|text| view! { <p class="small working">{text}</p> });
    let quotes = sentence.evidence.iter().map(|quote| quoted(lead, quote));
    let conflict = sentence.conflict.iter().map(|quote| quoted(Some(t("sources-conflict")), quote));
    view! { {workings.collect_view()} {quotes.chain(conflict).collect_view()} }
}

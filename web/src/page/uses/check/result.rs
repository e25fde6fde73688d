//! A checked answer beside its sources.

use std::ops::Range;

use leptos::html::Div;
use leptos::prelude::*;
use sequitur::uses::Piece;
use sequitur::uses::check::{CheckedSentence, Quote, ReportWords, Source, Support, report};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::reason::Reason;
use crate::page::browser::download::download;
use crate::page::browser::locale::{is_portuguese, model_title, say, t};
use crate::page::connection::workers::Workers;
use crate::page::store::Store;
use crate::page::verdict::evidence::piece;
use crate::page::verdict::headline::percent;
use crate::state::State;
use crate::state::check::CheckEvent;

/// The pixels of a source that are left in view above its passage.
const MARGIN: i32 = 48;

fn word(label: Support) -> &'static str {
    [t("supported"), t("contradicted"), t("unsupported")][label as usize]
}

fn report_words() -> ReportWords {
    ReportWords {
        language: if is_portuguese() { "pt" } else { "en" }.to_owned(),
        title: t("check-report").to_owned(),
        labels: Support::ALL.map(|label| word(label).to_owned()),
        unjudged: t("unjudged").to_owned(),
        closest: t("closest-passage").to_owned(),
        nothing_close: t("nothing-close").to_owned(),
        conflict: t("sources-conflict").to_owned(),
        miscited: t("miscited").to_owned(),
        caveat: t("check-caveat").to_owned(),
    }
}

#[component]
pub fn CheckedView(store: Store, workers: Workers) -> impl IntoView {
    let is_running = store.watch(|state| state.check.run.is_running);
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
    let save = move |_| {
        let sentences =
            store.peek(|state| state.check.sentences()).into_iter().map(with_named_quotes);
        download(
            "check.html",
            &report(&[(t("answer").to_owned(), sentences.collect())], &report_words()),
        )
    };
    let model = store.watch(|state| state.check.model().map_or("", model_title));
    let is_busy = store.watch(|state| state.check.wanted().is_some());
    view! {
        <section id="checked" class="stack" aria-label=t("verdict") hidden=move || shown.get() == 0 data-busy=move || is_busy.get().to_string()>
            <div class="row" role="status">
                {counts}
                <span class="hint">{move || (!labels.read().is_empty()).then(|| say!("judged-by", model = model.get()))}</span>
                <button type="button" id="check-report" class="small" disabled=move || store.read(|state| !state.check.is_complete()) on:click=save>{t("download-report")}</button>
            </div>
            <div class="columns">
                <ol class="sentences">
                    <For each=move || 0..shown.get() key=|&row| row let:row><Sentence row store workers chosen is_running /></For>
                </ol>
                <Sources store chosen />
            </div>
            <p class="hint">{t("check-caveat")}</p>
        </section>
    }
}

/// The pasted source has no name of its own.
fn source_name(name: &str) -> &str {
    if name.is_empty() { t("pasted-source") } else { name }
}

fn with_named_quotes(mut sentence: CheckedSentence) -> CheckedSentence {
    let differing = sentence.differences.iter_mut().map(|difference| &mut difference.against);
    for quote in sentence.evidence.iter_mut().chain(&mut sentence.conflict).chain(differing) {
        quote.source = source_name(&quote.source).to_owned();
    }
    sentence
}

#[component]
fn Sentence(
    row: usize,
    store: Store,
    workers: Workers,
    chosen: Memo<Option<usize>>,
    is_running: Memo<bool>,
) -> impl IntoView {
    let is_chosen = Memo::new(move |_| chosen.get() == Some(row));
    let sentence = store.watch(move |state| state.check.sentence(row));
    // The search for a reason would hold up the sentences that are yet to be judged.
    let encoder = store.watch(move |State { check, .. }| {
        check.model().filter(|&model| !check.run.is_running && workers.encoder(model).is_ready())
    });
    move || {
        let (sentence, is_done) = sentence.get()?;
        let Some(label) = sentence.label else {
            let mark = move || match is_done {
                true => Some(format!("{} {}: ", CheckedSentence::UNJUDGED, t("unjudged"))),
                false => (!is_running.get()).then(|| format!("… {}: ", t("unchecked"))),
            };
            return Some(view! { <li class="hint"><b>{mark}</b> {sentence.text}</li> }.into_any());
        };
        let pieces = sentence.pieces().into_iter().map(piece).collect_view();
        let warning = sentence
            .conflict
            .is_some()
            .then(|| view! { " " <b class="conflict">{t("sources-conflict")}</b> });
        let own = sentence.clone();
        let item = view! {
            <li data-label=label.name()>
                <button type="button" aria-expanded=move || is_chosen.get().to_string() on:click=move |_| store.send(CheckEvent::Choose(row))>
                    <span class="icon" role="img" aria-label=word(label)>{label.icon().to_string()}</span>
                    <span>{pieces} {warning}</span>
                </button>
                {move || encoder.get().filter(|_| is_chosen.get()).map(|model| view! { <Reason sentence=own.clone() encoder=workers.encoder(model) /> })}
                {move || is_chosen.get().then(|| reasons(&sentence, label))}
            </li>
        };
        Some(item.into_any())
    }
}

fn reasons(sentence: &CheckedSentence, label: Support) -> impl IntoView + use<> {
    let quoted = |lead: Option<&str>, quote: &Quote| {
        let source =
            Vec::from_iter(lead.into_iter().chain([source_name(&quote.source)])).join(" · ");
        view! { <blockquote><cite>{source}</cite> {sentence.pieces_of(quote).into_iter().map(piece).collect_view()}</blockquote> }
    };
    let lead = (label == Support::Unsupported && sentence.citation.is_none())
        .then(|| t("closest-passage"));
    let citation = sentence.citation.iter().map(|it| format!("{} {}.", t("miscited"), it.marks()));
    let workings = citation
        .chain(sentence.sums.clone())
        .map(|text| view! { <p class="small working">{text}</p> });
    let quotes = sentence.evidence.iter().map(|quote| quoted(lead, quote));
    let conflict = sentence.conflict.iter().map(|quote| quoted(Some(t("sources-conflict")), quote));
    view! {
        <p class="small">
            <b>{word(label)}</b> " · " {say!("support-probability", percent = percent(sentence.score.unwrap_or(0.0)))}
            " " {sentence.evidence.is_empty().then(|| t("nothing-close"))}
        </p>
        {workings.collect_view()}
        {quotes.chain(conflict).collect_view()}
    }
}

/// All the sources, scrolled to the passage of the chosen sentence.
#[component]
fn Sources(store: Store, chosen: Memo<Option<usize>>) -> impl IntoView {
    let sources = store
        .watch(|State { check, .. }| if check.shown() > 0 { check.sources() } else { Vec::new() });
    let chosen = Memo::new(move |_| {
        chosen.get().and_then(|row| Some(store.read(|state| state.check.sentence(row))?.0))
    });
    let source = move |Source { name, text }: &Source| {
        let chosen = chosen.read();
        let quotes = chosen.iter().flat_map(|it| it.evidence.iter().chain(&it.conflict));
        let marks =
            quotes.filter(|quote| quote.source == *name).map(|quote| quote.start..quote.end);
        view! { <h3>{source_name(name).to_owned()}</h3> <p>{marked(text, marks.collect())}</p> }
    };
    let pane = NodeRef::<Div>::new();
    Effect::new(move || {
        chosen.track();
        request_animation_frame(move || {
            let pane = pane.try_get_untracked().flatten();
            let mark = pane.as_ref().and_then(|pane| pane.query_selector("mark").ok().flatten());
            if let Some((pane, mark)) = pane.zip(mark) {
                pane.set_scroll_top(mark.unchecked_into::<HtmlElement>().offset_top() - MARGIN);
            }
        });
    });
    let label = move || chosen.read().as_ref().and_then(|it| it.label).map(Support::name);
    view! {
        <div id="passages" class="card" node_ref=pane tabindex="0" role="region" aria-label=t("sources") data-label=label>
            {move || sources.read().iter().map(source).collect_view()}
        </div>
    }
}

/// All of a text, with some ranges of its code points marked.
fn marked(text: &str, mut marks: Vec<Range<usize>>) -> Vec<AnyView> {
    marks.sort_by_key(|mark| mark.start);
    let mut letters = text.chars();
    let mut done = 0;
    let mut pieces = Vec::new();
    for (end, marked) in marks
        .iter()
        .flat_map(|mark| [(mark.start, false), (mark.end, true)])
        .chain([(usize::MAX, false)])
    {
        let text = letters.by_ref().take(end.saturating_sub(done)).collect();
        pieces.push(piece(Piece { text, marked }));
        done = done.max(end);
    }
    pieces
}

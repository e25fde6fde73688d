//! A checked answer beside its sources.

use std::ops::Range;

use leptos::html::Div;
use leptos::prelude::*;
use sequitur::uses::Piece;
use sequitur::uses::check::{CheckedSentence, Quote, ReportWords, Source, Support, report};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::page::browser::download::download;
use crate::page::browser::locale::{is_portuguese, say, t};
use crate::page::uses::job::Job;
use crate::page::verdict::evidence::piece;
use crate::page::verdict::headline::percent;

/// The pixels of a source that are left in view above its passage.
const MARGIN: i32 = 48;

#[derive(Clone, Copy, Default)]
pub struct Checked {
    sources: RwSignal<Vec<Source>>,
    /// Each on its own, so that judging one redraws no other.
    sentences: RwSignal<Vec<ArcRwSignal<CheckedSentence>>>,
    /// How many of them have been judged.
    done: RwSignal<usize>,
    chosen: RwSignal<Option<usize>>,
    model: RwSignal<String>,
}

impl Checked {
    pub fn clear(self) {
        self.begin(Vec::new(), Vec::new(), String::new());
    }

    pub fn begin(self, sources: Vec<Source>, sentences: Vec<CheckedSentence>, model: String) {
        self.chosen.set(None);
        self.done.set(0);
        self.sources.set(sources);
        self.sentences.set(sentences.into_iter().map(ArcRwSignal::new).collect());
        self.model.set(model);
    }

    /// The next sentence. The first that is faulty is chosen, unless the visitor has chosen one.
    pub fn add(self, sentence: CheckedSentence) {
        let index = self.done.get_untracked();
        if sentence.is_faulty() && self.chosen.read_untracked().is_none() {
            self.chosen.set(Some(index));
        }
        self.sentences.read_untracked()[index].set(sentence);
        self.done.set(index + 1);
    }

    fn judged(self) -> Vec<CheckedSentence> {
        self.sentences.read().iter().take(self.done.get()).map(|it| it.get_untracked()).collect()
    }
}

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
        caveat: t("check-caveat").to_owned(),
    }
}

#[component]
pub fn CheckedView(checked: Checked, job: Job) -> impl IntoView {
    let counts = move || {
        let judged = checked.judged();
        let count = |label: Support| {
            let count = judged.iter().filter(|sentence| sentence.label == Some(label)).count();
            view! { <span class="chip" data-label=label.name()>{format!("{} {}: {count}", label.icon(), word(label))}</span> }
        };
        let unreached = if job.is_busy() {
            0
        } else {
            checked.sentences.read().len().saturating_sub(judged.len())
        };
        let unjudged =
            unreached + judged.iter().filter(|sentence| sentence.label.is_none()).count();
        let unjudged = format!("{} {}: {unjudged}", CheckedSentence::UNJUDGED, t("unjudged"));
        view! { {Support::ALL.map(count)} <span class="chip unjudged">{unjudged}</span> }
    };
    let save = move |_| {
        download(
            "check.html",
            &report(&[(t("answer").to_owned(), checked.judged())], &report_words()),
        )
    };
    let sentences = move || {
        let item = |(index, sentence)| view! { <Sentence index sentence checked job /> };
        checked.sentences.get().into_iter().enumerate().map(item).collect_view()
    };
    let is_whole = move || checked.done.get() == checked.sentences.read().len();
    view! {
        <section id="checked" class="stack" aria-label=t("verdict") hidden=move || checked.sentences.read().is_empty() data-busy=move || job.is_busy().to_string()>
            <div class="row" role="status">
                {counts}
                <span class="hint">{move || say!("judged-by", model = checked.model.get())}</span>
                <button type="button" id="check-report" class="small" disabled=move || !is_whole() on:click=save>{t("download-report")}</button>
            </div>
            <div class="columns">
                <ol class="sentences">{sentences}</ol>
                <Sources checked />
            </div>
            <p class="hint">{t("check-caveat")}</p>
        </section>
    }
}

#[component]
fn Sentence(
    index: usize,
    sentence: ArcRwSignal<CheckedSentence>,
    checked: Checked,
    job: Job,
) -> impl IntoView {
    let is_chosen = Memo::new(move |_| checked.chosen.get() == Some(index));
    move || {
        let sentence = sentence.get();
        let Some(label) = sentence.label else {
            let mark = move || {
                (index < checked.done.get() || !job.is_busy()).then(|| view! { <b>{CheckedSentence::UNJUDGED.to_string()} " " {t("unjudged")} ": "</b> })
            };
            return view! { <li class="hint">{mark} {sentence.text}</li> }.into_any();
        };
        let pieces = sentence.pieces().into_iter().map(piece).collect_view();
        let warning = sentence
            .conflict
            .is_some()
            .then(|| view! { " " <b class="conflict">{t("sources-conflict")}</b> });
        view! {
            <li data-label=label.name()>
                <button type="button" aria-expanded=move || is_chosen.get().to_string() on:click=move |_| checked.chosen.set(Some(index))>
                    <span class="icon" role="img" aria-label=word(label)>{label.icon().to_string()}</span>
                    <span>{pieces} {warning}</span>
                </button>
                {move || is_chosen.get().then(|| reasons(&sentence, label))}
            </li>
        }
        .into_any()
    }
}

fn reasons(sentence: &CheckedSentence, label: Support) -> impl IntoView + use<> {
    let quoted = |lead: Option<&str>, quote: &Quote| {
        let source = Vec::from_iter(lead.into_iter().chain([&*quote.source])).join(" · ");
        view! { <blockquote><cite>{source}</cite> {sentence.pieces_of(quote).into_iter().map(piece).collect_view()}</blockquote> }
    };
    let lead = (label == Support::Unsupported).then(|| t("closest-passage"));
    let quotes = sentence.evidence.iter().map(|quote| quoted(lead, quote));
    let conflict = sentence.conflict.iter().map(|quote| quoted(Some(t("sources-conflict")), quote));
    view! {
        <p class="small">
            <b>{word(label)}</b> " · " {say!("support-probability", percent = percent(sentence.score.unwrap_or(0.0)))}
            " " {sentence.evidence.is_empty().then(|| t("nothing-close"))}
        </p>
        {quotes.chain(conflict).collect_view()}
    }
}

/// All the sources, scrolled to the passage of the chosen sentence.
#[component]
fn Sources(checked: Checked) -> impl IntoView {
    let chosen =
        Memo::new(move |_| Some(checked.sentences.read().get(checked.chosen.get()?)?.get()));
    let source = move |Source { name, text }: &Source| {
        let chosen = chosen.read();
        let quotes = chosen.iter().flat_map(|it| it.evidence.iter().chain(&it.conflict));
        let marks =
            quotes.filter(|quote| quote.source == *name).map(|quote| quote.start..quote.end);
        view! { <h3>{name.clone()}</h3> <p>{marked(text, marks.collect())}</p> }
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
            {move || checked.sources.read().iter().map(source).collect_view()}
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

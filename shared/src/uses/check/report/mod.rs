//! A check as one HTML file, which has no script and asks for no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::{Deserialize, Serialize};

use super::{CheckedSentence, Quote, Support};
use crate::uses::excerpt::Piece;

/// What a report says in its own voice. The default is English.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ReportWords {
    /// The tag of their language.
    pub language: String,
    /// The report's heading.
    pub title: String,
    /// For each of [`Support::ALL`].
    pub labels: [String; 3],
    /// For a sentence that has none of those.
    pub unjudged: String,
    /// Before the quote that comes closest to an unsupported sentence.
    pub closest: String,
    /// In its place, where there is none.
    pub nothing_close: String,
    /// Before a quote that is in conflict with the evidence.
    pub conflict: String,
    /// Before the numbers that a sentence should have cited.
    pub miscited: String,
    /// At the foot.
    pub caveat: String,
}

impl Default for ReportWords {
    fn default() -> Self {
        Self {
            language: "en".into(),
            title: "An answer, checked against its sources".into(),
            labels: Support::ALL.map(|label| label.name().into()),
            unjudged: "not judged".into(),
            closest: "The closest passage".into(),
            nothing_close: "No passage is about this.".into(),
            conflict: "The sources conflict".into(),
            miscited: "It cites the wrong source. Its support is in".into(),
            caveat: "A model made these judgements, and it can be wrong. Read the quotes.".into(),
        }
    }
}

/// The report on some answers, each with its name.
pub fn report(answers: &[(String, Vec<CheckedSentence>)], words: &ReportWords) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(words.language) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (words.title) " · Sequitur" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { (words.title) }
                @for (name, sentences) in answers { (answer(name, sentences, words)) }
                footer { (words.caveat) }
            }
        }
    };
    page.into_string()
}

fn answer(name: &str, sentences: &[CheckedSentence], words: &ReportWords) -> Markup {
    let count = |label| sentences.iter().filter(|sentence| sentence.label == label).count();
    html! {
        h2 { (name) }
        p.counts {
            @for label in Support::ALL {
                span class=(label.name()) { (label.icon()) " " (words.labels[label as usize]) ": " (count(Some(label))) }
            }
            span { (CheckedSentence::UNJUDGED) " " (words.unjudged) ": " (count(None)) }
        }
        ol { @for one in sentences { (sentence(one, words)) } }
    }
}

fn sentence(sentence: &CheckedSentence, words: &ReportWords) -> Markup {
    let Some(label) = sentence.label else {
        return html! { li { p { b { (CheckedSentence::UNJUDGED) " " (words.unjudged) } " " (sentence.text) } } };
    };
    let quote = |lead: Option<&String>, quote: &Quote| {
        html! {
            blockquote {
                cite { @if let Some(lead) = lead { (lead) " · " } (quote.source) }
                (marked(sentence.pieces_of(quote)))
            }
        }
    };
    let is_unsupported = label == Support::Unsupported && sentence.citation.is_none();
    html! {
        li class=(label.name()) {
            details open[sentence.is_faulty() || sentence.conflict.is_some()] {
                summary { b { (label.icon()) " " (words.labels[label as usize]) } " " (marked(sentence.pieces())) }
                @if let Some(citation) = &sentence.citation { p.working { (words.miscited) " " (citation.marks()) "." } }
                @for sum in &sentence.sums { p.working { (sum) } }
                @for one in &sentence.evidence { (quote(is_unsupported.then_some(&words.closest), one)) }
                @if sentence.evidence.is_empty() { blockquote { cite { (words.nothing_close) } } }
                @if let Some(conflict) = &sentence.conflict { (quote(Some(&words.conflict), conflict)) }
            }
        }
    }
}

fn marked(pieces: Vec<Piece>) -> Markup {
    html! { @for Piece { text, marked } in pieces { @if marked { mark { (text) } } @else { (text) } } }
}

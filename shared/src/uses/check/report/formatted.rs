//! An answer as its reader would see it, with each sentence marked where it stands.

use std::ops::Range;

use maud::{Markup, PreEscaped, html};
use sequitur_documents::document::formatting::{Element, Step, formatted};
use serde::{Deserialize, Serialize};

use super::super::CheckedSentence;
use super::ReportWords;

/// An answer's Markdown, once it has been read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Formatted(Vec<Step>);

impl Formatted {
    /// That of an `answer`.
    pub fn new(answer: &str) -> Self {
        Self(formatted(answer))
    }

    /// Whether it has only paragraphs, and so looks as it was typed.
    pub fn is_plain(&self) -> bool {
        self.0
            .iter()
            .all(|step| !matches!(step, Step::Start(element) if *element != Element::Paragraph))
    }

    /// As HTML in which nothing of the answer is markup. Each of its `sentences` is in spans with its `data-row` and its `data-label`.
    pub fn html(&self, sentences: &[CheckedSentence], words: &ReportWords) -> String {
        let mut writer = Writer {
            sentences,
            words,
            is_shown: vec![false; sentences.len()],
            html: String::new(),
            row: None,
        };
        let mut open = Vec::<Element>::new();
        for step in &self.0 {
            match step {
                Step::Start(element) => {
                    writer.tag(*element, &open, false);
                    open.push(*element);
                }
                Step::End => open.pop().into_iter().for_each(|it| writer.tag(it, &open, true)),
                Step::Text(text, typed) => writer.text(placed(text, typed), &open),
            }
        }
        // Markdown hides a few things that are judged, such as the words after a fence's marks.
        for (row, sentence) in sentences.iter().enumerate() {
            if !writer.is_shown[row] {
                writer.tag(Element::Paragraph, &[], false);
                writer.text(sentence.text.chars().zip(sentence.start..), &[]);
                writer.tag(Element::Paragraph, &[], true);
            }
        }
        writer.enter(None);
        writer.html
    }

    /// The words of one `sentence`, with no formatting but the marks on its faults.
    pub(super) fn words_of(&self, sentence: &CheckedSentence) -> Markup {
        let own = sentence.start..sentence.end;
        let mut letters = Vec::new();
        for step in &self.0 {
            match step {
                Step::Text(_, typed) if typed.start >= own.end => break,
                Step::Text(text, typed) if typed.end > own.start => {
                    letters.extend(placed(text, typed).filter(|(_, at)| own.contains(at)));
                }
                Step::Start(Element::Cell) if !letters.is_empty() => letters.push((' ', own.end)),
                _ => {}
            }
        }
        if letters.is_empty() {
            letters.extend(sentence.text.chars().zip(own));
        }
        let runs = letters
            .chunk_by(|one, next| sentence.has_fault_at(one.1) == sentence.has_fault_at(next.1));
        html! {
            @for run in runs {
                @let text = String::from_iter(run.iter().map(|it| it.0));
                @if sentence.has_fault_at(run[0].1) { mark { (text) } } @else { (text) }
            }
        }
    }
}

/// Each letter of a `text`, with its place among the code points that were `typed` for it.
fn placed(text: &str, typed: &Range<usize>) -> impl Iterator<Item = (char, usize)> {
    let step = usize::from(text.chars().count() == typed.len());
    text.chars().enumerate().map(move |(at, letter)| (letter, typed.start + step * at))
}

struct Writer<'a> {
    sentences: &'a [CheckedSentence],
    words: &'a ReportWords,
    is_shown: Vec<bool>,
    html: String,
    /// The sentence whose span is open.
    row: Option<usize>,
}

impl Writer<'_> {
    /// Starts or ends a block, within those that are `open`. Each run of text has its own styles, so that these never cross a sentence's span.
    fn tag(&mut self, element: Element, open: &[Element], is_end: bool) {
        let name = match element {
            Element::Paragraph | Element::Heading => "p",
            Element::Quotation => "blockquote",
            Element::Preformatted => "pre",
            Element::List(None) => "ul",
            Element::List(Some(_)) => "ol",
            Element::Item => "li",
            Element::Table => "table",
            Element::Header | Element::Row => "tr",
            Element::Cell if open.last() == Some(&Element::Header) => "th",
            Element::Cell => "td",
            _ => return,
        };
        self.enter(None);
        self.html += &match element {
            _ if is_end => format!("</{name}>"),
            Element::Heading => format!("<{name} class=\"title\">"),
            Element::List(Some(first)) => format!("<{name} start=\"{first}\">"),
            _ => format!("<{name}>"),
        };
    }

    /// Adds some `letters`, each with its place in the answer.
    fn text(&mut self, letters: impl Iterator<Item = (char, usize)>, open: &[Element]) {
        let marks = |(letter, at)| {
            let row = self.sentences.partition_point(|it| it.start <= at).checked_sub(1);
            let row = row.filter(|&row| at < self.sentences[row].end);
            (letter, row, row.is_some_and(|row| self.sentences[row].has_fault_at(at)))
        };
        let letters = Vec::from_iter(letters.map(marks));
        for run in letters.chunk_by(|one, next| (one.1, one.2) == (next.1, next.2)) {
            let (_, row, is_faulty) = run[0];
            let text = html! { (String::from_iter(run.iter().map(|it| it.0))) };
            let text = open.iter().rfold(text, |text, &element| styled(text, element));
            self.enter(row);
            self.html += &html! { @if is_faulty { mark { (text) } } @else { (text) } }.0;
        }
    }

    fn enter(&mut self, row: Option<usize>) {
        if self.row == row {
            return;
        }
        self.html.extend(self.row.map(|_| "</span>"));
        self.row = row;
        let Some(row) = row else { return };
        let label = self.sentences[row].label;
        let name = label.map_or("unjudged", |label| label.name());
        self.html += &format!("<span class=\"sentence\" data-row=\"{row}\" data-label=\"{name}\">");
        if let Some(label) = label.filter(|_| !self.is_shown[row]) {
            let word = &self.words.labels[label as usize];
            self.html += &html! { span.icon role="img" aria-label=(word) { (label.icon()) } }.0;
        }
        self.is_shown[row] = true;
    }
}

fn styled(text: PreEscaped<String>, element: Element) -> Markup {
    match element {
        Element::Strong => html! { strong { (text) } },
        Element::Emphasis => html! { em { (text) } },
        Element::Struck => html! { s { (text) } },
        Element::Code => html! { code { (text) } },
        Element::Link => html! { u { (text) } },
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::Claim;
    use super::*;

    fn shown(answer: &str) -> String {
        let sentences = Vec::from_iter(Claim::all_in(answer).unwrap().iter().map(Claim::unjudged));
        let html = Formatted::new(answer).html(&sentences, &ReportWords::default());
        html.replace("<span class=\"sentence\" data-row=\"", "⟨")
            .replace("\" data-label=\"unjudged\">", " ")
            .replace("</span>", "⟩")
    }

    #[test]
    fn markdown_is_formatted_and_no_style_crosses_a_sentence() {
        assert_eq!(
            shown("# Café\n\n2. It **opens. It** costs 2*3*4 €."),
            "<p class=\"title\">⟨0 Café⟩</p><ol start=\"2\"><li>⟨1 It <strong>opens.</strong>⟩<strong> </strong>⟨2 <strong>It</strong> costs 2*3*4 €.⟩</li></ol>"
        );
    }

    #[test]
    fn nothing_of_an_answer_can_run_or_load() {
        let html = shown(
            "See [this](javascript:alert(1)) ![it](http://a.test/b.png) <img src=x onerror=alert(1)> &lt;b&gt;.\n\n\
             <script>alert(1)</script>\n\n```\"><svg onload=alert(1)>\n</pre><b>\n```",
        );
        let tags = html
            .split('<')
            .skip(1)
            .map(|rest| rest.split('>').next().unwrap().trim_start_matches('/'));
        assert!(tags.into_iter().all(|tag| ["p", "u", "pre"].contains(&tag)), "{html}");
        assert!(html.contains("&lt;script&gt;") && html.contains("<u>this</u>"), "{html}");
    }
}

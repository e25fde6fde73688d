//! An alignment, drawn as lines between the two texts.

use leptos::prelude::*;
use sequitur::{Evidence, Side, Span};

use crate::page::browser::locale::worded;
use crate::protocol::Question;

const CHARACTER: f64 = super::arcs::CHARACTER as f64;
/// A stretch without links that has more characters than this shows only its ends.
const LONGEST_GAP: usize = 24;

/// A text on one line.
#[derive(Default)]
struct Row {
    /// Each piece, the character that it is centred on, and its span if it is linked.
    pieces: Vec<(String, f64, Option<Span>)>,
    length: usize,
}

impl Row {
    fn new(text: &str, side: Side, links: &[Evidence]) -> Self {
        let mut spans: Vec<Span> =
            links.iter().flat_map(|link| link.spans.iter().copied()).collect();
        spans.retain(|span| span.side == side);
        spans.sort();
        spans.dedup();
        let text = Vec::from_iter(text.chars());
        let mut row = Self::default();
        let mut end = 0;
        for span in spans {
            row.push(&shortened(&text[end..span.start]), None);
            row.push(&String::from_iter(&text[span.start..span.end]), Some(span));
            end = span.end;
        }
        row.push(&shortened(&text[end..]), None);
        row
    }

    fn push(&mut self, text: &str, span: Option<Span>) {
        let length = text.trim().chars().count();
        if length > 0 {
            self.pieces.push((
                text.trim().to_owned(),
                self.length as f64 + length as f64 / 2.0,
                span,
            ));
            self.length += length + 1;
        }
    }
}

fn shortened(gap: &[char]) -> String {
    if gap.len() <= LONGEST_GAP {
        return String::from_iter(gap);
    }
    let gap = String::from_iter(gap);
    let mut words = gap.split_whitespace().filter(|word| word.len() < LONGEST_GAP / 2);
    format!("{} … {}", words.next().unwrap_or_default(), words.next_back().unwrap_or_default())
}

#[component]
pub fn Alignment(links: Vec<Evidence>, question: Question) -> impl IntoView {
    let rows = Side::BOTH.map(|side| Row::new(question.text(side), side, &links));
    let width = CHARACTER * rows[0].length.max(rows[1].length) as f64;
    let x = |row: &Row, centre: f64| CHARACTER * (centre - row.length as f64 / 2.0) + width / 2.0;
    let words = |(row, y): (&Row, u32)| {
        let word = |(text, centre, span): &(String, f64, Option<Span>)| {
            view! { <text x=x(row, *centre) y=y class:linked=span.is_some()>{text.clone()}</text> }
        };
        row.pieces.iter().map(word).collect_view()
    };
    let ends = |link: &Evidence| {
        let [from, to] = [0, 1].map(|side| {
            let mut pieces = rows[side].pieces.iter();
            let (text, centre, _) =
                pieces.find(|(.., span)| span.as_ref() == link.spans.get(side))?;
            Some((text.to_lowercase(), x(&rows[side], *centre)))
        });
        from.zip(to)
    };
    let is_loose = |link: &Evidence| ends(link).is_some_and(|(from, to)| from.0 != to.0);
    let line = |link: &Evidence| {
        let ((_, from), (_, to)) = ends(link)?;
        let curve = format!("M{from} 22C{from} 50 {to} 40 {to} 68");
        Some(view! { <path d=curve class:loose=is_loose(link) /> })
    };
    let notes = Vec::from_iter(links.iter().map(|link| worded(&link.message()))).join(" ");
    let loose = links.iter().filter(|link| is_loose(link)).map(|link| worded(&link.message()));
    let loose = Vec::from_iter(loose).join(" ");
    (!links.is_empty()).then(|| {
        view! {
            <li class="alignment">
                <div tabindex="0">
                    <svg width=width height="90" role="img" aria-label=notes>
                        {links.iter().map(line).collect_view()}
                        {rows.iter().zip([15, 83]).map(words).collect_view()}
                    </svg>
                </div>
                <p class="hint">{loose}</p>
            </li>
        }
    })
}

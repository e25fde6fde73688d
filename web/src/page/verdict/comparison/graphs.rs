//! The two graphs, one over the other, with a line between words that match.

use leptos::prelude::*;
use sequitur::{Matching, Relation, Side, Span};

use crate::page::browser::locale::t;
use crate::page::verdict::arcs::{CHARACTER, RISE, levels};
use crate::protocol::Question;

/// In pixels, between the two rows of words.
const GAP: usize = 64;
/// A match below this is drawn as none.
const WEAK: f64 = 0.25;

/// A graph's words in a row, and its relations as arcs between them.
struct Row {
    /// Each with its text and the middle of its place.
    words: Vec<(Span, String, usize)>,
    /// The index of each relation that is drawn, and the level of its arc.
    arcs: Vec<(usize, usize)>,
    width: usize,
    height: usize,
}

impl Row {
    fn new(graph: &[Relation], text: &str) -> Self {
        let mut words = Vec::new();
        let mut width = 0;
        let mut spans = Vec::from_iter(graph.iter().flat_map(|relation| relation.spans.clone()));
        spans.sort();
        spans.dedup();
        for span in spans {
            let own = CHARACTER * ((span.end - span.start).max(10) + 3);
            words.push((
                span,
                text.chars().take(span.end).skip(span.start).collect(),
                width + own / 2,
            ));
            width += own;
        }
        let place = |span: &Span| words.iter().position(|(other, ..)| other == span).unwrap_or(0);
        let drawn = graph.iter().enumerate().filter(|(_, relation)| relation.name != "word");
        let (indices, ends): (Vec<_>, Vec<_>) =
            drawn.map(|(index, it)| (index, ends(it).map(place))).unzip();
        let levels = levels(&ends, words.len());
        let height = RISE * levels.iter().copied().max().unwrap_or(0) + 16;
        Self { arcs: indices.into_iter().zip(levels).collect(), words, width, height }
    }

    fn x(&self, span: &Span) -> usize {
        self.words.iter().find(|(other, ..)| other == span).map_or(0, |&(.., x)| x)
    }
}

fn ends(relation: &Relation) -> [&Span; 2] {
    [&relation.spans[0], &relation.spans[relation.spans.len() - 1]]
}

#[component]
pub fn Graphs(matching: Matching, question: Question) -> impl IntoView {
    let rows =
        Side::BOTH.map(|side| Row::new(&matching.graphs[side as usize], question.text(side)));
    // The tops of the two rows of words, each 22 pixels high.
    let tops = [rows[0].height, rows[0].height + 22 + GAP];

    let graph = |side: Side| {
        let row = &rows[side as usize];
        let top = tops[side as usize];
        let is_upper = side == Side::Premise;
        let arc = |&(index, level): &(usize, usize)| {
            let relation = &matching.graphs[side as usize][index];
            let [from, to] = ends(relation).map(|span| row.x(span));
            let [from, to] = if from == to {
                [from - 14, to + 14]
            } else if from < to {
                [from + 6, to]
            } else {
                [from - 6, to]
            };
            let (base, far, label, head) = match is_upper {
                true => (top, top - RISE * level, top - RISE * level - 3, "m-3 -6l3 6l3 -6"),
                false => {
                    (top + 22, top + 22 + RISE * level, top + 34 + RISE * level, "m-3 6l3 -6l3 6")
                }
            };
            let likeness = matching.best(side, index).map_or(0.0, |(_, likeness)| likeness);
            view! {
                <path class:unmatched={likeness < WEAK} d=format!("M{from} {base}V{far}H{to}V{base}{head}") />
                <text x=from.midpoint(to) y=label>{format!("{} {likeness:.2}", relation.name)}</text>
            }
        };
        let word = |(_, text, x): &(Span, String, usize)| view! { <text class="linked" x=*x y=top + 16>{text.clone()}</text> };
        view! { {row.arcs.iter().map(arc).collect_view()} {row.words.iter().map(word).collect_view()} }
    };
    let link = |(index, word): (usize, &Relation)| {
        let best = matching.best(Side::Premise, index);
        let (other, likeness) = best.filter(|best| word.name == "word" && best.1 >= WEAK)?;
        let [from, to] =
            [rows[0].x(&word.spans[0]), rows[1].x(&matching.graphs[1][other].spans[0])];
        let d = format!("M{from} {}L{to} {}", tops[0] + 22, tops[1]);
        Some(view! { <path class="link" d=d opacity=format!("{likeness:.2}") /> })
    };
    view! {
        <div id="graphs" class="arcs" tabindex="0" role="group" aria-label=t("graphs")>
            <svg width=rows[0].width.max(rows[1].width) height=tops[1] + 22 + rows[1].height aria-hidden="true">
                {Side::BOTH.map(graph)}
                {matching.graphs[0].iter().enumerate().filter_map(link).collect_view()}
            </svg>
        </div>
    }
}

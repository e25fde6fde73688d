//! A dependency parse, drawn as an arrow from each head to its dependent.

use leptos::prelude::*;
use sequitur::language::WordDescription;

/// In pixels: the width of a character of the drawing's monospaced type, and the rise of an arc
/// over the highest one under it.
pub const CHARACTER: usize = 8;
pub const RISE: usize = 20;

/// How high each arc between two of a row's words goes, so that it clears the shorter ones under it.
/// One from a word to itself takes the gaps on both sides.
pub fn levels(ends: &[[usize; 2]], words: usize) -> Vec<usize> {
    let mut order = Vec::from_iter(0..ends.len());
    order.sort_by_key(|&arc| ends[arc][0].abs_diff(ends[arc][1]));
    // The level of the highest arc so far over the gap after each word.
    let mut over = vec![0; words];
    let mut levels = vec![0; ends.len()];
    for arc in order {
        let [a, b] = ends[arc];
        let gaps = &mut over[if a == b { a.saturating_sub(1)..a + 1 } else { a.min(b)..a.max(b) }];
        levels[arc] = 1 + gaps.iter().copied().max().unwrap_or(0);
        gaps.fill(levels[arc]);
    }
    levels
}

#[component]
pub fn Arcs(words: Vec<WordDescription>, label: String) -> impl IntoView {
    let mut centres = Vec::new();
    let mut width = 0;
    for word in &words {
        let longest = word.text.chars().count().max(word.entity.as_ref().map_or(0, String::len));
        let own = CHARACTER * (longest.max(5) + 2);
        centres.push(width + own / 2);
        width += own;
    }
    let mut arcs: Vec<(usize, &WordDescription)> = words.iter().enumerate().collect();
    arcs.retain(|(index, word)| word.head != *index && word.relation != "punct");
    let ends = Vec::from_iter(arcs.iter().map(|&(index, word)| [index, word.head]));
    let levels = levels(&ends, words.len());
    let base = RISE * levels.iter().copied().max().unwrap_or(0) + 16;

    let arc = |(&(index, word), level): (&(usize, &WordDescription), &usize)| {
        let from = if word.head < index { centres[word.head] + 6 } else { centres[word.head] - 6 };
        let to = centres[index];
        let top = base - RISE * level;
        view! {
            <path d=format!("M{from} {base}V{top}H{to}V{base}m-3 -6l3 6l3 -6") />
            <text x=from.midpoint(to) y=top - 3>{word.relation.clone()}</text>
        }
    };
    let word = |(word, &x): (&WordDescription, &usize)| {
        view! {
            <text class="linked" x=x y=base + 16>{word.text.clone()}</text>
            <text x=x y=base + 32>{word.tag.clone()}</text>
            <text class="entity" x=x y=base + 46>{word.entity.clone()}</text>
        }
    };
    view! {
        <div class="arcs" tabindex="0" role="group" aria-label=label>
            <svg width=width height=base + 52 aria-hidden="true">
                {arcs.iter().zip(&levels).map(arc).collect_view()}
                {words.iter().zip(&centres).map(word).collect_view()}
            </svg>
        </div>
    }
}

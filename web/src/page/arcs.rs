//! A dependency parse, drawn as an arrow from each head to its dependent.

use leptos::prelude::*;
use sequitur::unstable::WordReading;

/// In pixels: the width of a character of the drawing's monospaced type, and the rise of an arc
/// over the highest one under it.
const CHARACTER: usize = 8;
const RISE: usize = 20;

#[component]
pub fn Arcs(words: Vec<WordReading>, label: String) -> impl IntoView {
    let (mut centres, mut width) = (Vec::new(), 0);
    for word in &words {
        let longest = word.text.chars().count().max(word.entity.as_ref().map_or(0, String::len));
        let own = CHARACTER * (longest.max(5) + 2);
        centres.push(width + own / 2);
        width += own;
    }
    let mut arcs: Vec<(usize, &WordReading)> = words.iter().enumerate().collect();
    arcs.retain(|(index, word)| word.head != *index && word.relation != "punct");
    arcs.sort_by_key(|(index, word)| word.head.abs_diff(*index));
    // The level of the highest arc so far over the gap after each word.
    let mut over = vec![0; words.len()];
    let mut level = |&(index, word): &(usize, &WordReading)| {
        let gaps = &mut over[index.min(word.head)..index.max(word.head)];
        let level = 1 + gaps.iter().copied().max().unwrap_or(0);
        gaps.fill(level);
        level
    };
    let levels: Vec<usize> = arcs.iter().map(&mut level).collect();
    let base = RISE * levels.iter().copied().max().unwrap_or(0) + 16;

    let arc = |(&(index, word), level): (&(usize, &WordReading), &usize)| {
        let from = if word.head < index { centres[word.head] + 6 } else { centres[word.head] - 6 };
        let (to, top) = (centres[index], base - RISE * level);
        view! {
            <path d=format!("M{from} {base}V{top}H{to}V{base}m-3 -6l3 6l3 -6") />
            <text x=from.midpoint(to) y=top - 3>{word.relation.clone()}</text>
        }
    };
    let word = |(word, &x): (&WordReading, &usize)| {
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

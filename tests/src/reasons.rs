//! Whether a reason quotes the words that matter, and no needless ones.

use std::fs;
use std::ops::Range;

use rayon::prelude::*;
use sequitur::uses::explain::effect;
use sequitur::{Model, Pair, Side, Span};

use crate::fixture;

/// A reason may quote these, or leave them out.
const OPTIONAL: &str = "a an the some my your his her its our their of in on at to for from by with than and but \
    i you he she it we they me him us them there am is are was were be been has have had do does did will can may got \
    o os as um uma de do da dos das em no na ao para por com e é está foi";

/// Of the pairs of a fixture that a `model` labels rightly, the share whose reason has every word that it must,
/// and none outside the longest phrases that would do.
pub fn apt_reasons(model: &Model, file: &str) -> f64 {
    let rows = fs::read_to_string(fixture(file)).unwrap();
    let rows = Vec::from_iter(rows.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))));
    let is_apt = |row: &Vec<&str>| {
        let pair = Pair::new(row[0], row[1]).unwrap();
        let verdict = Some(model.classify(&pair).unwrap())
            .filter(|it| it.label.as_ref().is_some_and(|it| it.name() == row[2]))?;
        let found = pollster::block_on(effect(&pair, &verdict, async |rest| model.classify(rest)));
        let marks = found.unwrap().pop().map_or(Vec::new(), |quotes| quotes.spans);
        // Where the hypothesis only drops words, there are none that must be quoted.
        let is_free = row[3].is_empty() && row[4].is_empty();
        Some(is_free || Side::BOTH.into_iter().all(|side| is_apt_in(side, row, &marks)))
    };
    let outcomes: Vec<bool> = rows.par_iter().filter_map(is_apt).collect();
    outcomes.iter().filter(|&&is_apt| is_apt).count() as f64 / outcomes.len() as f64
}

fn is_apt_in(side: Side, row: &[&str], marks: &[Span]) -> bool {
    let [text, needed, allowed] = [0, 3, 5].map(|column| row[column + side as usize]);
    let phrase = text.find(allowed).unwrap();
    let start = phrase + allowed.find(needed).unwrap();
    let meets = |one: &Range<usize>, other: Range<usize>| {
        one.start < other.end && other.start < one.end && !other.is_empty()
    };
    let byte = |at: usize| text.char_indices().nth(at).map_or(text.len(), |(byte, _)| byte);
    let mut at = 0;
    text.split(' ').all(|word| {
        let place = at..at + word.len();
        at = place.end + 1;
        let bare = word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase();
        let is_marked =
            marks.iter().any(|it| it.side == side && meets(&place, byte(it.start)..byte(it.end)));
        match is_marked {
            _ if OPTIONAL.split(' ').any(|optional| optional == bare) => true,
            true => meets(&place, phrase..phrase + allowed.len()),
            false => !meets(&place, start..start + needed.len()),
        }
    })
}

//! What a model reads of a premise that is too long to read at once.
//!
//! The premise is cut into sentences. The few that are closest to the hypothesis in their words
//! are each read alone, after the sentence before, and before the sentence after. To read every
//! sentence would take a minute in a browser, and among hundreds of verdicts on unrelated
//! sentences some are bound to be wrong.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::encoder::backends::weights::Embeddings;
use crate::encoder::prompt::Prompt;
use crate::encoder::tokenizer::{Encoding, Token, Tokenizer};
use crate::language::folded;
use crate::lexicon::is_stop_word;
use crate::types::{Result, Side, Span};

/// The sentences that are read with their neighbours.
pub const CLOSEST: usize = 6;

pub struct Plan {
    pub prompt: Prompt,
    /// The closest first. A pair that the model can read whole has one.
    pub windows: Vec<Window>,
    /// How many sentences the premise was cut into; 0 if it is read whole.
    pub sentences: usize,
    /// How many of those are in no window.
    pub unread: usize,
}

pub struct Window {
    pub encoding: Encoding,
    /// Its part of the premise.
    pub passage: Span,
    /// That of the sentence which it was chosen for, by [`closeness`].
    pub closeness: f32,
}

impl Plan {
    /// One window, which has as much of the pair as fits.
    pub fn whole(prompt: Prompt, tokenizer: &Tokenizer) -> Result<Self> {
        Ok(Self::of_one(tokenizer.encode(&prompt.pair)?, prompt))
    }

    fn of_one(encoding: Encoding, prompt: Prompt) -> Self {
        let end = prompt.pair.text(Side::Premise).chars().count();
        let passage = Span { side: Side::Premise, start: 0, end };
        Self {
            prompt,
            windows: vec![Window { encoding, passage, closeness: 1.0 }],
            sentences: 0,
            unread: 0,
        }
    }

    /// That window if the premise fits in it, and otherwise the premise's closest passages.
    pub fn new(prompt: Prompt, tokenizer: &Tokenizer, embeddings: &Embeddings) -> Result<Self> {
        if prompt.pair.is_single() {
            return Self::whole(prompt, tokenizer);
        }
        let texts = Side::BOTH.map(|side| Vec::from_iter(prompt.pair.text(side).chars()));
        let tokens = |side: Side, range: Range<usize>| {
            tokenizer.tokens(
                &String::from_iter(&texts[side as usize][range.clone()]),
                side,
                range.start,
            )
        };
        let premise = tokens(Side::Premise, 0..texts[0].len())?;
        let hypothesis = tokens(Side::Hypothesis, 0..texts[1].len())?;
        let room = tokenizer.room_beside(&hypothesis);
        if premise.len() <= room {
            return Ok(Self::of_one(tokenizer.join([&premise, &hypothesis]), prompt));
        }

        // Two neighbours must fit together, with a little to spare for tokenizing them afresh.
        let sentences = sentences(&texts[0], &premise, (room / 2).saturating_sub(2).max(1));
        let claim = content(&texts[1], &hypothesis);
        let mut ranked = Vec::from_iter(
            closeness(&claim, sentences.iter().map(|s| content(&texts[0], s)), embeddings)
                .into_iter()
                .enumerate(),
        );
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));

        let mut windows = Vec::new();
        let mut seen = HashSet::new();
        for &(at, closeness) in ranked.iter().take(CLOSEST) {
            for (first, last) in
                [(at, at), (at.saturating_sub(1), at), (at, (at + 1).min(sentences.len() - 1))]
            {
                if seen.insert((first, last)) {
                    let start = sentences[first][0].1.start;
                    let end = sentences[last][sentences[last].len() - 1].1.end;
                    let passage = trimmed(&texts[0], start..end.max(start));
                    let encoding = tokenizer
                        .join([&tokens(Side::Premise, passage.start..passage.end)?, &hypothesis]);
                    windows.push(Window { encoding, passage, closeness });
                }
            }
        }
        let read = HashSet::<usize>::from_iter(seen.into_iter().flat_map(<[usize; 2]>::from));
        Ok(Self {
            sentences: sentences.len(),
            unread: sentences.len() - read.len(),
            prompt,
            windows,
        })
    }
}

/// A text's tokens by sentence. One of more than `longest` is cut into even parts.
fn sentences<'a>(text: &[char], mut tokens: &'a [Token], longest: usize) -> Vec<&'a [Token]> {
    // A lone line break is where a paragraph was wrapped, and ends nothing.
    let is_wrap = |at: usize| {
        let breaks =
            text[at.saturating_sub(2)..text.len().min(at + 3)].iter().filter(|&&c| c == '\n');
        matches!(text[at], '\r' | '\n') && breaks.count() == 1
    };
    let unwrapped: String =
        (0..text.len()).map(|at| if is_wrap(at) { ' ' } else { text[at] }).collect();
    let mut sentences = Vec::new();
    let mut end = 0;
    for sentence in unwrapped.split_sentence_bounds() {
        end += sentence.chars().count();
        // A full stop after "Dr" or an initial ends nothing either.
        let last_word = sentence.split_whitespace().next_back().unwrap_or("");
        let is_abbreviation = last_word.len() <= 4
            && last_word.starts_with(char::is_uppercase)
            && last_word.ends_with('.');
        if end == text.len() || !(is_abbreviation || last_word.is_empty()) {
            let own;
            (own, tokens) =
                tokens.split_at(tokens.iter().take_while(|(_, span)| span.end <= end).count());
            sentences
                .extend(own.chunks(own.len().div_ceil(own.len().div_ceil(longest).max(1)).max(1)));
        }
    }
    sentences
}

fn trimmed(text: &[char], range: Range<usize>) -> Span {
    let start = range.start + text[range.clone()].iter().take_while(|c| c.is_whitespace()).count();
    let end =
        range.end - text[start..range.end].iter().rev().take_while(|c| c.is_whitespace()).count();
    Span { side: Side::Premise, start, end }
}

/// The ids of the tokens that are neither punctuation nor stop words; of all, if none is left.
fn content(text: &[char], tokens: &[Token]) -> Vec<u32> {
    let is_content = |(_, span): &&Token| {
        let word = folded(String::from_iter(&text[span.start..span.end]).trim());
        word.contains(char::is_alphanumeric) && !is_stop_word(&word)
    };
    let ids: Vec<_> = tokens.iter().filter(is_content).map(|&(id, _)| id).collect();
    if ids.is_empty() { tokens.iter().map(|&(id, _)| id).collect() } else { ids }
}

/// For each sentence, how well it has the claim's words or words like them: the mean, over the
/// claim's tokens, of the highest cosine with any of the sentence's. It is 1 if it has them all.
fn closeness(
    claim: &[u32],
    sentences: impl Iterator<Item = Vec<u32>>,
    embeddings: &Embeddings,
) -> Vec<f32> {
    const MOST_TOKENS: usize = 128;
    let claim: Vec<_> =
        claim.iter().take(MOST_TOKENS).map(|&id| embeddings.direction(id)).collect();
    let mut cosines = HashMap::<u32, Vec<f32>>::new();
    let of_sentence = |ids: Vec<u32>| {
        let mut best = vec![-1.0_f32; claim.len()];
        for id in ids {
            let cosines = cosines.entry(id).or_insert_with(|| {
                let word = embeddings.direction(id);
                claim
                    .iter()
                    .map(|claimed| claimed.iter().zip(&word).map(|(a, b)| a * b).sum())
                    .collect()
            });
            best.iter_mut().zip(cosines).for_each(|(best, cosine)| *best = best.max(*cosine));
        }
        best.iter().sum::<f32>() / claim.len().max(1) as f32
    };
    sentences.map(of_sentence).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::words;

    fn cut(text: &str, longest: usize) -> Vec<usize> {
        let tokens: Vec<_> =
            words(text, Side::Premise).into_iter().map(|word| (0, word.span)).collect();
        sentences(&Vec::from_iter(text.chars()), &tokens, longest)
            .iter()
            .map(|tokens| tokens.len())
            .collect()
    }

    #[test]
    fn a_wrapped_line_or_a_title_ends_no_sentence() {
        assert_eq!(cut("A heading\n\nDr. Lima came\nhome. She slept.", 9), [2, 4, 2]);
    }

    #[test]
    fn a_long_sentence_is_cut_evenly() {
        assert_eq!(cut(&"word ".repeat(11), 5), [4, 4, 3]);
    }
}

//! A pair as RoBERTa reads it: `<s> premise </s></s> hypothesis </s>`.

use crate::{Error, Pair, Result, Side, Span};

const SPECIAL_TOKENS: usize = 4;

/// A checkpoint's tokenizer, with its limit on a pair's length.
#[derive(Clone)]
pub struct Tokenizer {
    json: Vec<u8>,
    pieces: tokenizers::Tokenizer,
    opening: u32,
    separator: u32,
    max_tokens: usize,
}

/// A token's id, and where it came from.
pub type Token = (u32, Span);

/// A tokenized pair.
#[derive(Debug, Clone, Default)]
pub struct Encoding {
    /// The tokens that the model reads.
    pub ids: Vec<u32>,
    /// Where each came from; `None` for the special tokens.
    pub spans: Vec<Option<Span>>,
    /// The end of each text that did not fit.
    pub cut: Vec<Span>,
    /// How many tokens the whole pair has.
    pub full_length: usize,
}

impl Tokenizer {
    pub(super) const FILE: &str = "tokenizer.json";
    /// The longest pair that the WebGPU attention kernel has room for.
    const TOKEN_CEILING: usize = 512;

    pub(super) fn new(json: Vec<u8>, max_tokens: usize) -> Result<Self> {
        if !(SPECIAL_TOKENS + 2..=Self::TOKEN_CEILING).contains(&max_tokens) {
            return Err(Error::UnsupportedModel(format!("it reads {max_tokens} tokens at a time")));
        }
        let damaged = |cause| Error::damaged(Self::FILE, cause);
        let mut pieces = tokenizers::Tokenizer::from_bytes(&json).map_err(damaged)?;
        pieces.with_padding(None).with_truncation(None).map_err(damaged)?;
        // A "</s>" that a user types is four characters of their text, not a separator.
        pieces.set_encode_special_tokens(true);
        let id = |token: &str| {
            let absent = || Error::UnsupportedModel(format!("its tokenizer has no {token}"));
            pieces.token_to_id(token).ok_or_else(absent)
        };
        Ok(Self { opening: id("<s>")?, separator: id("</s>")?, json, pieces, max_tokens })
    }

    pub(super) fn json(&self) -> &[u8] {
        &self.json
    }

    pub(super) fn highest_id(&self) -> u32 {
        self.pieces.get_vocab(true).into_values().max().unwrap_or(0)
    }

    pub(super) fn max_tokens(&self) -> usize {
        self.max_tokens
    }

    /// Tokenizes the trimmed texts. A pair over the limit loses the end of its longer text first.
    pub fn encode(&self, pair: &Pair) -> Result<Encoding> {
        let [premise, hypothesis] = Side::BOTH.map(|side| self.tokens(pair.text(side), side, 0));
        Ok(self.join([&premise?, &hypothesis?]))
    }

    /// The tokens that are left for a premise, beside a hypothesis that gets at most half.
    pub(super) fn room_beside(&self, hypothesis: &[Token]) -> usize {
        share([self.max_tokens, hypothesis.len()], self.max_tokens - SPECIAL_TOKENS)[0]
    }

    pub(super) fn join(&self, texts: [&[Token]; 2]) -> Encoding {
        let lengths = [texts[0].len(), texts[1].len()];
        let kept = share(lengths, self.max_tokens - SPECIAL_TOKENS);

        let full_length = lengths[0] + lengths[1] + SPECIAL_TOKENS;
        let mut encoding = Encoding { full_length, ..Encoding::default() };
        for ((tokens, kept), first) in texts.iter().zip(kept).zip([self.opening, self.separator]) {
            let (read, unread) = tokens.split_at(kept);
            encoding.push(first, None);
            read.iter().for_each(|&(id, span)| encoding.push(id, Some(span)));
            encoding.push(self.separator, None);
            if let (Some((_, from)), Some((_, to))) = (unread.first(), unread.last()) {
                encoding.cut.push(Span { end: to.end, ..*from });
            }
        }
        encoding
    }

    /// The tokens of a text that starts `offset` code points into its side of the pair.
    pub(super) fn tokens(&self, text: &str, side: Side, offset: usize) -> Result<Vec<Token>> {
        let indent = offset + text.chars().take_while(|c| c.is_whitespace()).count();
        let encoded = self.pieces.encode_char_offsets(text.trim(), false);
        let encoded = encoded.map_err(|cause| Error::damaged(Self::FILE, cause))?;
        let span = |&(start, end): &(usize, usize)| Span {
            side,
            start: indent + start,
            end: indent + end,
        };
        Ok(encoded.get_ids().iter().copied().zip(encoded.get_offsets().iter().map(span)).collect())
    }
}

impl Encoding {
    fn push(&mut self, id: u32, span: Option<Span>) {
        self.ids.push(id);
        self.spans.push(span);
    }
}

/// Shares `budget` tokens between two texts, as `longest_first` in `transformers` does. That
/// library's own truncation is not used because it also builds every pairing of the overflow.
fn share([first, second]: [usize; 2], budget: usize) -> [usize; 2] {
    if first + second <= budget {
        return [first, second];
    }
    let shorter = first.min(second).min(budget / 2);
    if first <= second { [shorter, budget - shorter] } else { [budget - shorter, shorter] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longer_text_is_cut_first() {
        assert_eq!(share([7, 2], 9), [7, 2]);
        assert_eq!(share([20, 2], 9), [7, 2]);
        assert_eq!(share([2, 20], 9), [2, 7]);
        assert_eq!(share([30, 20], 9), [5, 4]);
        assert_eq!(share([20, 20], 9), [4, 5]);
    }
}

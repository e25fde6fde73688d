//! A pair as a model reads it, such as `<s> premise </s></s> hypothesis </s>`.

use std::ops::Range;

use sequitur_types::{Error, Pair, Result, Side, Span};
use tokenizers::EncodeInput;

use super::typography::Plain;

/// So many of a text's letters show its script.
const SAMPLE_LETTERS: usize = 200;

/// A checkpoint's tokenizer, with its limit on a pair's length.
#[derive(Clone)]
pub struct Tokenizer {
    json: Vec<u8>,
    pieces: tokenizers::Tokenizer,
    single: Template,
    pair: Template,
    max_tokens: usize,
    /// How many the model has.
    words: usize,
}

/// Where the texts go among the special tokens, each with its token type.
type Template = Vec<(Slot, u32)>;

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Special(u32),
    Text(Side),
}

/// A token's id, and where it came from.
pub type Token = (u32, Span);

/// A tokenized pair.
#[derive(Debug, Clone, Default)]
pub struct Encoding {
    /// The tokens that the model reads.
    pub ids: Vec<u32>,
    /// Each one's token type. A model with one type only reads none.
    pub types: Vec<u32>,
    /// Where each came from; `None` for the special tokens.
    pub spans: Vec<Option<Span>>,
    /// The end of each text that did not fit.
    pub cut: Vec<Span>,
    /// How many tokens the whole pair has.
    pub full_length: usize,
}

impl Tokenizer {
    pub(crate) const FILE: &str = "tokenizer.json";
    /// The longest pair that the WebGPU attention kernel has room for.
    pub(crate) const TOKEN_CEILING: usize = 512;

    pub(crate) fn new(json: Vec<u8>, max_tokens: usize) -> Result<Self> {
        let damaged = |cause: tokenizers::Error| Error::damaged(Self::FILE, cause.to_string());
        let mut pieces = parse(&json).map_err(damaged)?;
        pieces.with_padding(None).with_truncation(None).map_err(damaged)?;
        // A "</s>" that a user types is four characters of their text, not a separator.
        pieces.set_encode_special_tokens(true);
        let single = template(&pieces, "a".into(), &[Side::Hypothesis])?;
        let pair = template(&pieces, ("a", "a").into(), &Side::BOTH)?;
        let mut tokenizer = Self { json, pieces, single, pair, max_tokens, words: usize::MAX };
        tokenizer.limit_to(max_tokens).map(|()| tokenizer)
    }

    pub(crate) fn limit_to(&mut self, max_tokens: usize) -> Result<()> {
        let least = self.pair.len().max(self.single.len());
        if !(least..=Self::TOKEN_CEILING).contains(&max_tokens) {
            return Err(Error::UnsupportedModel(
                format!("it reads {max_tokens} tokens at a time").into(),
            ));
        }
        self.max_tokens = max_tokens;
        Ok(())
    }

    pub(crate) fn token(&self, id: u32) -> Option<String> {
        self.pieces.id_to_token(id)
    }

    /// What gives a token's text, and whether it opens a word. Each kind of tokenizer marks that in its
    /// own way, but all put a space before such a token when it follows another.
    pub fn spelling(&self) -> impl Fn(u32) -> Option<(String, bool)> {
        let other = self.pieces.encode("a", false).ok().and_then(|encoding| {
            let id = *encoding.get_ids().first()?;
            Some((id, self.pieces.decode(&[id], true).ok()?))
        });
        move |id| {
            let (first, alone) = other.as_ref()?;
            let both = self.pieces.decode(&[*first, id], true).ok()?;
            let text = both.strip_prefix(alone)?;
            let word = text.trim_start();
            (!word.is_empty()).then(|| (word.to_owned(), word.len() < text.len()))
        }
    }

    /// Drops the indentation of its file, which is up to half of that. JSON has no line break inside a text.
    pub(crate) fn compact(&mut self) {
        let lines = self.json.split(|&byte| byte == b'\n');
        self.json = lines.flat_map(<[u8]>::trim_ascii).copied().collect();
    }

    pub(crate) fn json(&self) -> &[u8] {
        &self.json
    }

    /// Makes sure that it never gives an id past a model's `words`. To look at every id now would slow
    /// each start, so one that is out of the usual order is found only when a text has it.
    pub(crate) fn confine_to(&mut self, words: usize, positions: usize) -> Result<()> {
        self.words = words;
        let is_past =
            |(slot, _): &(Slot, u32)| matches!(*slot, Slot::Special(id) if id as usize >= words);
        let is_larger = self.single.iter().chain(&self.pair).any(is_past)
            || self.pieces.get_vocab_size(false) > words
            || self.max_tokens > positions;
        if is_larger { Err(of_larger_model()) } else { Ok(()) }
    }

    /// The most tokens that it gives for a pair, the special ones included.
    pub fn max_tokens(&self) -> usize {
        self.max_tokens
    }

    /// Tokenizes the trimmed texts. A pair over the limit loses the end of its longer text first.
    pub fn encode(&self, pair: &Pair) -> Result<Encoding> {
        let [premise, hypothesis] = Side::BOTH.map(|side| self.tokens(pair.text(side), side));
        let template = if pair.is_single() { &self.single } else { &self.pair };
        Ok(self.fill(template, [&premise?, &hypothesis?]))
    }

    /// Whether it has tokens for most of a text's letters. One of a few languages has none for other scripts.
    pub fn can_spell(&self, text: &str) -> bool {
        let unknown = ["[UNK]", "<unk>"].into_iter().find_map(|it| self.pieces.token_to_id(it));
        let letters = || text.chars().filter(|letter| letter.is_alphabetic()).take(SAMPLE_LETTERS);
        let is_lacking = |letter: &char| {
            let tokens = || self.tokens(&letter.to_string(), Side::Premise).unwrap_or_default();
            !letter.is_ascii() && tokens().iter().any(|&(id, _)| Some(id) == unknown)
        };
        2 * letters().filter(is_lacking).count() <= letters().count()
    }

    /// The tokens that a pair's two texts may have together.
    pub(crate) fn room(&self) -> usize {
        self.max_tokens - specials(&self.pair)
    }

    fn fill(&self, template: &Template, texts: [&[Token]; 2]) -> Encoding {
        let lengths = texts.map(<[Token]>::len);
        let specials = specials(template);
        let kept = share(lengths, self.max_tokens - specials);

        let full_length = lengths[0] + lengths[1] + specials;
        let mut encoding = Encoding { full_length, ..Encoding::default() };
        for &(slot, kind) in template {
            match slot {
                Slot::Special(id) => encoding.push(id, kind, None),
                Slot::Text(side) => {
                    let (read, unread) = texts[side as usize].split_at(kept[side as usize]);
                    read.iter().for_each(|&(id, span)| encoding.push(id, kind, Some(span)));
                    if let (Some((_, from)), Some((_, to))) = (unread.first(), unread.last()) {
                        encoding.cut.push(Span { end: to.end, ..*from });
                    }
                }
            }
        }
        encoding
    }

    pub(crate) fn tokens(&self, text: &str, side: Side) -> Result<Vec<Token>> {
        let plain = Plain::of(text);
        let text = plain.as_ref().map_or(text, |plain| &plain.text);
        let indent = text.chars().take_while(|c| c.is_whitespace()).count();
        let encoded = self.pieces.encode_char_offsets(EncodeInput::from(text.trim()), false);
        let encoded = encoded.map_err(|cause| Error::damaged(Self::FILE, cause.to_string()))?;
        if encoded.get_ids().iter().any(|&id| id as usize >= self.words) {
            return Err(of_larger_model());
        }
        let span = |&(start, end): &(usize, usize)| {
            let own = indent + start..indent + end;
            let Range { start, end } =
                plain.as_ref().map_or(own.clone(), |plain| plain.origin(own));
            Span { side, start, end }
        };
        let tokens = encoded.get_ids().iter().copied().zip(encoded.get_offsets().iter().map(span));
        let mut spelt = Vec::new();
        for (id, span) in tokens {
            match self.pair.iter().any(|(slot, _)| *slot == Slot::Special(id)) {
                true => spelt.extend(self.letters(id).into_iter().map(|letter| (letter, span))),
                false => spelt.push((id, span)),
            }
        }
        Ok(spelt)
    }

    /// A special token, spelt out. A Unigram vocabulary has those as ordinary pieces too, and so
    /// finds a separator in a text that only names one.
    fn letters(&self, id: u32) -> Vec<u32> {
        let text = self.token(id).unwrap_or_default();
        text.chars().filter_map(|letter| self.pieces.token_to_id(&letter.to_string())).collect()
    }
}

impl Encoding {
    fn push(&mut self, id: u32, kind: u32, span: Option<Span>) {
        self.ids.push(id);
        self.types.push(kind);
        self.spans.push(span);
    }
}

fn of_larger_model() -> Error {
    Error::damaged(Tokenizer::FILE, "it belongs to a larger model")
}

fn parse(json: &[u8]) -> tokenizers::Result<tokenizers::Tokenizer> {
    // The crate's reader for any kind of model copies the vocabulary three times to find its kind.
    // That would be most of a start, so RoBERTa's is asked for by name, where the code's size is free.
    #[cfg(not(target_arch = "wasm32"))]
    {
        use tokenizers::models::bpe::BPE;
        use tokenizers::{
            DecoderWrapper as D, NormalizerWrapper as N, PostProcessorWrapper as Post,
            PreTokenizerWrapper as Pre, TokenizerImpl,
        };
        if let Ok(tokenizer) = TokenizerImpl::<BPE, N, Pre, Post, D>::from_bytes(json) {
            return Ok(tokenizer.into());
        }
    }
    str::from_utf8(json)?.parse()
}

/// Learns from a `sample` how the tokenizer lays out the texts on `sides`.
fn template(
    pieces: &tokenizers::Tokenizer,
    sample: EncodeInput<'_>,
    sides: &[Side],
) -> Result<Template> {
    let sample = pieces
        .encode_char_offsets(sample, true)
        .map_err(|e| Error::damaged(Tokenizer::FILE, e.to_string()))?;
    let slot = |(&id, text): (&u32, Option<usize>)| match text.and_then(|text| sides.get(text)) {
        Some(&side) => Slot::Text(side),
        None => Slot::Special(id),
    };
    let slots = sample.get_ids().iter().zip(sample.get_sequence_ids()).map(slot);
    let mut template: Template = slots.zip(sample.get_type_ids().iter().copied()).collect();
    template.dedup_by(|a, b| a == b && matches!(a.0, Slot::Text(_)));
    // The head reads the first token.
    if !matches!(template.first(), Some((Slot::Special(_), _)))
        || template.len() != specials(&template) + sides.len()
    {
        let cause = "its tokenizer does not open a text with a special token";
        return Err(Error::UnsupportedModel(cause.into()));
    }
    Ok(template)
}

fn specials(template: &Template) -> usize {
    template.iter().filter(|(slot, _)| matches!(slot, Slot::Special(_))).count()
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

//! What can be said of a neural verdict from one forward pass.

use sequitur_language::words;
use sequitur_tensor::Matrix;
use sequitur_types::{Evidence, EvidenceKind, Pair, Side, Span, message};

use crate::tokenizer::Encoding;

/// The words of each text that are marked as attended to: a third of them, up to this many.
const MOST_WORDS: usize = 3;

/// The text that the model did not read, if any.
pub fn truncation(encoding: &Encoding) -> Option<Evidence> {
    let sides = match encoding.cut[..] {
        [] => return None,
        [only] => message!("end-of-side", "the {side}", side = only.side),
        _ => message!("end-of-both", "both texts"),
    };
    let note = message!(
        "truncated",
        "Truncated: the model read {read} of the pair's {all} tokens, and not the end of {sides}. \
         Shorten the pair to have all of it judged.",
        read = encoding.ids.len(),
        all = encoding.full_length,
        sides
    );
    Some(Evidence::new(EvidenceKind::Truncation, note, encoding.cut.iter().copied()))
}

/// The words that draw most of `attention`, `[heads, tokens]`, summed over heads and word pieces.
pub fn attention(pair: &Pair, encoding: &Encoding, attention: &Matrix) -> Evidence {
    let drawn =
        |index: usize| attention.values[index..].iter().step_by(attention.columns).sum::<f32>();
    let mut spans: Vec<Span> = Vec::new();
    for side in Side::BOTH {
        let mut words: Vec<(Span, f32)> =
            words(pair.text(side), side).iter().map(|word| (word.span, 0.0)).collect();
        for (index, piece) in encoding.spans.iter().enumerate() {
            let Some(piece) = piece.filter(|piece| piece.side == side) else { continue };
            let word = words.partition_point(|(word, _)| word.end < piece.end);
            // Full stops collect attention that the model has no other use for.
            if let Some((_, weight)) = words.get_mut(word)
                && piece.text(pair).contains(char::is_alphanumeric)
            {
                *weight += drawn(index);
            }
        }
        let count = words.len().div_ceil(3).min(MOST_WORDS);
        words.retain(|&(_, weight)| weight > 0.0);
        words.sort_by(|a, b| b.1.total_cmp(&a.1));
        spans.extend(words.iter().take(count).map(|&(word, _)| word));
    }
    spans.sort();
    let note = message!(
        "attention",
        "Its last layer attended most to these words. \
                That shows where it looked, not what it made of them."
    );
    Evidence::new(EvidenceKind::Attention, note, spans)
}

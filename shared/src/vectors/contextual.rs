//! Contextual vectors: what an encoder's last layer makes of each word, in its own text.

use sequitur_encoder::Pretrained;
use sequitur_language::Parse;
use sequitur_types::{Pair, Result, Span};

use super::Vectors;

/// A word's vector is the sum of its pieces' states. One past the encoder's length is unknown.
pub fn contextual_vectors(name: &str, encoder: Pretrained) -> Result<Vectors> {
    let states = encoder.headless()?.into_states();
    let embed = move |text: &str, parse: &Parse| {
        let (spans, states) = states(&Pair::single(text, usize::MAX)?)?;
        let vector = |word: Span| {
            let mut sum = vec![0.0; states.columns];
            for (piece, state) in spans.iter().zip(states.values.chunks(states.columns)) {
                if piece.is_some_and(|piece| piece.start < word.end && word.start < piece.end) {
                    sum.iter_mut().zip(state).for_each(|(sum, x)| *sum += x);
                }
            }
            sum
        };
        Ok(parse.tokens.iter().map(|token| vector(token.span)).collect())
    };
    Ok(Vectors { name: format!("{name}, contextual"), embed: Box::new(embed) })
}

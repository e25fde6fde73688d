//! From labelled pairs to the tensors of a step.

use anyhow::Result;
use burn::tensor::{Device, Tensor, TensorData};
use sequitur::unstable::{Checkpoint, names};
use sequitur::{Label, Pair};

use crate::judging::report_truncation;

/// Added to a score to rule it out of a softmax. Finite, since GPUs disagree about infinities.
const EXCLUDED: f32 = -1e4;
/// Batches whose pairs are sorted by length together. More would pad less, and mix less.
const BATCHES_SORTED_TOGETHER: usize = 32;

pub struct Example {
    ids: Vec<u32>,
    /// For each of the model's labels, 0 if it agrees with the gold, and otherwise [`EXCLUDED`].
    target: Vec<f32>,
}

/// Tokenizes the `pairs` of a part of the data called `name`.
pub fn examples(
    name: &str,
    pairs: &[(Pair, Label)],
    checkpoint: &Checkpoint,
) -> Result<Vec<Example>> {
    let mut truncated = 0;
    let mut examples = Vec::new();
    for (pair, gold) in pairs {
        let encoding = checkpoint.tokenizer().encode(pair)?;
        truncated += usize::from(!encoding.cut.is_empty());
        examples.push(Example { ids: encoding.ids, target: target(gold, checkpoint.labels()) });
    }
    report_truncation(name, truncated, pairs.len());
    Ok(examples)
}

/// Where the model has no label for the gold, any on the same side of entailment agrees with it.
/// So two-way data trains a three-way head and leaves it able to say "contradiction".
fn target(gold: &Label, labels: &[Label]) -> Vec<f32> {
    let agrees = |label: &Label| match labels.contains(gold) {
        true => label == gold,
        false => label.two_way() == gold.two_way(),
    };
    labels.iter().map(|label| if agrees(label) { 0.0 } else { EXCLUDED }).collect()
}

/// An epoch's batches in random order, each of pairs that are about as long.
pub fn shuffled<'a>(
    examples: &'a [Example],
    size: usize,
    rng: &mut fastrand::Rng,
) -> Vec<Vec<&'a Example>> {
    let mut order: Vec<_> = examples.iter().collect();
    rng.shuffle(&mut order);
    for group in order.chunks_mut(size * BATCHES_SORTED_TOGETHER) {
        group.sort_by_key(|example| example.ids.len());
    }
    let mut batches: Vec<_> = order.chunks(size).map(<[_]>::to_vec).collect();
    rng.shuffle(&mut batches);
    batches
}

pub struct Batch {
    /// Word, position and token type summed: `[pairs, tokens, hidden]`.
    pub embedded: Tensor<3>,
    /// [`EXCLUDED`] at the padding: `[pairs, 1, 1, tokens]`.
    pub mask: Tensor<4>,
    /// `[pairs, labels]`
    pub target: Tensor<2>,
}

impl Batch {
    /// The embeddings are frozen, so they are looked up here. The word table, which is larger than
    /// many GPUs can bind, never leaves the host.
    pub fn new(examples: &[&Example], checkpoint: &Checkpoint, device: &Device) -> Self {
        let architecture = checkpoint.architecture();
        let (pairs, hidden) = (examples.len(), architecture.hidden_size);
        let tokens = examples.iter().map(|example| example.ids.len()).max().unwrap_or(0);
        let row = |table: &str, index: usize| {
            let (_, values) =
                checkpoint.tensors().floats(table).expect("a checkpoint to train is f32");
            &values[index * hidden..][..hidden]
        };

        let mut embedded = vec![0.0_f32; pairs * tokens * hidden];
        let mut mask = vec![EXCLUDED; pairs * tokens];
        for (pair, example) in examples.iter().enumerate() {
            for (index, &id) in example.ids.iter().enumerate() {
                let token = pair * tokens + index;
                mask[token] = 0.0;
                let position = row(names::POSITIONS, architecture.first_position() + index);
                for part in [row(names::WORDS, id as usize), row(names::TOKEN_TYPES, 0), position] {
                    embedded[token * hidden..].iter_mut().zip(part).for_each(|(sum, x)| *sum += x);
                }
            }
        }
        let target: Vec<f32> =
            examples.iter().flat_map(|example| &example.target).copied().collect();
        Self {
            embedded: Tensor::from_data(TensorData::new(embedded, [pairs, tokens, hidden]), device),
            mask: Tensor::from_data(TensorData::new(mask, [pairs, 1, 1, tokens]), device),
            target: Tensor::from_data(
                TensorData::new(target, [pairs, checkpoint.labels().len()]),
                device,
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use sequitur::Label::*;

    use super::*;

    #[test]
    fn gold_and_head_need_not_have_the_same_labels() {
        let three_way = [Contradiction, Entailment, Neutral];
        assert_eq!(target(&Neutral, &three_way), [EXCLUDED, EXCLUDED, 0.0]);
        assert_eq!(target(&NotEntailment, &three_way), [0.0, EXCLUDED, 0.0]);
        assert_eq!(target(&Contradiction, &[Entailment, NotEntailment]), [EXCLUDED, 0.0]);
    }

    #[test]
    fn an_epoch_has_every_pair_once() {
        let examples: Vec<_> =
            (1..=47).map(|n| Example { ids: vec![0; n], target: vec![] }).collect();
        let batches = shuffled(&examples, 10, &mut fastrand::Rng::with_seed(0));
        let mut lengths: Vec<_> =
            batches.concat().iter().map(|example| example.ids.len()).collect();
        lengths.sort();
        assert_eq!((batches.len(), lengths), (5, (1..=47).collect()));
    }
}

//! Training `cnn` and `bilstm`, with Adam and binary cross-entropy.

mod network;

use anyhow::{Result, ensure};
use burn::tensor::Tensor;
use burn::tensor::activation::log_sigmoid;
use gpu_kernels::Products;
use network::Network;
use sequitur::encoder::Matrix;
use sequitur::methods::{self, NetworkKind};
use sequitur::unstable::embed;
use sequitur::vectors::WordTable;
use sequitur::{Label, Pair};
use store::terminal::progress::Progress;

use super::operations::Operations;
use super::optimizer::Optimizer;
use super::weights::{Named, download, matrix};
use super::{Hardware, batches};
use crate::recipe::Recipe;

/// A sentence's word vectors, and whether it is acceptable.
type Item = (Matrix, bool);

pub fn fit_network(
    kind: NetworkKind,
    pairs: &[(Pair, Label)],
    vectors: &WordTable,
    recipe: &Recipe,
    hardware: &Hardware,
) -> Result<methods::Network> {
    let item =
        |(pair, gold): &(Pair, Label)| Some((embed(pair, vectors)?.1, *gold == Label::Acceptable));
    let mut items = Vec::from_iter(pairs.iter().filter_map(item));
    let mut rng = batches::rng(recipe.seed, u32::MAX as usize);
    ensure!(
        items.windows(2).any(|two| two[0].1 != two[1].1),
        "Training takes both acceptable and unacceptable sentences."
    );
    rng.shuffle(&mut items);
    let (held_out, training) = items.split_at((recipe.held_out * items.len() as f64) as usize);
    let mut weights = first_weights(kind, vectors.columns(), &mut rng, hardware);
    let mut optimizer = Optimizer::new(&mut weights, hardware);

    let epoch = |number| {
        batches::shuffled(
            training,
            |(x, _)| x.rows(),
            recipe.batch,
            batches::rng(recipe.seed, number),
        )
    };
    let steps = Vec::from_iter((0..recipe.epochs.unwrap_or(1)).flat_map(epoch));
    let progress = Progress::counting("Training", Some(steps.len()));
    for (step, items) in steps.iter().enumerate() {
        // The shipped networks were trained with the dropout of every second draw.
        rng.u64(..);
        let network = bound(kind, &weights, recipe.dropout, rng.fork(), hardware);
        let logits = network.logits(&Vec::from_iter(items.iter().map(|(x, _)| x)));
        let signs = items.iter().map(|(_, is_acceptable)| if *is_acceptable { 1.0 } else { -1.0 });
        let loss =
            (-log_sigmoid(matrix(signs.collect(), 1, &logits.device()) * logits)).mean_dim(0);
        let mut all = optimizer.scaled(loss.clone()).backward();
        let gradient = |(name, x): (String, Tensor<2>)| Some((name, x.grad_remove(&mut all)?));
        let gradients = network.weights.into_iter().filter_map(gradient).collect();
        drop(all);
        optimizer.step(&mut weights, (loss.inner(), gradients), recipe, [step, steps.len()])?;
        progress.advance(1);
    }
    optimizer.wait()?;

    let threshold = threshold(&bound(kind, &weights, 0.0, rng, hardware), held_out)?;
    let mut tensors = download(&weights)?;
    tensors.get_mut("output.bias").expect("every network has it")[0] -= threshold;
    Ok(methods::Network::new(kind, vectors.name(), vectors.columns(), tensors)?)
}

/// As PyTorch draws them.
fn first_weights(
    kind: NetworkKind,
    columns: usize,
    rng: &mut fastrand::Rng,
    hardware: &Hardware,
) -> Named {
    let mut weights = Named::new();
    for (layer, [outputs, inputs]) in kind.layers(columns) {
        for (part, rows, columns) in [("weight", outputs, inputs), ("bias", 1, outputs)] {
            let values = kernels::uniform(rows * columns, 0.0, (inputs as f32).sqrt().recip(), rng);
            weights.insert(format!("{layer}.{part}"), matrix(values, columns, &hardware.device));
        }
    }
    weights
}

fn bound(
    kind: NetworkKind,
    weights: &Named,
    dropout: f64,
    rng: fastrand::Rng,
    hardware: &Hardware,
) -> Network {
    let bind = |(name, x): (&String, &Tensor<2>)| {
        (name.clone(), x.clone().autodiff().set_require_grad(true))
    };
    // Nearly every batch has a shape of its own, so tuning would not pay.
    let products = (!hardware.is_cpu()).then(|| Products::new(hardware.is_half(), false));
    let operations = Operations { products, dropout: dropout as f32, rng: rng.into() };
    Network { kind, weights: weights.iter().map(bind).collect(), operations }
}

/// The logit under which lie as many held-out sentences as are unacceptable, or 0 if they are of one
/// kind. At 0, so weak a network would call nearly every sentence by the commoner label.
fn threshold(network: &Network, held_out: &[Item]) -> Result<f32> {
    let mut logits = Vec::new();
    for items in held_out.chunks(64) {
        logits.extend(
            network
                .logits(&Vec::from_iter(items.iter().map(|(x, _)| x)))
                .try_into_vec_as::<f32>()?,
        );
    }
    logits.sort_by(f32::total_cmp);
    let below = held_out.iter().filter(|(_, is_acceptable)| !is_acceptable).count();
    let around = below.checked_sub(1).and_then(|last| logits.get(last..=below));
    Ok(around.map_or(0.0, |two| two[0].midpoint(two[1])))
}

#[cfg(test)]
mod tests {
    use sequitur::{Idf, SentenceModel, Workbench};

    use super::*;

    #[test]
    fn burn_and_the_library_agree_whatever_else_is_in_the_batch() {
        let vectors = WordTable::from_text("toy", "a 1 0 2\nb 0 1 -1\nc -1 3 0\n".as_bytes());
        let vectors = std::sync::Arc::new(vectors.unwrap());
        let hardware = Hardware::cpu();
        let pairs =
            ["a", "c b a a b c b", "b unknown a"].map(|text| Pair::single(text, 99).unwrap());
        let sentences = pairs.each_ref().map(|pair| embed(pair, &vectors).unwrap().1);
        for kind in [NetworkKind::Cnn, NetworkKind::Bilstm] {
            let mut rng = fastrand::Rng::with_seed(1);
            let weights = first_weights(kind, 3, &mut rng, &hardware);
            let in_burn = bound(kind, &weights, 0.0, rng, &hardware).logits(&sentences.each_ref());
            let stored = methods::Network::new(kind, "toy", 3, download(&weights).unwrap());
            let model = SentenceModel::new(&stored.unwrap(), vectors.clone()).unwrap();
            let method = model.method();
            let idf = Idf::from_bytes(b"sequitur-idf 1").unwrap();
            let workbench = Workbench::new(idf).with_sentence_model(model);
            for (pair, logit) in pairs.iter().zip(in_burn.try_into_vec_as::<f32>().unwrap()) {
                let score =
                    workbench.judge(pair, &[method]).remove(0).unwrap().scores[&Label::Acceptable];
                assert!(((score / (1.0 - score)).ln() - f64::from(logit)).abs() < 2e-3, "{kind:?}");
            }
        }
    }
}

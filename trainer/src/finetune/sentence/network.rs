//! `cnn` and `bilstm` in burn. Their word vectors are fixed, so each batch is laid out on the host.

use burn::tensor::Tensor;
use burn::tensor::activation::{relu, sigmoid, tanh};
use sequitur::encoder::Matrix;
use sequitur::methods::NetworkKind;
use sequitur::unstable::{FILTERS, UNITS, WIDTHS, windows};

use crate::finetune::operations::Operations;
use crate::finetune::weights::{Named, matrix};

pub struct Network {
    pub kind: NetworkKind,
    pub weights: Named,
    pub operations: Operations,
}

impl Network {
    /// `[sentences, 1]`
    pub fn logits(&self, sentences: &[&Matrix]) -> Tensor<2> {
        let features = match self.kind {
            NetworkKind::Cnn => WIDTHS.map(|width| self.highest(sentences, width)).into(),
            NetworkKind::Bilstm => {
                ["forward", "backward"].map(|way| self.last_state(sentences, way)).into()
            }
        };
        self.linear("output", self.operations.dropout(Tensor::cat(features, 1)))
    }

    /// `[sentences, filters]`
    fn highest(&self, sentences: &[&Matrix], width: usize) -> Tensor<2> {
        let (x, is_real) =
            self.padded(&Vec::from_iter(sentences.iter().map(|x| windows(x, width))));
        let y = relu(self.linear(&format!("width{width}"), x)) * is_real; // [places × sentences, filters]
        let places = y.dims()[0] / sentences.len();
        y.reshape([places, sentences.len() * FILTERS])
            .max_dim(0)
            .reshape([sentences.len(), FILTERS])
    }

    /// `[sentences, units]`
    fn last_state(&self, sentences: &[&Matrix], way: &str) -> Tensor<2> {
        let in_order = |&x: &&Matrix| match way {
            "forward" => x.clone(),
            _ => Matrix { values: Vec::from_iter(x.values.chunks(x.columns).rev()).concat(), ..*x },
        };
        let count = sentences.len();
        let (x, is_real) = self.padded(&Vec::from_iter(sentences.iter().map(in_order)));
        let inputs = self.linear(&format!("{way}.input"), x); // [places × sentences, 4 × units]
        let zeros = Tensor::zeros([count, UNITS], &inputs.device());
        let mut state = zeros.clone();
        let mut cell = zeros;
        for first in (0..inputs.dims()[0]).step_by(count) {
            let gates = inputs.clone().narrow(0, first, count)
                + self.linear(&format!("{way}.state"), state.clone());
            let [admit, keep, new, emit] =
                [0, 1, 2, 3].map(|gate| gates.clone().narrow(1, gate * UNITS, UNITS));
            cell = sigmoid(keep) * cell + sigmoid(admit) * tanh(new);
            // Past a sentence's end its state stays.
            let change = sigmoid(emit) * tanh(cell.clone()) - state.clone();
            state = state + change * is_real.clone().narrow(0, first, count);
        }
        state
    }

    /// Every sentence's first row, then every second one, and so on; and a 1 beside each that is no padding.
    fn padded(&self, sentences: &[Matrix]) -> (Tensor<2>, Tensor<2>) {
        let columns = sentences[0].columns;
        let device = self.weights["output.bias"].device();
        let places = sentences.iter().map(Matrix::rows).max().unwrap_or(0);
        let blank = vec![0.0; columns];
        let rows = (0..places)
            .flat_map(|place| sentences.iter().map(move |x| x.values.chunks(columns).nth(place)));
        let (rows, is_real): (Vec<_>, _) =
            rows.map(|row| (row.unwrap_or(&blank), f32::from(row.is_some()))).unzip();
        (matrix(rows.concat(), columns, &device), matrix(is_real, 1, &device))
    }

    fn linear(&self, layer: &str, x: Tensor<2>) -> Tensor<2> {
        let parts = ["weight", "bias"].map(|part| self.weights[&format!("{layer}.{part}")].clone());
        self.operations.linear(x, parts, None)
    }
}

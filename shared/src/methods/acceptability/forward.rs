//! From a sentence's word vectors to the log odds that it is acceptable.

use sequitur_tensor::{Linear, Matrix};

use super::network::{FILTERS, Network, NetworkKind, UNITS, WIDTHS};

pub struct Layers {
    kind: NetworkKind,
    /// In the order of [`NetworkKind::layers`].
    inner: Vec<Linear>,
    output: Linear,
}

impl Layers {
    pub fn new(network: &Network) -> Self {
        let linear = |(name, _): (String, _)| {
            Linear::new(&network.tensor(&name, "weight"), network.tensor(&name, "bias"))
        };
        let mut inner =
            Vec::from_iter(network.kind.layers(network.columns).into_iter().map(linear));
        Self { kind: network.kind, output: inner.pop().expect("there is an output"), inner }
    }

    /// `x` is `[words, columns]`, and may have no rows.
    pub fn logit(&self, x: &Matrix) -> f32 {
        let features: Vec<f32> = match self.kind {
            NetworkKind::Cnn => self
                .inner
                .iter()
                .zip(WIDTHS)
                .flat_map(|(filters, width)| highest(filters, x, width))
                .collect(),
            NetworkKind::Bilstm => {
                let ways = self.inner.as_chunks().0.iter().zip([false, true]);
                ways.flat_map(|(layers, is_backward)| last_state(layers, x, is_backward)).collect()
            }
        };
        self.output.apply(&Matrix { columns: features.len(), values: features }).values[0]
    }
}

/// Every stretch of `width` rows that has a word in it, side by side, with zeros past the ends.
pub fn windows(x: &Matrix, width: usize) -> Matrix {
    let margin = vec![0.0; (width - 1) * x.columns];
    let padded = [&margin[..], &x.values, &margin].concat();
    let columns = width * x.columns;
    Matrix { columns, values: Vec::from_iter(padded.windows(columns).step_by(x.columns)).concat() }
}

/// Each filter's highest value, or 0 if that is negative.
fn highest(filters: &Linear, x: &Matrix, width: usize) -> Vec<f32> {
    let mut highest = vec![0.0_f32; FILTERS];
    for row in filters.apply(&windows(x, width)).values.chunks(FILTERS) {
        highest.iter_mut().zip(row).for_each(|(highest, &y)| *highest = highest.max(y));
    }
    highest
}

fn last_state([input, recurrent]: &[Linear; 2], x: &Matrix, is_backward: bool) -> Vec<f32> {
    let mut state = Matrix { columns: UNITS, values: vec![0.0; UNITS] };
    let mut cell = [0.0; UNITS];
    let inputs = if x.values.is_empty() { Vec::new() } else { input.apply(x).values };
    let mut steps = Vec::from_iter(inputs.chunks(4 * UNITS));
    if is_backward {
        steps.reverse();
    }
    let sigmoid = |x: f32| 1.0 / (1.0 + (-x).exp());
    for step in steps {
        let carried = recurrent.apply(&state).values;
        for (unit, (cell, state)) in cell.iter_mut().zip(&mut state.values).enumerate() {
            let [admit, keep, new, emit] =
                [0, 1, 2, 3].map(|gate| step[gate * UNITS + unit] + carried[gate * UNITS + unit]);
            *cell = sigmoid(keep) * *cell + sigmoid(admit) * new.tanh();
            *state = sigmoid(emit) * cell.tanh();
        }
    }
    state.values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_windows_reach_past_both_ends() {
        let x = Matrix { columns: 1, values: vec![1.0, 2.0] };
        assert_eq!(windows(&x, 3).values, [0., 0., 1., 0., 1., 2., 1., 2., 0., 2., 0., 0.]);
    }
}

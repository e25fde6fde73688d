//! What a step minimises, and how far it moves.

use burn::optim::GradientsParams;
use burn::tensor::Tensor;

use super::roberta::Roberta;

/// The share of the steps over which the rate rises to its peak.
const WARM_UP: f64 = 0.06;
/// The longest that the whole gradient may be.
const MAX_GRADIENT_NORM: f32 = 1.0;

/// Each pair's loss, `[pairs, 1]`: minus the log of the probability of the labels that agree with
/// its gold. `target` rules the others out.
pub fn losses(logits: Tensor<2>, target: Tensor<2>) -> Tensor<2> {
    log_sum_exp(logits.clone()) - log_sum_exp(logits + target)
}

fn log_sum_exp(x: Tensor<2>) -> Tensor<2> {
    let highest = x.clone().detach().max_dim(1);
    (x - highest.clone()).exp().sum_dim(1).log() + highest
}

/// The adapters' gradients, scaled down together if they are too long. burn's own clipping takes
/// each tensor alone, which changes the direction.
pub fn clipped_gradients(loss: &Tensor<1>, model: &Roberta) -> GradientsParams {
    let mut all = loss.backward();
    let gradients: Vec<_> = (model.linears().flat_map(|linear| [&linear.down, &linear.up]))
        .filter_map(|parameter| Some((parameter.id, parameter.val().grad_remove(&mut all)?)))
        .collect();
    let squares = gradients.iter().map(|(_, gradient)| gradient.clone().square().sum());
    let norm = Tensor::cat(squares.collect(), 0).sum().sqrt();
    let excess = (norm / MAX_GRADIENT_NORM).clamp_min(1.0).unsqueeze::<2>();

    let mut clipped = GradientsParams::new();
    for (id, gradient) in gradients {
        clipped.register(id, gradient / excess.clone());
    }
    clipped
}

/// The share of the peak rate at `step` of `steps`, counted from 0: up in a line, then down in one.
pub fn schedule(step: usize, steps: usize) -> f64 {
    let (step, steps) = (step as f64, steps as f64);
    let warm_up = (WARM_UP * steps).ceil();
    ((step + 1.0) / warm_up).min((steps - step) / (steps - warm_up + 1.0))
}

#[cfg(test)]
mod tests {
    use burn::tensor::Device;

    use super::*;

    #[test]
    fn the_loss_is_on_all_agreeing_labels_together() {
        let device = Device::flex();
        let logits = Tensor::<2>::from_data([[0.2_f32, 0.5, 0.3]; 2], &device).log() + 7.0;
        let target = Tensor::from_data([[-1e4_f32, 0.0, -1e4], [0.0, -1e4, 0.0]], &device);
        for loss in losses(logits, target).try_into_vec_as::<f32>().unwrap() {
            assert!((loss - 2.0_f32.ln()).abs() < 1e-5, "{loss}");
        }
    }

    #[test]
    fn the_rate_peaks_once_and_no_step_is_wasted() {
        let rates: Vec<_> = (0..100).map(|step| schedule(step, 100)).collect();
        assert_eq!([rates[0], rates[5], rates[99]], [1.0 / 6.0, 1.0, 1.0 / 95.0]);
        assert_eq!(schedule(0, 1), 1.0);
    }
}

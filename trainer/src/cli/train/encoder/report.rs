//! A run's report: whether it helped, its curves and scores, and the pairs to look at again.

use maud::{Markup, html};
use store::run::{Epoch, FineTuning, Run};
use store::scores;

use super::findings::Findings;
use crate::finetune::mean;
use crate::recipe::Recipe;
use crate::report::html::{page, table};

/// The training loss is drawn as this many means, at most, since one step's is mostly noise.
const MOST_POINTS: usize = 60;

/// Heights, each at a number of epochs.
type Series = Vec<(f64, f64)>;

pub fn html(
    run: &Run,
    tuning: &FineTuning,
    losses: &[f32],
    Findings { confusions, warnings, gain, suspects, .. }: &Findings,
) -> String {
    let FineTuning { base, recipe, device, epochs, best_epoch, calibration, agreement, .. } =
        tuning;
    let by_epoch = |height: fn(&Epoch) -> Option<f64>| -> Series {
        epochs.iter().filter_map(|epoch| Some((epoch.epoch as f64, height(epoch)?))).collect()
    };
    let size = losses.len().div_ceil(MOST_POINTS);
    let per_step = epochs.len() as f64 / losses.len() as f64;
    let training = losses.chunks(size).enumerate().map(|(index, chunk)| {
        ((index * size + chunk.len()) as f64 * per_step, f64::from(mean(chunk)))
    });
    let merits = by_epoch(Epoch::merit);
    let merit = if epochs.iter().any(|epoch| epoch.held_out_pearson.is_some()) {
        "correlation"
    } else {
        "accuracy"
    };
    let body = html! {
        p { (base.name) ", fine-tuned on " (device) " for " (losses.len()) " steps. Epoch " (best_epoch) " was kept." }
        @for conclusion in gain.conclusions() { p { (conclusion) } }
        @for warning in warnings { p.warning { (warning) } }
        @if let Some(gain) = gain.table() { (table(&gain)) }
        .beside {
            (curves(&training.collect(), &by_epoch(|epoch| epoch.held_out_loss.map(f64::from)), tuning,
                "Loss by epoch: on the training pairs in blue, and on any held-out pairs in amber."))
            @if !merits.is_empty() {
                (curves(&Series::new(), &merits, tuning, &format!("Held-out {merit} by epoch. The upright line is the one kept.")))
            }
        }
        (table(&scores::table(&run.scores)))
        p.hint {
            "In int8, with a temperature of " (format!("{:.2}", calibration.temperature))
            " and a threshold of " (format!("{:.2}", calibration.threshold)) ". "
            @if let Some(agreement) = agreement { "On its own data, " (agreement) "." }
        }
        @if !confusions.is_empty() { h2 { "Confusion" } }
        .beside { @for confusion in confusions { (table(confusion)) } }
        @if let Some(suspects) = suspects { h2 { "Labels to look at again" } (table(suspects)) }
        h2 { "Recipe" }
        .scroll { pre { (Recipe::of_run(recipe).map(|it| it.to_toml()).unwrap_or_default()) } }
    };
    page("Training", body)
}

fn curves(training: &Series, held_out: &Series, tuning: &FineTuning, caption: &str) -> Markup {
    let heights = || training.iter().chain(held_out).map(|&(_, height)| height);
    let low = heights().fold(f64::MAX, f64::min);
    let high = heights().fold(f64::MIN, f64::max);
    // Ticks at round numbers, from below the lowest to above the highest.
    let rough = (high - low).max(0.04) / 4.0;
    let unit = 10_f64.powf(rough.log10().floor());
    let tick =
        [1.0, 2.0, 5.0].map(|m| m * unit).into_iter().find(|&t| t >= rough).unwrap_or(10.0 * unit);
    let first = (low / tick).floor() as i64;
    let last = (high / tick).floor() as i64 + 1;
    let epochs = tuning.epochs.len();
    let x = |epoch: f64| (48.0 + 340.0 * epoch / epochs as f64).round();
    let y = |height: f64| {
        (192.0 - 180.0 * (height / tick - first as f64) / (last - first) as f64).round()
    };
    let line = |series: &Series| {
        Vec::from_iter(series.iter().map(|&(e, h)| format!("{},{}", x(e), y(h)))).join(" ")
    };
    html! {
        figure.curve {
            svg viewBox="0 0 400 214" role="img" aria-label=(caption) {
                @for height in (first..=last).map(|count| count as f64 * tick) {
                    line.grid x1=(x(0.0)) x2="388" y1=(y(height)) y2=(y(height)) {}
                    text x="42" y=(y(height) + 4.0) text-anchor="end" { (format!("{height:.2}")) }
                }
                @for epoch in (0..=epochs).step_by(epochs.div_ceil(10)) {
                    text x=(x(epoch as f64)) y="208" text-anchor="middle" { (epoch) }
                }
                line.baseline x1=(x(tuning.best_epoch as f64)) x2=(x(tuning.best_epoch as f64)) y1="12" y2="192" {}
                polyline points=(line(training)) {}
                g.held-out {
                    polyline points=(line(held_out)) {}
                    @for &(epoch, height) in held_out { circle cx=(x(epoch)) cy=(y(height)) r="3" {} }
                }
            }
            figcaption { (caption) }
        }
    }
}

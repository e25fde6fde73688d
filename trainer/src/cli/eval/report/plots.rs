//! The report's plots, in SVG.

use maud::{Markup, html};
use sequitur::eval::Bin;

use crate::cli::eval::assessment::Assessed;

const TICKS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A row for each method: its accuracy with the interval, and the majority baseline.
pub fn accuracies(methods: &[Assessed<'_>]) -> Markup {
    let x = |share: f64| (170.0 + 400.0 * share).round();
    let bottom = 24 * methods.len() + 4;
    html! {
        figure.wide {
            svg viewBox={ "0 0 600 " (bottom + 20) } role="img" aria-label="Accuracy by method" {
                @for tick in TICKS {
                    line.grid x1=(x(tick)) x2=(x(tick)) y1="0" y2=(bottom) {}
                    text x=(x(tick)) y=(bottom + 14) text-anchor="middle" { (100.0 * tick) "%" }
                }
                @for (assessed, y) in methods.iter().zip((14_usize..).step_by(24)) {
                    @let evaluation = &assessed.evaluation;
                    text x="160" y=(y + 4) text-anchor="end" { (assessed.name) }
                    @if let (Some(accuracy), Some([low, high]), Some(majority)) =
                        (evaluation.metrics.accuracy, evaluation.accuracy_interval, evaluation.majority_baseline)
                    {
                        line.baseline x1=(x(majority)) x2=(x(majority)) y1=(y - 8) y2=(y + 8) {}
                        line.interval x1=(x(low)) x2=(x(high)) y1=(y) y2=(y) {}
                        circle cx=(x(accuracy)) cy=(y) r="4" {}
                    }
                }
            }
            figcaption { "Accuracy, with its 95% interval. The upright stroke is the majority baseline." }
        }
    }
}

/// Accuracy against confidence. A well calibrated method lies on the diagonal.
pub fn calibration(bins: &[Bin]) -> Markup {
    let x = |share: f64| (40.0 + 180.0 * share).round();
    let y = |share: f64| (192.0 - 180.0 * share).round();
    let largest = bins.iter().map(|bin| bin.n).max();
    html! {
        @if let Some(largest) = largest {
            figure {
                svg viewBox="0 0 240 214" role="img" aria-label="Calibration" {
                    @for tick in TICKS {
                        line.grid x1=(x(0.0)) x2=(x(1.0)) y1=(y(tick)) y2=(y(tick)) {}
                        text x="34" y=(y(tick) + 4.0) text-anchor="end" { (100.0 * tick) "%" }
                        text x=(x(tick)) y="208" text-anchor="middle" { (100.0 * tick) "%" }
                    }
                    line.baseline x1=(x(0.0)) y1=(y(0.0)) x2=(x(1.0)) y2=(y(1.0)) {}
                    @for bin in bins {
                        @let radius = 2.0 + 7.0 * (bin.n as f64 / largest as f64).sqrt();
                        circle cx=(x(bin.confidence)) cy=(y(bin.accuracy)) r=(radius.round()) { title { (bin.n) " pairs" } }
                    }
                }
                figcaption { "Accuracy (up) against confidence. A larger dot has more pairs." }
            }
        }
    }
}

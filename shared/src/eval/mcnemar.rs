//! Whether one method is better than another by more than chance.

use serde::Serialize;
use statrs::distribution::{Binomial, DiscreteCDF};

use super::Outcomes;

/// McNemar's exact test, on the pairs that both of two methods decided.
#[derive(Serialize)]
pub struct McNemar {
    /// The pairs that both decided.
    pub n: u64,
    /// Those on which only this method was right.
    pub wins: u64,
    /// Those on which only the other was.
    pub losses: u64,
    /// The chance of so uneven a split, to either side, between equally good methods.
    pub p: f64,
}

impl McNemar {
    /// If only one of the two was scored three-way, both are compared two-way.
    pub fn new(this: &Outcomes, other: &Outcomes) -> Self {
        let is_alike = this.0.iter().zip(&other.0).all(|(a, b)| a.gold == b.gold);
        let mut n = 0;
        let mut wins = 0;
        let mut losses = 0;
        for pair in this.0.iter().zip(&other.0) {
            let outcomes = [pair.0, pair.1].map(|outcome| {
                if is_alike { outcome.is_right() } else { outcome.is_right_two_way }
            });
            if let [Some(this), Some(other)] = outcomes {
                n += 1;
                wins += u64::from(this && !other);
                losses += u64::from(other && !this);
            }
        }
        let tail = Binomial::new(0.5, wins + losses)
            .expect("one half is a probability")
            .cdf(wins.min(losses));
        Self { n, wins, losses, p: (2.0 * tail).min(1.0) }
    }
}

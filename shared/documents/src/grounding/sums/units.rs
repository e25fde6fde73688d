//! The units that a figure may have, by their names.

use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Unit {
    /// What it measures. Only units of one dimension convert.
    pub dimension: &'static str,
    pub factor: f64,
    zero: f64,
}

/// The dimension of words such as "million".
pub const SCALE: &str = "scale";
pub const HOUR: Unit = Unit { dimension: "time", factor: 3600.0, zero: 0.0 };

static UNITS: LazyLock<HashMap<&str, Unit>> = LazyLock::new(|| {
    let mut units = HashMap::new();
    for line in include_str!("units.txt").lines().filter(|line| !line.starts_with('#')) {
        let mut words = line.split(' ');
        let (Some(dimension), Some(worth)) = (words.next(), words.next()) else { continue };
        let (factor, zero) = worth.split_once(',').unwrap_or((worth, "0"));
        let [factor, zero] = [factor, zero].map(|it| it.parse().expect("the table is valid"));
        units.extend(words.map(|name| (name, Unit { dimension, factor, zero })));
    }
    units
});

impl Unit {
    /// The one with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        UNITS.get(&*name.to_lowercase()).copied()
    }

    pub fn is_money(self) -> bool {
        self.dimension.starts_with("money")
    }

    /// So many of it, in an `other` unit of its dimension.
    pub fn convert(self, value: f64, other: Self) -> f64 {
        (value - self.zero) * self.factor / other.factor + other.zero
    }
}

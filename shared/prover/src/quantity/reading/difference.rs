//! Changes and comparisons, as quantities with a sign: "fell by 3%", "5 cm taller".

use super::bound::Bound;
use super::cursor::Cursor;
use crate::lexicon::{CHANGING, COMPARATIVES, FACTORS};
use crate::quantity::amount::Amount;
use crate::quantity::exact::whole;
use crate::quantity::piece::{CHANGED, CHANGES, VALUE};
use crate::quantity::range::Range;
use crate::quantity::unit::{Dimension, Unit};

/// Those that follow a measure: "2 m tall".
pub const AFTER_MEASURE: &str = "tall long high wide deep thick old";

impl Cursor<'_> {
    /// A change with its key.
    pub fn change(&mut self) -> Option<(Amount, String)> {
        self.take("has|have");
        let bound = self.bound_before();
        if let Some(percent) = self.number_in(&FACTORS) {
            let size = Amount::exactly(whole(percent.abs()), Unit::percent());
            let size = bound.unwrap_or(Bound::Exactly).apply(&size);
            return Some((
                if percent == 0 { size } else { signed(&size, percent > 0) },
                CHANGED.into(),
            ));
        }
        let verb = self.row_in(&CHANGING).filter(|_| bound.is_none())?;
        // She who "climbed 300 m" or "dropped two plates" has not changed.
        let size = self.attempt(|cursor| {
            let has_by = cursor.take("by");
            cursor.measure().filter(|it| {
                has_by || matches!(it.dimension(), Dimension::Share | Dimension::Points)
            })
        });
        let key = if verb[2] == "past" { CHANGED } else { CHANGES };
        Some((signed(&size.unwrap_or_else(Amount::positive), verb[1] == "up"), key.into()))
    }

    /// "5 cm taller" or "two more", where "than" and something that is no quantity follow.
    pub fn comparison(&mut self) -> Option<(Amount, String)> {
        let is_about = |words| self.follows(words);
        let implied = [("heavy", "weigh weighs weighed"), ("expensive", "cost costs")]
            .into_iter()
            .find(|(_, verbs)| is_about(verbs));
        let size = self.measure().unwrap_or_else(Amount::positive);
        let (scale, is_more) = self.comparative()?;
        let mut ahead = *self;
        if scale == "much" && !ahead.sees("than") {
            ahead.at += 1;
        }
        ahead.next()?;
        ahead.expect("than").filter(|()| ahead.measure().is_none())?;
        let scale = implied.filter(|_| scale == "much").map_or(scale, |(scale, _)| scale);
        Some((signed(&size, is_more), format!("{VALUE}{scale}")))
    }

    /// "Taller than 2 m", which is more than 2 m tall: the measure, and the adjective to follow it.
    pub fn measure_compared(&mut self) -> Option<(Amount, Option<&'static str>)> {
        let is_attribute = self.follows("is are was were");
        let (scale, is_more) = self.comparative().filter(|(scale, _)| *scale != "much")?;
        self.expect("than")?;
        let amount = self.measure().filter(|it| it.value().is_some())?;
        let is_extent = matches!(amount.dimension(), Dimension::Physical(_) | Dimension::Number);
        let has_adjective = is_attribute
            && is_extent
            && AFTER_MEASURE.contains(scale)
            && (scale != "high" || *amount.dimension() == Dimension::Physical("m"));
        // Of two times, the faster is the smaller.
        let is_reversed = scale == "fast" && *amount.dimension() != Dimension::Physical("m/s");
        let bound = if is_more { Bound::Above } else { Bound::Below };
        (!is_reversed).then(|| (bound.apply(&amount), has_adjective.then_some(scale)))
    }

    /// Its scale, and whether it means more of that.
    fn comparative(&mut self) -> Option<(&'static str, bool)> {
        let is_of_height = self.pair_has("tall taller");
        let mut scales = COMPARATIVES.iter().filter(|it| it[0] != "tall" || is_of_height);
        scales.find_map(|it| self.choose(&[(it[1], (it[0], true)), (it[2], (it[0], false))]))
    }
}

/// A size, as a difference. "Less than 3%" is still more than none.
fn signed(size: &Amount, is_positive: bool) -> Amount {
    let size = size.map(|range| {
        if range.low.is_some() { range.clone() } else { Amount::positive().possible.until(range) }
    });
    let size = Amount { unit: size.unit.of_differences(), ..size };
    if is_positive { size } else { size.map(Range::negated) }
}

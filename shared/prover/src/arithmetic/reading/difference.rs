//! Changes and comparisons, as quantities with a sign: "fell by 3%", "5 cm taller".

use super::bound::Bound;
use super::cursor::Cursor;
use crate::arithmetic::amount::Amount;
use crate::arithmetic::exact::whole;
use crate::arithmetic::piece::{CHANGED, CHANGES, LATER, VALUE};
use crate::arithmetic::range::Range;
use crate::arithmetic::unit::{Dimension, Unit};

/// Whether each is a rise, and its key.
const CHANGES_BY_ANY: &[(&str, (bool, &str))] = &[
    (
        "rose|risen|increased|grew|grown|climbed|jumped|soared|surged|went up|gone up",
        (true, CHANGED),
    ),
    (
        "fell|fallen|decreased|dropped|declined|shrank|shrunk|dipped|plunged|went down|gone down",
        (false, CHANGED),
    ),
    ("rises|increases|grows|goes up", (true, CHANGES)),
    ("falls|decreases|drops|goes down", (false, CHANGES)),
];

/// In percent.
const CHANGES_BY_A_FACTOR: &[(&str, i64)] = &[
    ("doubled", 100),
    ("tripled|trebled", 200),
    ("quadrupled", 300),
    ("halved|was halved|were halved", -50),
    (
        "stayed the same|remained the same|was unchanged|were unchanged|remained unchanged|did not change|stayed flat",
        0,
    ),
];

/// An adjective, with its comparative and that of its opposite.
pub const SCALES: &[[&str; 3]] = &[
    ["tall", "taller", "shorter"],
    ["long", "longer", "shorter"],
    ["high", "higher", "lower"],
    ["wide", "wider", "narrower"],
    ["deep", "deeper", "shallower"],
    ["thick", "thicker", "thinner"],
    ["old", "older", "younger"],
    ["heavy", "heavier", "lighter"],
    ["expensive", "more expensive", "cheaper|less expensive"],
    ["fast", "faster", "slower"],
    ["warm", "warmer|hotter", "colder|cooler"],
    ["much", "more", "less|fewer"],
];

/// Those that follow a measure: "2 m tall".
pub const AFTER_MEASURE: &str = "tall long high wide deep thick old";

impl Cursor<'_> {
    /// A change with its key.
    pub fn change(&mut self) -> Option<(Amount, String)> {
        self.take("has|have");
        let bound = self.bound_before();
        if let Some(percent) = self.choose(CHANGES_BY_A_FACTOR) {
            let size = Amount::exactly(whole(percent.abs()), Unit::percent());
            let size = bound.unwrap_or(Bound::Exactly).apply(&size);
            return Some((
                if percent == 0 { size } else { signed(&size, percent > 0) },
                CHANGED.into(),
            ));
        }
        let (is_rise, key) = self.choose(CHANGES_BY_ANY).filter(|_| bound.is_none())?;
        // She who "climbed 300 m" or "dropped two plates" has not changed.
        let size = self.attempt(|cursor| {
            let has_by = cursor.take("by");
            cursor.measure().filter(|it| {
                has_by || matches!(it.dimension(), Dimension::Share | Dimension::Points)
            })
        });
        Some((signed(&size.unwrap_or_else(Amount::positive), is_rise), key.into()))
    }

    /// "5 cm taller" or "two more", where "than" and something that is no quantity follow.
    pub fn comparison(&mut self) -> Option<(Amount, String)> {
        if let Some(order) = self.attempt(Self::order) {
            return Some((order, LATER.into()));
        }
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

    /// The "before" of "The party is before the exam".
    fn order(&mut self) -> Option<Amount> {
        let is_said =
            self.follows("is was comes came place born due") && self.clone().time().is_none();
        let is_later =
            self.choose(&[("after|later than", true), ("before|earlier than", false)])?;
        (is_said && self.clone().measure().is_none()).then(|| signed(&Amount::positive(), is_later))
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
        SCALES.iter().filter(|[scale, ..]| *scale != "tall" || is_of_height).find_map(
            |&[scale, more, less]| self.choose(&[(more, (scale, true)), (less, (scale, false))]),
        )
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

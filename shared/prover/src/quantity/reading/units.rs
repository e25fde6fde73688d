//! The words for units. What each is worth comes from fend.

use super::cursor::Cursor;
use crate::lexicon::{CURRENCIES, OF_LENGTH, OF_MONEY, OF_WEIGHT, SIGNS, UNITS};
use crate::quantity::exact::ratio;
use crate::quantity::piece::{has, text};
use crate::quantity::unit::{Dimension, Unit};

impl Cursor<'_> {
    /// The sign before a sum of money.
    pub fn currency(&mut self) -> Option<Unit> {
        let sign = self.row_in(&SIGNS)?[1];
        Some(Unit { pattern: format!("{sign}{{}}"), ..Unit::base(Dimension::Money(sign)) })
    }

    /// The unit after a number.
    pub fn unit(&mut self) -> Option<Unit> {
        let start = self.at;
        let pattern = |cursor: &Self| format!("{{}} {}", text(&cursor.pieces[start..cursor.at]));
        if self.take("percentage points|percentage point") {
            return Some(Unit::points());
        }
        if self.take("%|percent|per cent") {
            return Some(Unit::percent());
        }
        // A word with other meanings is a unit only where its own text speaks of what it measures.
        let [is_weight, is_money, is_length] =
            [&OF_WEIGHT, &OF_MONEY, &OF_LENGTH].map(|words| has(self.pieces, words));
        let money = match () {
            () if self.sees("pound pounds")
                && (is_weight
                    || self.pieces.get(start + 1).is_some_and(|it| it.is("of")) && !is_money) =>
            {
                None
            }
            () if self.sees("pound pounds") && !is_money => return None,
            () if self.sees("foot feet yard yards m meter meters") && (is_money || !is_length) => {
                return None;
            }
            () if self.take("cent|cents") => {
                Some((if self.pair_has("€ euro euros") { "€" } else { "$" }, 100))
            }
            () => self.row_in(&CURRENCIES).and_then(|it| Some((it[1], it[2].parse().ok()?))),
        };
        if let Some((sign, parts)) = money {
            let unit = Unit::base(Dimension::Money(sign));
            return Some(Unit { scale: ratio(1, parts), pattern: pattern(self), ..unit });
        }
        if let Some(unit) = self.row_in(&UNITS) {
            return Unit::physical(unit[1], unit[2], pattern(self));
        }
        self.expect("degrees|degree|°")?;
        Some(Unit { pattern: "{} degrees".into(), ..Unit::base(Dimension::Degrees) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quantity::exact::whole;

    #[test]
    fn fend_has_an_exact_worth_for_every_unit() {
        let unit = |name, base| Unit::physical(name, base, String::new());
        for line in UNITS.iter() {
            let &[_, name, base] = &line[..] else { panic!("{line:?}") };
            assert!(unit(name, base).is_some_and(|unit| unit.scale > whole(0)), "{name}");
        }
        assert_eq!(unit("mile", "m").unwrap().scale, ratio(1_609_344, 1000));
        assert_eq!(unit("year", "month").unwrap().scale, whole(12));
        assert_eq!(unit("°F", "K").unwrap().to_base(&whole(32)), ratio(27_315, 100));
    }
}

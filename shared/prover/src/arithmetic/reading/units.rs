//! The words for units. What each is worth comes from fend.

use super::cursor::Cursor;
use crate::arithmetic::exact::ratio;
use crate::arithmetic::piece::{has, text};
use crate::arithmetic::unit::{Dimension, Unit};

/// The words, fend's name for the unit, and its name for the base unit. A unit comes before any
/// that its words start with. Gallons differ between countries, so they are not measured in litres.
const PHYSICAL: &[(&str, (&str, &str))] = &[
    (
        "km / h|kph|kmh|km per hour|km an hour|kilometres per hour|kilometers per hour",
        ("km/h", "m/s"),
    ),
    ("mph|miles per hour|miles an hour", ("mph", "m/s")),
    ("m / s|metres per second|meters per second", ("m/s", "m/s")),
    ("square metres|square meters|sq m|m ²", ("m^2", "m^2")),
    ("square kilometres|square kilometers|square km|km ²", ("km^2", "m^2")),
    ("square feet|sq ft", ("ft^2", "m^2")),
    ("square miles", ("mile^2", "m^2")),
    ("hectare|hectares", ("hectare", "m^2")),
    ("acre|acres", ("acre", "m^2")),
    ("mm|millimetre|millimetres|millimeter|millimeters", ("mm", "m")),
    ("cm|centimetre|centimetres|centimeter|centimeters", ("cm", "m")),
    ("m|metre|metres|meter|meters", ("m", "m")),
    ("km|kilometre|kilometres|kilometer|kilometers", ("km", "m")),
    ("inch|inches", ("inch", "m")),
    ("ft|foot|feet", ("foot", "m")),
    ("yard|yards", ("yard", "m")),
    ("mile|miles", ("mile", "m")),
    ("mcg|µg|microgram|micrograms", ("microgram", "kg")),
    ("mg|milligram|milligrams", ("mg", "kg")),
    ("g|gram|grams|gramme|grammes", ("g", "kg")),
    ("kg|kgs|kilo|kilos|kilogram|kilograms", ("kg", "kg")),
    ("tonne|tonnes|metric ton|metric tons", ("tonne", "kg")),
    ("oz|ounce|ounces", ("ounce", "kg")),
    ("lb|lbs|pound|pounds", ("lb", "kg")),
    ("ml|millilitre|millilitres|milliliter|milliliters", ("ml", "l")),
    ("cl|centilitre|centilitres|centiliter|centiliters", ("cl", "l")),
    ("l|litre|litres|liter|liters", ("l", "l")),
    ("pint|pints", ("pint", "gallon")),
    ("quart|quarts", ("quart", "gallon")),
    ("gallon|gallons", ("gallon", "gallon")),
    ("ms|millisecond|milliseconds", ("ms", "s")),
    ("sec|secs|second|seconds", ("s", "s")),
    ("min|mins|minute|minutes", ("minute", "s")),
    ("h|hr|hrs|hour|hours", ("hour", "s")),
    ("day|days", ("day", "s")),
    ("week|weeks", ("week", "s")),
    ("fortnight|fortnights", ("fortnight", "s")),
    ("month|months", ("month", "month")),
    ("year|years", ("year", "month")),
    ("decade|decades", ("decade", "month")),
    ("century|centuries", ("century", "month")),
    ("° c|℃|degrees celsius|degrees centigrade|degrees c|degree celsius|celsius", ("°C", "K")),
    ("° f|℉|degrees fahrenheit|degrees f|degree fahrenheit|fahrenheit", ("°F", "K")),
    ("kb|kilobyte|kilobytes", ("kB", "byte")),
    ("mb|megabyte|megabytes", ("MB", "byte")),
    ("gb|gigabyte|gigabytes", ("GB", "byte")),
    ("tb|terabyte|terabytes", ("TB", "byte")),
    ("watt|watts", ("W", "W")),
    ("kw|kilowatt|kilowatts", ("kW", "W")),
    ("megawatt|megawatts", ("MW", "W")),
];

const SIGNS: &[(&str, &str)] = &[("$|usd", "$"), ("€|eur", "€"), ("£|gbp", "£"), ("¥", "¥")];

/// With how many of the unit make one of the currency.
const CURRENCIES: &[(&str, (&str, i64))] = &[
    ("dollar|dollars|usd|$", ("$", 1)),
    ("euro|euros|eur|€", ("€", 1)),
    ("pound|pounds|gbp", ("£", 1)),
    ("yen", ("¥", 1)),
    ("penny|pence", ("£", 100)),
];

const OF_WEIGHT: &str = "weigh weighs weighed weighing weight heavy heavier lighter kg kilo kilos \
    kilograms grams ounces oz lb lbs";
const OF_MONEY: &str = "cost costs pay pays paid price spent earns earned £ pence";

impl Cursor<'_> {
    /// The sign before a sum of money.
    pub fn currency(&mut self) -> Option<Unit> {
        let sign = self.choose(SIGNS)?;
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
        let is_weight =
            has(self.pieces, OF_WEIGHT) || self.pair_has(OF_WEIGHT) && !has(self.pieces, OF_MONEY);
        let money = match () {
            () if is_weight && self.sees("pound pounds") => None,
            () if self.take("cent|cents") => {
                Some((if self.pair_has("€ euro euros") { "€" } else { "$" }, 100))
            }
            () => self.choose(CURRENCIES),
        };
        if let Some((sign, parts)) = money {
            let unit = Unit::base(Dimension::Money(sign));
            return Some(Unit { scale: ratio(1, parts), pattern: pattern(self), ..unit });
        }
        if let Some((name, base)) = self.choose(PHYSICAL) {
            return Unit::physical(name, base, pattern(self));
        }
        self.expect("degrees|degree|°")?;
        Some(Unit { pattern: "{} degrees".into(), ..Unit::base(Dimension::Degrees) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arithmetic::exact::whole;

    #[test]
    fn fend_has_an_exact_worth_for_every_unit() {
        let unit = |name, base| Unit::physical(name, base, String::new());
        for (_, (name, base)) in PHYSICAL {
            assert!(unit(name, base).is_some_and(|unit| unit.scale > whole(0)), "{name}");
        }
        assert_eq!(unit("mile", "m").unwrap().scale, ratio(1_609_344, 1000));
        assert_eq!(unit("year", "month").unwrap().scale, whole(12));
        assert_eq!(unit("°F", "K").unwrap().to_base(&whole(32)), ratio(27_315, 100));
    }
}

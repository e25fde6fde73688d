//! Numbers that are never rounded: 0.1 and 0.2 make 0.3.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

pub type Exact = BigRational;

/// A longer row of digits is a code, and would be slow to reckon with.
const LONGEST: usize = 24;
/// The most decimal places that are shown in full.
const PLACES: i32 = 6;

pub fn whole(number: i64) -> Exact {
    Exact::from_integer(number.into())
}

pub fn ratio(numerator: i64, denominator: i64) -> Exact {
    whole(numerator) / whole(denominator)
}

/// "1,200.5" or "2/3". "1,5" is no English number, and "007" is a name.
pub fn parse(text: &str) -> Option<Exact> {
    if let Some((numerator, denominator)) = text.split_once('/') {
        let denominator =
            parse(denominator).filter(|it| !it.is_zero() && !denominator.contains('/'));
        return Some(parse(numerator)? / denominator?);
    }
    let (integer, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = integer.replace(',', "") + fraction;
    let is_plain = text.len() <= LONGEST
        && digits.bytes().all(|digit| digit.is_ascii_digit())
        && integer.split(',').skip(1).all(|group| group.len() == 3)
        && (integer.len() == 1 || !integer.starts_with('0'));
    let number: Exact = digits.parse().ok().filter(|_| is_plain)?;
    Some(number / whole(10).pow(fraction.len() as i32))
}

/// In decimals, with "…" where they go on.
pub fn show(number: &Exact) -> String {
    let ends = (number * whole(10).pow(PLACES)).is_integer();
    let places = if ends { PLACES } else { 3 } as usize;
    let digits = (number.abs() * whole(10).pow(places as i32)).to_integer().to_string();
    let digits = format!("{digits:0>width$}", width = places + 1);
    let (integer, fraction) = digits.split_at(digits.len() - places);
    let mut text = String::from(if number.is_negative() { "−" } else { "" });
    for (index, digit) in integer.char_indices() {
        text.extend((index > 0 && (integer.len() - index) % 3 == 0).then_some(','));
        text.push(digit);
    }
    match (ends, fraction.trim_end_matches('0')) {
        (true, "") => text,
        (true, fraction) => format!("{text}.{fraction}"),
        (false, _) => format!("{text}.{fraction}…"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_and_shown_without_loss() {
        assert_eq!(show(&(parse("0.1").unwrap() + parse("0.2").unwrap())), "0.3");
        assert_eq!(show(&-parse("1234567.50").unwrap()), "−1,234,567.5");
        assert_eq!(show(&parse("2/3").unwrap()), "0.666…");
        for text in ["1,5", "007", "1.2.3", "1/0", "3/5/2025", "10:30", "", &"9".repeat(25)] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}

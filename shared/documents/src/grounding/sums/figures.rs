//! The figures of a text, however its language writes them.

use std::ops::Range;
use std::sync::LazyLock;

use fancy_regex::Regex;

use super::units::{HOUR, SCALE, Unit};
use crate::grounding::terms::{TermKind, words};

/// A longer row of digits is a code.
const LONGEST: usize = 16;
const YEARS: Range<f64> = 1500.0..2100.0;

static FIGURE: LazyLock<Regex> = LazyLock::new(|| {
    let clock = r"(?<clock>[0-9]{1,2}(?:(?::[0-5][0-9])? ?[ap]\.?m\b|:[0-5][0-9]\b))";
    let number =
        r"(?<number>[0-9]{1,3}(?:[ \u{a0}\u{202f}][0-9]{3}\b)+(?:,[0-9]+)?|[0-9]+(?:[.,][0-9]+)*)";
    let percent = "(?<percent> ?(?:%|per ?cent|por ?ciento|por cento|pour cent|prozent))?";
    Regex::new(&format!("(?i){clock}|{number}{percent}")).expect("the pattern is valid")
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Amount,
    Percent,
    Year,
    /// A time of day, in hours.
    Clock,
}

#[derive(Debug, Clone)]
pub struct Figure {
    /// With its sign of currency and its unit.
    pub bytes: Range<usize>,
    pub kind: Kind,
    pub value: f64,
    /// What its last digit is worth.
    pub step: f64,
    pub unit: Option<Unit>,
}

/// Which of the two marks some texts are seen to use for decimals. That tells what "1.200" is.
#[derive(Clone, Copy, Default)]
pub struct Decimals {
    point: bool,
    comma: bool,
}

impl Decimals {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut seen = Self::default();
        let numbers = texts.into_iter().flat_map(|text| FIGURE.find_iter(text).flatten());
        for mark in numbers.filter_map(|number| Self::default().mark(number.as_str())) {
            *if mark == '.' { &mut seen.point } else { &mut seen.comma } = true;
        }
        seen
    }

    /// The decimal mark of a `number`, if it has one.
    fn mark(self, number: &str) -> Option<char> {
        let number = number.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        let at = number.rfind(['.', ','])?;
        let mark = char::from(number.as_bytes()[at]);
        let whole = &number[..at];
        let may_group = number.len() - at == 4 && !whole.starts_with('0');
        let is_known =
            if mark == '.' { self.point && !self.comma } else { self.comma && !self.point };
        let is_second = whole.contains(['.', ',']);
        (!whole.contains(mark) && (!may_group || is_known || is_second)).then_some(mark)
    }

    /// The value of a `number`, and that of its last digit.
    fn read(self, number: &str) -> Option<[f64; 2]> {
        let (whole, fraction) = match self.mark(number) {
            Some(mark) => number.rsplit_once(mark)?,
            None => (number, ""),
        };
        let groups = Vec::from_iter(whole.split(|letter: char| !letter.is_ascii_digit()));
        // Dates and versions have other groups, and codes have leading zeros.
        let is_number = groups[1..].iter().all(|group| group.len() == 3)
            && (whole.len() == 1 || !whole.starts_with('0'))
            && number.len() <= LONGEST;
        let value = format!("{}.{fraction}0", groups.concat()).parse().ok()?;
        is_number.then(|| [value, 0.1_f64.powi(fraction.len() as i32)])
    }
}

impl Figure {
    pub fn dimension(&self) -> Option<&'static str> {
        self.unit.map(|unit| unit.dimension)
    }

    /// Its value in the unit of `other`, if both have one of the same dimension.
    pub fn as_for(&self, other: &Self) -> f64 {
        match self.unit.zip(other.unit).filter(|_| self.dimension() == other.dimension()) {
            Some((own, other)) => own.convert(self.value, other),
            None => self.value,
        }
    }

    /// With any sign before it, and any scale and unit after it.
    fn with_unit(mut self, text: &str) -> Self {
        let sign = text[..self.bytes.start].chars().next_back().map(String::from);
        if let Some(sign) = sign.filter(|it| Unit::named(it).is_some_and(Unit::is_money)) {
            self.bytes.start -= sign.len();
            self.unit = Unit::named(&sign);
        }
        for _ in 0..2 {
            let rest = text[self.bytes.end..].trim_start_matches([' ', '-']);
            let is_in_name = |letter: char| letter.is_alphabetic() || "°$€£¥₹".contains(letter);
            let name = &rest[..rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len())];
            // In "£2m" that is no metre.
            let unit = Unit::named(match name {
                "m" | "M" if self.unit.is_some() => "million",
                "b" | "B" if self.unit.is_some() => "billion",
                _ => name,
            });
            match unit {
                Some(unit) if unit.dimension == SCALE => {
                    self.value *= unit.factor;
                    self.step *= unit.factor;
                }
                Some(unit) if self.unit.is_none() => self.unit = Some(unit),
                _ => break,
            }
            self.bytes.end = text.len() - rest.len() + name.len();
        }
        if self.unit.is_none() && self.bytes.len() == 4 && YEARS.contains(&self.value) {
            self.kind = Kind::Year;
        }
        self
    }

    /// With any minus before it. The dash of "2-4" is none.
    fn signed(mut self, text: &str) -> Self {
        if let Some(before) = text[..self.bytes.start].strip_suffix(['-', '−'])
            && (before.is_empty() || before.ends_with([' ', '(', '$', '€', '£']))
        {
            self.bytes.start = before.len();
            self.value = -self.value;
        }
        self
    }
}

/// In order. Numbers in words are known up to twenty, in English.
pub fn figures(text: &str, decimals: Decimals) -> Vec<Figure> {
    let amount = |bytes, [value, step]: [f64; 2]| Figure {
        bytes,
        kind: Kind::Amount,
        value,
        step,
        unit: None,
    };
    let in_digits = FIGURE.captures_iter(text).flatten().filter_map(|found| {
        let bytes = found.get(0)?.range();
        // "A4" is a name, and "3/5" a date.
        let is_joined = text[..bytes.start]
            .ends_with(|it: char| it.is_alphabetic() || "/#:".contains(it))
            || text[bytes.end..]
                .strip_prefix('/')
                .is_some_and(|it| it.starts_with(char::is_numeric));
        if is_joined {
            return None;
        }
        let Some(number) = found.name("number") else {
            let hours = hours(found.name("clock")?.as_str())?;
            return Some(Figure {
                kind: Kind::Clock,
                unit: Some(HOUR),
                ..amount(bytes, [hours, 1e-6])
            });
        };
        let figure = amount(bytes, decimals.read(number.as_str())?);
        Some(match found.name("percent") {
            Some(_) => Figure { kind: Kind::Percent, ..figure }.signed(text),
            None => figure.with_unit(text).signed(text),
        })
    });
    let spelt = words(text)
        .filter(|it| it.kind == TermKind::Number && it.word.starts_with(char::is_alphabetic));
    let spelt = Vec::from_iter(spelt);
    let in_words = spelt.chunk_by(|a, b| b.bytes.start == a.bytes.end + 1).filter_map(|number| {
        let figure =
            amount(number[0].bytes.clone(), [number[0].key.parse().ok()?, 1.0]).with_unit(text);
        // Of "twenty-five" it has read only a part.
        (figure.bytes.end >= number[number.len() - 1].bytes.end).then_some(figure)
    });
    let mut all = Vec::from_iter(in_digits.chain(in_words));
    all.sort_by_key(|figure| figure.bytes.start);
    all
}

/// "5:30 pm" is 17.5.
fn hours(clock: &str) -> Option<f64> {
    let mut parts = clock.split(|letter: char| !letter.is_ascii_digit()).map(str::parse::<u8>);
    let hour = parts.next()?.ok()?;
    let minutes = parts.next().and_then(Result::ok).unwrap_or(0);
    let hour = match clock.to_lowercase() {
        clock if clock.contains('p') => hour % 12 + 12,
        clock if clock.contains('a') => hour % 12,
        _ => hour,
    };
    Some(f64::from(hour) + f64::from(minutes) / 60.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<(&str, f64)> {
        let all = figures(text, Decimals::of([text]));
        all.into_iter().map(|figure| (&text[figure.bytes], figure.value)).collect()
    }

    #[test]
    fn a_figure_is_read_as_its_language_writes_it() {
        assert_eq!(read("$1,200.50 or 1,200"), [("$1,200.50", 1200.5), ("1,200", 1200.0)]);
        assert_eq!(read("1.200,50 € für 1.200"), [("1.200,50 €", 1200.5), ("1.200", 1200.0)]);
        assert_eq!(read("0.300 and 2.500"), [("0.300", 0.3), ("2.500", 2.5)]);
        assert_eq!(read("12 000 km, 1,5 %"), [("12 000 km", 12000.0), ("1,5 %", 1.5)]);
        assert_eq!(read("£2.5m for three days"), [("£2.5m", 2.5e6), ("three days", 3.0)]);
        assert_eq!(
            read("$2M, -10 °C, 2-4"),
            [("$2M", 2e6), ("-10 °C", -10.0), ("2", 2.0), ("4", 4.0)]
        );
        assert_eq!(read("twenty-five, two hundred, two million"), [("two million", 2e6)]);
        assert_eq!(read("9 am-5:30 pm"), [("9 am", 9.0), ("5:30 pm", 17.5)]);
    }

    #[test]
    fn names_codes_and_dates_are_no_figures() {
        assert_eq!(read("A4, v2, #17, 007, 1.2.3, 3/5/2025, 12.03.2024, 12345678901234567"), []);
    }
}

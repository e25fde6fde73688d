//! Numbers in figures and in words.

use super::cursor::Cursor;
use crate::arithmetic::exact::{self, Exact, ratio, whole};
use crate::vocabulary::{SCALES, TENS, UNITS};

const PARTS: &[(&str, i64)] = &[
    ("half", 2),
    ("third|thirds", 3),
    ("quarter|quarters|fourth|fourths", 4),
    ("fifth|fifths", 5),
    ("sixth|sixths", 6),
    ("eighth|eighths", 8),
    ("tenth|tenths", 10),
];

/// What may be written straight after a sum of money.
const SHORT_SCALES: &[(&str, i64)] = &[("k", 1_000), ("m|mn", 1_000_000), ("bn|b", 1_000_000_000)];

/// "4.1 million", with the two kept apart, since "from 4.1 to 5.3 million" says the second once.
#[derive(Clone)]
pub struct Numeral {
    pub digits: Exact,
    pub scale: Exact,
}

impl Numeral {
    pub fn value(&self) -> Exact {
        &self.digits * &self.scale
    }
}

impl Cursor<'_> {
    /// 1 or −1. The dash of "2-4" and "COVID-19" is no sign.
    pub fn sign(&mut self) -> Exact {
        let is_dash = self.sees("- − –")
            && (self.next().is_some_and(|dash| !dash.is_joined) || self.follows("$ € £"))
            && self.pieces.get(self.at + 1).is_some_and(|figure| figure.is_joined);
        whole(if self.take(if is_dash { "-|−|–" } else { "minus|negative" }) { -1 } else { 1 })
    }

    pub fn numeral(&mut self, is_money: bool) -> Option<Numeral> {
        self.attempt(|cursor| {
            let sign = cursor.sign();
            let mut digits = (cursor.take_with(|piece| exact::parse(&piece.key)))
                .or_else(|| cursor.spelt())
                .or_else(|| cursor.article_before_scale())?;
            if cursor.take("and a half|½") {
                digits += ratio(1, 2);
            }
            let mut scale = whole(1);
            while let Some(factor) = cursor.scale() {
                scale *= factor;
            }
            if is_money && let Some(factor) = cursor.choose(SHORT_SCALES) {
                scale *= whole(factor);
            }
            Some(Numeral { digits: sign * digits, scale })
        })
    }

    /// "Half", "a third", "three-quarters".
    pub fn fraction(&mut self) -> Option<Exact> {
        self.attempt(|cursor| {
            let count = if cursor.take("a|an") || cursor.sees("half") {
                1
            } else {
                cursor.below_hundred()?
            };
            cursor.take("-");
            Some(ratio(count, cursor.choose(PARTS)?))
        })
    }

    fn scale(&mut self) -> Option<Exact> {
        self.choose(&SCALES).map(whole)
    }

    /// The 1 of "a million", or the half of "half a million".
    fn article_before_scale(&mut self) -> Option<Exact> {
        self.attempt(|cursor| {
            let part = cursor.fraction().inspect(|_| _ = cursor.take("of")).unwrap_or(whole(1));
            cursor.expect("a")?;
            cursor.clone().scale().map(|_| part)
        })
    }

    /// "Two thousand five hundred and ten". The scale of "two million" is left to be read.
    fn spelt(&mut self) -> Option<Exact> {
        let mut total = whole(0);
        let mut group = whole(self.below_hundred()?);
        let mut has_rest = false;
        loop {
            let mut ahead = *self;
            let Some(scale) = ahead.scale() else { break };
            let after_scale = ahead;
            ahead.take("and");
            let rest = ahead.below_hundred();
            if rest.is_none() && !has_rest {
                break;
            }
            group *= &scale;
            if scale > whole(100) {
                total += std::mem::take(&mut group);
            }
            group += whole(rest.unwrap_or(0));
            has_rest = true;
            *self = if rest.is_some() { ahead } else { after_scale };
        }
        Some(total + group)
    }

    fn below_hundred(&mut self) -> Option<i64> {
        let among = |cursor: &mut Self, names: &[&str]| {
            cursor
                .take_with(|piece| (0..).zip(names).find(|(_, name)| **name == piece.key))
                .map(|(at, _)| at)
        };
        let Some(tens) = among(self, &TENS) else { return among(self, &UNITS) };
        let units = self.attempt(|cursor| {
            cursor.take("-");
            among(cursor, &UNITS[..10])
        });
        Some(20 + 10 * tens + units.unwrap_or(0))
    }
}

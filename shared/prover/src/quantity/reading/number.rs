//! Numbers in figures and in words.

use super::cursor::Cursor;
use crate::lexicon::{NUMBERS, PARTS, SCALES, SHORT_SCALES};
use crate::quantity::exact::{self, Exact, ratio, whole};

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
            while let Some(factor) = cursor.number_in(&SCALES).map(whole) {
                scale *= factor;
            }
            if is_money && let Some(factor) = cursor.number_in(&SHORT_SCALES) {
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
            Some(ratio(count, cursor.number_in(&PARTS)?))
        })
    }

    /// The 1 of "a million", or the half of "half a million".
    fn article_before_scale(&mut self) -> Option<Exact> {
        self.attempt(|cursor| {
            let part = cursor.fraction().inspect(|_| _ = cursor.take("of")).unwrap_or(whole(1));
            cursor.expect("a")?;
            cursor.clone().number_in(&SCALES).map(|_| part)
        })
    }

    /// "Two thousand five hundred and ten". The scale of "two million" is left to be read.
    fn spelt(&mut self) -> Option<Exact> {
        let mut total = whole(0);
        let mut group = whole(self.below_hundred()?);
        let mut has_rest = false;
        loop {
            let mut ahead = *self;
            let Some(scale) = ahead.number_in(&SCALES).map(whole) else { break };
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
        let first = self.number_in(&NUMBERS)?;
        let units = self.attempt(|cursor| {
            cursor.take("-");
            cursor.number_in(&NUMBERS).filter(|&units| first >= 20 && units < 10)
        });
        Some(first + units.unwrap_or(0))
    }
}

//! The quantifiers, and which implies which. Negative ones are read as the negation of these: "no"
//! is not some, "few" is not plenty, and "at most two" is not at least three.

use sequitur_types::Polarity;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Quantifier {
    /// Also "a", "the" and a bare noun.
    Some,
    Several,
    /// Many by number, whatever their share.
    Plenty,
    Many,
    Most,
    AlmostAll,
    Every,
    Both,
    /// A bare numeral. Three dogs are at least two, but nobody would call them "two dogs".
    Count(u64),
    AtLeast(u64),
    /// "Exactly two" is between two and two.
    Between(u64, u64),
    /// That of a superlative or an ordinal, which picks another thing if the noun changes.
    Unique,
    Only,
}

impl Quantifier {
    /// The polarity of the noun and its modifiers.
    pub fn restrictor(self) -> Polarity {
        match self {
            Self::Every => Polarity::Down,
            _ if self.is_existential() => Polarity::Up,
            _ => Polarity::Flat,
        }
    }

    /// The polarity of what is said of them.
    pub fn scope(self) -> Polarity {
        match self {
            Self::Between(..) | Self::Only => Polarity::Flat,
            _ => Polarity::Up,
        }
    }

    /// Whether it says only that there are enough things of some description.
    pub fn is_existential(self) -> bool {
        use Quantifier::{AtLeast, Count, Plenty, Several};
        matches!(self, Self::Some | Several | Plenty | Count(_) | AtLeast(_))
    }

    /// Whether "Q dogs are pets" is the same as "Q pets are dogs".
    pub fn is_symmetric(self) -> bool {
        self.is_existential() || matches!(self, Self::Between(..))
    }

    /// Whether "self A are B" makes "other A are B" true. As in speech, "every" is taken to be said
    /// of something.
    pub fn implies(self, other: Self) -> bool {
        match (self, other) {
            (_, Self::Some) => self.fewest() > 0,
            (_, Self::AtLeast(least)) => self.fewest() >= least,
            (Self::Between(least, most), Self::Between(low, high)) => low <= least && most <= high,
            (Self::Between(least, most), Self::Count(count)) => least == count && most == count,
            (Self::Both, Self::Every | Self::Count(2))
            | (Self::Every | Self::AlmostAll, Self::Most) => true,
            (Self::Many, Self::Plenty) | (Self::Many | Self::Plenty, Self::Several) => true,
            (_, Self::Several) if self.fewest() > 2 => true,
            _ => self == other,
        }
    }

    /// Whether the two cannot be true of the same things.
    pub fn excludes(self, other: Self) -> bool {
        let below = |a: Self, b: Self| matches!(a, Self::Between(_, most) if most < b.fewest());
        below(self, other) || below(other, self)
    }

    pub fn fewest(self) -> u64 {
        match self {
            Self::Count(least) | Self::AtLeast(least) | Self::Between(least, _) => least,
            Self::Several | Self::Plenty | Self::Many | Self::AlmostAll | Self::Both => 2,
            Self::Some | Self::Most | Self::Every | Self::Unique | Self::Only => 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Quantifier::*;

    #[test]
    fn numbers_imply_the_ranges_that_hold_them() {
        assert!(Count(3).implies(AtLeast(2)) && Between(3, 3).implies(Between(2, 5)));
        assert!(!Count(3).implies(Count(2)) && !AtLeast(3).implies(AtLeast(4)));
        assert!(!Between(0, 2).implies(Some));
        assert!(Between(2, 2).excludes(Count(6)) && !Count(2).excludes(Count(6)));
    }
}

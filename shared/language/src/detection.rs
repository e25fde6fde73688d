//! Whether a pair is in the language that a method knows.

use std::fmt;

use sequitur_types::{Pair, Side};
use whatlang::{Detector, Lang};

use super::is_foreign;
use crate::lexicon::Idf;

/// How much of each text is looked at.
const SAMPLE_CHARS: usize = 300;

/// Among all that the detector knows, a sentence is too short to tell one from the next.
const COMMON: [Lang; 7] =
    [Lang::Eng, Lang::Por, Lang::Spa, Lang::Fra, Lang::Deu, Lang::Ita, Lang::Nld];

/// A language that some method knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    English,
    /// Portuguese, Brazilian or European.
    Portuguese,
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::English => "English",
            Self::Portuguese => "Portuguese",
        })
    }
}

impl Language {
    /// What stands for the name of a language that cannot be told.
    pub const UNNAMED: &str = "another language";

    /// The English name of the pair's language, if that is clearly not this one.
    pub fn other_in(self, pair: &Pair) -> Option<&'static str> {
        self.other_by(pair, &Idf::empty())
    }

    /// The same with the counts of English words, which tell of a shorter text.
    pub fn other_by(self, pair: &Pair, idf: &Idf) -> Option<&'static str> {
        match self {
            // By their letters alone, a few English words may be taken for Dutch or French.
            Self::English => Side::BOTH
                .iter()
                .any(|&side| is_foreign(pair.text(side), idf))
                .then(|| self.other_by_letters(pair).unwrap_or(Self::UNNAMED)),
            Self::Portuguese => self.other_by_letters(pair),
        }
    }

    fn other_by_letters(self, pair: &Pair) -> Option<&'static str> {
        let sample = |side| String::from_iter(pair.text(side).chars().take(SAMPLE_CHARS));
        let text = Side::BOTH.map(sample).join(" ");
        let script = whatlang::detect_script(&text)?;
        if script != whatlang::Script::Latin {
            return whatlang::detect_lang(&text).map(Lang::eng_name);
        }
        let likeliest = Detector::with_allowlist(COMMON.into()).detect_lang(&text)?;
        let duel = Detector::with_allowlist(vec![self.lang(), likeliest]).detect(&text)?;
        (duel.lang() != self.lang() && duel.is_reliable()).then(|| duel.lang().eng_name())
    }

    fn lang(self) -> Lang {
        match self {
            Self::English => Lang::Eng,
            Self::Portuguese => Lang::Por,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_pair_is_told_by_its_words() {
        let idf = Idf::from_bytes(&std::fs::read("../../static/idf.txt").unwrap()).unwrap();
        let other = |[premise, hypothesis]: [&str; 2]| {
            Language::English.other_by(&Pair::new(premise, hypothesis).unwrap(), &idf)
        };
        for english in [
            ["Ten men sleep.", "Seven men sleep."],
            ["Ben drove a green van.", "Ben drove a van."],
            ["Prices rose.", "Prices dropped."],
            ["Jean ate a croissant.", "Jean ate."],
        ] {
            assert_eq!(other(english), None, "{english:?}");
        }
        assert!(other(["Pedro nunca comeu peixe.", "Pedro comeu peixe."]).is_some());
    }

    #[test]
    fn only_a_clear_case_is_named() {
        let others = |premise, hypothesis| {
            let pair = Pair::new(premise, hypothesis).unwrap();
            [Language::English, Language::Portuguese].map(|known| known.other_in(&pair))
        };
        assert_eq!(
            others("The children are playing in the garden.", "Nobody is in the house."),
            [None, Some("English")]
        );
        assert_eq!(
            others("As crianças estão brincando no jardim.", "Não há ninguém em casa."),
            [Some("Portuguese"), None]
        );
        assert_eq!(others("Ana won.", "Rui lost.")[0], None);
        assert_eq!(others("12 + 3", "15"), [None, None]);
        assert!(others("Дети играют в саду.", "В доме никого нет.")[0].is_some());
    }
}

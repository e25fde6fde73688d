//! A text's words in the three forms that the features read.

use rphonetic::{DoubleMetaphone, Encoder};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// Each has a form for every word, and no punctuation.
pub struct Views {
    pub original: Vec<String>,
    pub lower: Vec<String>,
    /// By Double Metaphone. A word that it has no sound for, such as a number, stands for itself.
    pub phonetic: Vec<String>,
}

impl Views {
    pub fn of(text: &str) -> Self {
        let original =
            Vec::from_iter(text.unicode_words().map(|word| String::from_iter(word.nfc())));
        let lower = Vec::from_iter(original.iter().map(|word| word.to_lowercase()));
        let phonetic = lower.iter().map(|word| sound(word)).collect();
        Self { original, lower, phonetic }
    }
}

fn sound(word: &str) -> String {
    let letters = String::from_iter(word.replace('ç', "s").nfd().filter(char::is_ascii_alphabetic));
    let code = DoubleMetaphone::default().encode(&letters);
    if code.is_empty() { word.to_owned() } else { code }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_sound_meet() {
        let views = Views::of("Caça, cassa: 1962 — Sofia/Sophia 東");
        assert_eq!(views.lower, ["caça", "cassa", "1962", "sofia", "sophia", "東"]);
        assert_eq!(views.phonetic, ["KS", "KS", "1962", "SF", "SF", "東"]);
    }

    #[test]
    fn any_letters_have_a_sound() {
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 0..50_000 {
            let word = String::from_iter((0..rng.usize(1..7)).map(|_| rng.lowercase()));
            assert!(!sound(&word).is_empty(), "{word}");
        }
    }

    #[test]
    fn an_accent_is_the_same_however_it_was_typed() {
        assert_eq!(Views::of("le\u{301}gua").original, Views::of("légua").original);
    }
}

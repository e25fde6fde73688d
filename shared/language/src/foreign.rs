//! Whether a text is in some other language than English.
//!
//! Letter statistics need a paragraph, and a hypothesis has five words. So the words vote: those
//! that English has against those that it lacks. Names have no vote.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::folded;
use crate::lexicon::Idf;

/// How many of a text's words are looked at.
const SAMPLE_WORDS: usize = 200;
/// Fewer words may be a name or a title.
const SENTENCE_WORDS: usize = 5;
/// The counts are of film subtitles, which have a few words of other languages too.
const LEAST_COUNT: u32 = 8;

/// Each has two votes.
pub const ENGLISH: &str = "the and of to is are were be been has have had not that this with for from \
    it he she they we you his her their my at by does did";
/// Common in English, and in its neighbours too.
const SHARED: &str = "a i as do no me on an am in so was die man hat war son come";
/// The commonest words of Portuguese, Spanish, French, Italian, German and Dutch.
const OTHER: &str = "o os um uma e de da das dos na nas ao em que com por para foi tem ele ela eu nao meu \
    não vou vai vamos está estão são você quando isso muito mais \
    el la los las un una y es en del con su muy hay yo se al lo \
    le les une des du et est il elle je ne pas sur au dans nous vous \
    di che non ha ho gli della sono mi \
    der den dem ein eine ist und nicht ich er sie mit auf kein zu im \
    het een niet ik zijn van op";

/// Whether `text` is clearly not English, going by the words that `idf` has counted.
pub fn is_foreign(text: &str, idf: &Idf) -> bool {
    static LISTS: LazyLock<[HashSet<&str>; 3]> =
        LazyLock::new(|| [ENGLISH, SHARED, OTHER].map(|list| list.split(' ').collect()));
    let has_case = text.contains(char::is_lowercase);
    let mut english = 0;
    let mut other = 0;
    let mut unknown = 0;
    let is_in_word = |c: char| c.is_alphanumeric() || "'’_".contains(c) || is_accent(c);
    let words = text.split(|c| !is_in_word(c)).filter(|word| word.starts_with(char::is_alphabetic));
    for (index, word) in words.take(SAMPLE_WORDS).enumerate() {
        let is_capitalised = has_case && word.starts_with(char::is_uppercase);
        let word = folded(word);
        let stem = word.split('\'').next().unwrap_or_default();
        let [is_english, is_shared, is_other] = LISTS.each_ref().map(|list| list.contains(stem));
        let is_code = word.contains(|c: char| c.is_numeric() || c == '_');
        if word.contains(|c: char| c.is_alphabetic() && !is_latin(c)) {
            other += 1;
        } else if is_capitalised && index > 0 || is_code || is_shared {
            continue;
        } else if is_english {
            english += 2;
        } else if is_other {
            other += 1;
        } else if idf.count(stem) >= LEAST_COUNT {
            english += 1;
        } else if !is_capitalised && !word.is_ascii() {
            other += 1;
        } else if !is_capitalised && !idf.is_empty() && idf.count(stem) == 0 {
            unknown += 1;
        }
    }
    // English has rare words of its own, so those count for less where nothing else is foreign.
    other > 0 && other + unknown >= english || unknown > 2 * english
}

/// Whether any whole sentence of a `text` is not English. Among many, some have only rare words, so those do not tell here.
pub fn has_foreign_sentence(text: &str, idf: &Idf) -> bool {
    let mut sentences = text
        .split(['.', '!', '?', '\n'])
        .filter(|it| it.split_whitespace().count() >= SENTENCE_WORDS);
    sentences.any(|sentence| is_foreign(sentence, &Idf::empty()) && is_foreign(sentence, idf))
}

fn is_latin(letter: char) -> bool {
    matches!(letter, 'A'..='\u{24f}' | '\u{1e00}'..='\u{1eff}')
}

fn is_accent(mark: char) -> bool {
    matches!(mark, '\u{300}'..='\u{36f}')
}

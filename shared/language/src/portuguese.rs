//! Whether a text's words could be Portuguese at all, by the rules of its spelling.

use super::foreign::ENGLISH;

const VOWELS: &str = "aeiouáàâãéêíóôõúü";
/// The consonants that a word may end in.
const FINALS: &str = "lmnrsxz";
/// The most consonants in a row, as in "construir".
const LONGEST_CLUSTER: usize = 4;

/// Whether half of its words are, or more. Names and loans need not be, so one with a capital inside a
/// sentence is not counted.
pub fn is_spelt_as_portuguese(text: &str) -> bool {
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let counted =
        words.enumerate().filter(|(at, word)| *at == 0 || !word.starts_with(char::is_uppercase));
    let sound = Vec::from_iter(counted.map(|(_, word)| is_spellable(&word.to_lowercase())));
    sound.len() < 2 || 2 * sound.iter().filter(|&&is_sound| is_sound).count() >= sound.len()
}

fn is_spellable(word: &str) -> bool {
    let is_vowel = |letter: char| VOWELS.contains(letter);
    let letters = Vec::from_iter(word.chars());
    word.contains(is_vowel)
        && !ENGLISH.split(' ').any(|english| english == word && word != "for")
        && word.ends_with(|letter| is_vowel(letter) || FINALS.contains(letter))
        && !word.contains(['k', 'w', 'y'])
        && word.split('q').skip(1).all(|rest| rest.starts_with(['u', 'ü']))
        && word.split(is_vowel).all(|cluster| cluster.chars().count() <= LONGEST_CLUSTER)
        && letters.chunk_by(char::eq).all(|same| same.len() < 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mash_of_keys_is_told_from_bad_grammar() {
        for text in
            ["Os menino vai construir.", "Dorme gato o.", "Fiz o download do Skype.", "Mark saiu."]
        {
            assert!(is_spelt_as_portuguese(text), "{text}");
        }
        for text in
            ["asdf qwer zxcv", "aaa bbb ccc", "jkl hjk uiop", "My brother has never been to Spain."]
        {
            assert!(!is_spelt_as_portuguese(text), "{text}");
        }
    }
}

//! Words that say little of a text's topic.

use std::collections::HashSet;
use std::sync::LazyLock;

/// Whether a lower-cased word is on the list, which has its credit at its head.
pub fn is_stop_word(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lines = include_str!("stop_words.txt").lines().filter(|line| !line.starts_with('#'));
        lines.flat_map(str::split_whitespace).collect()
    });
    WORDS.contains(word)
}

/// Whether a lower-cased word is a Portuguese article, preposition, pronoun, conjunction or auxiliary.
pub fn is_portuguese_stop_word(word: &str) -> bool {
    const WORDS: &str = "a as o os um uma uns umas à às ao aos da das de do dos dum duma em na nas no nos num numa \
        com para pela pelas pelo pelos por sem sob sobre até entre após desde e ou mas nem que se como quando porque \
        eu tu ele ela eles elas nós você vocês me te lhe lhes seu sua seus suas meu minha nosso nossa dele dela \
        este esta estes estas esse essa esses essas isto isso aquele aquela deste desta desse dessa neste nesta \
        nesse nessa quem qual não já mais também é são era eram foi foram ser sido será serão está estão estava \
        estavam estar tem têm tinha tinham ter há havia vai vão";
    WORDS.split(' ').any(|known| known == word)
}

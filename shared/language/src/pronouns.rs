//! A pronoun that opens a sentence, and what it may stand for in the one before. It takes no
//! parse, since an encoder's worker has no analyser.

use std::ops::Range;

use super::folded;
use crate::lexicon::{is_portuguese_stop_word, is_stop_word};

/// The most words of a phrase that stands in for a pronoun, or that comes before one.
const LONGEST_PHRASE: usize = 8;

/// Verbs that no ending gives away.
const VERBS: &str = "is are was were has have had will would can could may might must should does do did \
    won lost said told made took gave went came became began ran led left met built bought sold paid wrote \
    grew rose fell held kept found sent spent taught brought got saw spoke drove flew set put cut cost hit \
    sits lies also never often still now recently currently who which that \
    é são foi foram era eram tem têm está estão vai fica fez teve não também que";
const DETERMINERS: &str = "the a an this these our their its his her o os as um uma";
/// A name after one of these is a place or a body, and no person.
const BEFORE_PLACES: &str = "in at from to on of the near em no na de do da";
const OPENERS: &str = "in on at after before during since when while although if as by for with despite \
    however also additionally moreover furthermore meanwhile overall finally first then later today \
    yesterday last according em depois além hoje ontem";

#[derive(Debug, Clone, PartialEq)]
pub struct Pronoun {
    /// In the sentence.
    pub bytes: Range<usize>,
    is_english: bool,
    pub is_person: bool,
    pub is_possessive: bool,
}

fn is_in(list: &str, word: &str) -> bool {
    let word = folded(word.trim_end_matches([',', '.', ':', ';']));
    list.split_whitespace().any(|listed| listed == word)
}

/// The sentence without an opening such as "In 1903," or "However,".
fn main_clause(sentence: &str) -> &str {
    let Some((opening, rest)) = sentence.split_once(", ") else { return sentence };
    let words = Vec::from_iter(opening.split(' '));
    if words.len() <= LONGEST_PHRASE && is_in(OPENERS, words[0]) { rest } else { sentence }
}

pub fn opening_pronoun(sentence: &str) -> Option<Pronoun> {
    let clause = main_clause(sentence);
    let word = clause.split([' ', '\'', '’', ',']).next()?;
    let start = sentence.len() - clause.len();
    let pronoun = Pronoun {
        bytes: start..start + word.len(),
        is_english: !is_in("ele ela eles elas", word),
        is_person: is_in("he she his her ele ela", word),
        is_possessive: is_in("his her its their", word),
    };
    // As in "It is wise to ask", "It seems that" and "It takes an hour".
    let next = Vec::from_iter(clause.split(' ').skip(1).take(4));
    let is_dummy = is_in("it", word)
        && (next.first().is_some_and(|verb| is_in("seems appears takes took rained rains", verb))
            || next.first().is_some_and(|verb| is_in("is was", verb))
                && next.get(1).is_some_and(|word| {
                    !word.ends_with("ed") && word.starts_with(char::is_lowercase)
                })
                && next.get(2).is_some_and(|word| is_in("to that whether", word)));
    let is_pronoun =
        word != "IT" && (pronoun.is_person || is_in("it its they their eles elas", word));
    (is_pronoun && !is_dummy).then_some(pronoun)
}

/// What a pronoun may stand for in the `sentence` before it: the subject, and one rival.
pub fn antecedents(sentence: &str, pronoun: &Pronoun) -> [Option<String>; 2] {
    let words = Vec::from_iter(main_clause(sentence).split(' '));
    // A heading is all subject.
    let is_title = words.len() <= LONGEST_PHRASE && !sentence.ends_with(['.', '!', '?']);
    let length = subject_length(&words).or(is_title.then_some(words.len()));
    let length = length.filter(|_| !is_in("there this that here i we you", words[0]));
    let (subject, rest) = words.split_at(length.unwrap_or(0));
    let rival = if pronoun.is_person { name(rest) } else { object(rest) };
    [length.map(|_| subject), rival].map(|words| Some(phrase(words?, pronoun)))
}

fn subject_length(words: &[&str]) -> Option<usize> {
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let opens_predicate = |at: usize| {
        let word = words[at];
        let before = words[at - 1];
        let follows_noun = !is_in(DETERMINERS, before) && !is_in(BEFORE_PLACES, before);
        let has_ending = ["ed", "s", "ou", "eu", "iu", "aram"]
            .iter()
            .any(|end| word.ends_with(end))
            && !word.ends_with("ss")
            && !word.contains(['\'', '’'])
            && !is_stop_word(word)
            && words.get(at + 1).is_none_or(|next| !is_in(VERBS, next) && !next.ends_with("ed"));
        before.ends_with([',', ':'])
            || !is_capitalised(word) && (is_in(VERBS, word) || follows_noun && has_ending)
    };
    (1..words.len().min(LONGEST_PHRASE + 1)).find(|&at| opens_predicate(at))
}

/// Whether a text seems to have a subject, a verb and more.
pub fn has_predicate(text: &str) -> bool {
    let words = Vec::from_iter(main_clause(text).split(' '));
    subject_length(&words).is_some_and(|at| at + 1 < words.len() && !words[at - 1].ends_with(','))
}

/// The first run of capitalised words that may be a person's name.
fn name<'a>(words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let is_capitalised = |word: &&str| word.starts_with(char::is_uppercase);
    let start = (1..words.len()).find(|&at| {
        let before = &words[at - 1];
        is_capitalised(&words[at]) && !is_capitalised(before) && !is_in(BEFORE_PLACES, before)
    })?;
    Some(&words[start..][..words[start..].iter().take_while(|word| is_capitalised(word)).count()])
}

/// The phrase right after the verb, unless that only says what the subject is.
fn object<'a>(words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let is_grammar = |word: &str| is_stop_word(word) || is_portuguese_stop_word(word);
    let start = words
        .iter()
        .take(4)
        .position(|word| is_in(DETERMINERS, word) || word.starts_with(char::is_uppercase))?;
    if words[..start]
        .iter()
        .any(|word| is_in("is are was were é foi", word) || is_in(BEFORE_PLACES, word))
    {
        return None;
    }
    let words = &words[start..];
    let length = (1..words.len().min(LONGEST_PHRASE))
        .find(|&at| words[at - 1].ends_with(',') || is_grammar(words[at]));
    Some(&words[..length.unwrap_or(words.len().min(LONGEST_PHRASE))])
}

/// What was "a phone" is "the phone" from then on.
fn phrase(words: &[&str], pronoun: &Pronoun) -> String {
    let has_article = pronoun.is_english && is_in("a an the", words[0]) && words.len() > 1;
    let first = if has_article { "the" } else { words[0] };
    let phrase = [&[first], &words[1..]].concat().join(" ");
    phrase.trim_end_matches([',', '.', ':', ';']).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pronoun_that_stands_for_nothing_is_none() {
        let found =
            |sentence: &'static str| opening_pronoun(sentence).map(|it| &sentence[it.bytes]);
        assert_eq!(found("In 1903, she won."), Some("she"));
        assert_eq!(found("It's blue."), Some("It"));
        assert_eq!(found("It was moved to Leeds."), Some("It"));
        for sentence in
            ["It is wise to ask.", "It takes an hour.", "Italy won.", "IT costs rose.", ""]
        {
            assert_eq!(found(sentence), None);
        }
    }

    #[test]
    fn the_subject_comes_first_and_the_object_second() {
        let cases = [
            ("Marie Curie was born in Warsaw.", "She", "Marie Curie/"),
            ("After the war, Dr Lima, a surgeon, hired Anna Bell.", "She", "Dr Lima/Anna Bell"),
            ("Acme launched a new phone in May.", "It", "Acme/the new phone"),
            ("The north bridge carries two lanes.", "It", "the north bridge/"),
            ("The old pumps were replaced.", "They", "the old pumps/"),
            ("Pro plan", "It", "Pro plan/"),
            ("A ponte abriu em maio.", "Ela", "A ponte/"),
        ];
        for (sentence, pronoun, expected) in cases {
            let found = antecedents(sentence, &opening_pronoun(pronoun).unwrap());
            assert_eq!(found.map(Option::unwrap_or_default).join("/"), expected);
        }
    }
}

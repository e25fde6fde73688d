//! Lemmas, from irregular forms and from endings whose removal leaves a known word.

use std::collections::{HashMap, HashSet};

use sequitur_types::Result;
use serde::Deserialize;

use super::lexeme::id;
use super::stored::Files;
use crate::parse::Token;

/// Each table is by the id of a part of speech in lower case.
#[derive(Deserialize)]
pub struct Lemmatizer {
    /// An ending, and what replaces it.
    #[serde(rename = "lemma_rules")]
    endings: HashMap<u64, Vec<(String, String)>>,
    #[serde(rename = "lemma_exc")]
    irregular: HashMap<u64, HashMap<String, Vec<String>>>,
    #[serde(rename = "lemma_index")]
    known: HashMap<u64, HashSet<Box<str>>>,
}

impl Lemmatizer {
    pub fn new(files: &Files<'_>) -> Result<Self> {
        files.read("lemmatizer/lookups/lookups.bin")
    }

    pub fn annotate(&self, tokens: &mut [Token]) {
        for token in tokens.iter_mut().filter(|token| token.lemma.is_empty()) {
            token.lemma = self.lemma(token);
        }
    }

    /// Whether a word in lower case is in the dictionary, as any part of speech.
    pub fn knows(&self, lemma: &str) -> bool {
        self.known.values().any(|words| words.contains(lemma))
    }

    fn lemma(&self, token: &Token) -> String {
        let word = token.text.to_lowercase();
        let pos = id(&token.pos.to_lowercase());
        if is_uninflected(token) {
            return word;
        }
        let Some(endings) = self.endings.get(&pos) else {
            return if token.pos == "PROPN" { token.text.clone() } else { word };
        };
        let (known, guesses) = self.stems(&word, pos, endings);
        let irregular = self.irregular.get(&pos).and_then(|forms| forms.get(&word));
        let irregular = irregular.into_iter().flatten().rfind(|form| !known.contains(form));
        let is_no_word = |guess: &&String| !guess.chars().all(char::is_alphabetic);
        let likeliest = irregular.or(known.last()).or(guesses.iter().find(is_no_word));
        likeliest.or(guesses.first()).unwrap_or(&token.text).clone()
    }

    /// What each ending leaves of `word`: the known words, and the others.
    fn stems(
        &self,
        word: &str,
        pos: u64,
        endings: &[(String, String)],
    ) -> (Vec<String>, Vec<String>) {
        let stems =
            endings.iter().filter_map(|(old, new)| Some(word.strip_suffix(old)?.to_owned() + new));
        let is_known =
            |stem: &String| self.known.get(&pos).is_some_and(|known| known.contains(&**stem));
        stems.filter(|stem| !stem.is_empty()).partition(is_known)
    }
}

fn is_uninflected(token: &Token) -> bool {
    let has = |feature: &str| token.features.contains(feature);
    let is_plain_present = || has("VerbForm=Fin") && has("Tense=Pres") && !has("Number=");
    has("VerbForm=Inf")
        || has("Degree=Pos")
        || (token.pos == "NOUN" && has("Number=Sing"))
        || (token.pos == "VERB" && is_plain_present())
}

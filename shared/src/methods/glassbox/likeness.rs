//! What a word of the premise can be to a word of the hypothesis.

use std::cell::OnceCell;

use sequitur_language::lexicon::{
    Kinship, Neighbourhood, PartOfSpeech, WordNet, spelt_if_one_word,
};
use sequitur_language::{Node, folded};
use sequitur_types::{Message, message};

/// Words that share so many first letters are taken for forms of one word.
const STEM: usize = 5;

/// The closest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Same,
    Initials,
    Synonym,
    Derived,
    Implied,
    Place,
    Spelling,
    Narrower,
    Opposite,
}

/// A word with the forms in which it is compared, each made once.
pub struct Forms<'a> {
    pub word: Node<'a>,
    lemma: String,
    text: String,
    spelt: OnceCell<String>,
    neighbourhood: Option<Neighbourhood>,
}

impl<'a> Forms<'a> {
    pub fn of(word: Node<'a>, wordnet: &WordNet) -> Self {
        let lemma = word.key().to_owned();
        let neighbourhood =
            PartOfSpeech::of_tag(&word.tag).map(|part| wordnet.neighbourhood(&lemma, part));
        Self { word, lemma, text: folded(&word.text), spelt: OnceCell::new(), neighbourhood }
    }

    fn spelt(&self) -> &str {
        self.spelt.get_or_init(|| spelt_if_one_word(&self.lemma))
    }
}

impl Likeness {
    pub fn of(forms: [&Forms<'_>; 2], wordnet: &WordNet) -> Option<Self> {
        let [given, wanted] = forms.map(|forms| forms.word);
        let lemmas = forms.map(|forms| forms.lemma.as_str());
        if lemmas[0] == lemmas[1] || forms[0].text == forms[1].text {
            return Some(Self::Same);
        }
        if given.tag == "CD" || wanted.tag == "CD" {
            return (forms[0].spelt() == forms[1].spelt()).then_some(Self::Same);
        }
        if abbreviates(given, wanted) || abbreviates(wanted, given) {
            return Some(Self::Initials);
        }
        let parts = [PartOfSpeech::of_tag(&given.tag)?, PartOfSpeech::of_tag(&wanted.tag)?];
        let are_near = forms[0].neighbourhood.as_ref()?.touches(forms[1].neighbourhood.as_ref()?);
        let kinship = |lemmas| {
            (are_near && parts[0] == parts[1]).then(|| wordnet.kinship(lemmas, parts[0]))?
        };
        let is_name = wanted.tag.starts_with("NNP");
        let shared = lemmas[0].chars().zip(lemmas[1].chars()).take_while(|(a, b)| a == b).count();
        match kinship(lemmas) {
            Some(Kinship::Synonym) => Some(Self::Synonym),
            Some(Kinship::Antonym) => Some(Self::Opposite),
            Some(_) if !is_name => Some(Self::Implied),
            _ if are_near
                && wordnet.share_a_root([(lemmas[0], parts[0]), (lemmas[1], parts[1])]) =>
            {
                Some(Self::Derived)
            }
            _ if is_name && wordnet.lies_in(lemmas) => Some(Self::Place),
            _ if shared >= STEM => Some(Self::Spelling),
            _ if !is_name && kinship([lemmas[1], lemmas[0]]) == Some(Kinship::Hypernym) => {
                Some(Self::Narrower)
            }
            _ => None,
        }
    }

    /// How much of the hypothesis's word it accounts for.
    pub fn credit(self) -> f64 {
        match self {
            Self::Same | Self::Initials => 1.0,
            Self::Synonym | Self::Derived => 0.9,
            Self::Implied | Self::Place | Self::Spelling => 0.7,
            Self::Narrower => 0.4,
            Self::Opposite => 0.0,
        }
    }

    /// Worded to stand between the hypothesis's word and the premise's.
    pub fn phrase(self) -> Message {
        match self {
            Self::Same => message!("matches", "matches"),
            Self::Initials => message!("shares-initials", "shares its initials with"),
            Self::Synonym => message!("is-synonym-of", "is a synonym of"),
            Self::Derived => message!("shares-root", "shares a root with"),
            Self::Implied => message!("follows-from", "follows from"),
            Self::Place => message!("contains", "contains"),
            Self::Spelling => message!("starts-like", "starts like"),
            Self::Narrower => message!("is-narrower-than", "is narrower than"),
            Self::Opposite => message!("is-opposite-of", "is the opposite of"),
        }
    }
}

/// Whether a word is the initials of the name that another is part of.
fn abbreviates(short: Node<'_>, long: Node<'_>) -> bool {
    let letters = || short.text.chars().filter(|&c| c != '.');
    let Some(entity) = long.entity().filter(|_| letters().all(char::is_uppercase)) else {
        return false;
    };
    let firsts =
        long.parse.tokens[entity.tokens.clone()].iter().flat_map(|token| token.text.chars().next());
    letters().count() > 1 && firsts.filter(|first| first.is_uppercase()).eq(letters())
}

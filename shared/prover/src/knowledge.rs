//! All that a step may rest on: the premises, and what is known of words.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::FixedState;
use sequitur_language::lexicon::{Kinship, PartOfSpeech, Relation, WordNet};
use sequitur_types::{Message, message};

use super::laws::{Law, laws};
use super::lexicon::{PLAIN_NOUNS, glossed};
use super::term::{Form, Role, Term};

/// A kinship between two words, and who says so.
#[derive(Clone)]
pub struct Fact {
    pub kinship: Kinship,
    pub source: Message,
}

/// By the two terms without their parts, and whether the first is in a downward place.
type Facts = HashMap<([Term; 2], bool), Option<Fact>, FixedState>;

#[derive(Clone)]
pub struct Knowledge<'a> {
    pub premises: Vec<Term>,
    /// Those of each premise.
    laws: Vec<Vec<Law>>,
    pub wordnet: &'a WordNet,
    /// A term, and one that it is taken to imply.
    assumption: Option<[Term; 2]>,
    facts: Rc<RefCell<Facts>>,
}

impl<'a> Knowledge<'a> {
    pub fn new(premises: Vec<Term>, wordnet: &'a WordNet) -> Self {
        let laws = premises.iter().map(laws).collect();
        Self { premises, laws, wordnet, assumption: None, facts: Rc::default() }
    }

    pub fn assuming(&self, step: [Term; 2]) -> Self {
        Self { assumption: Some(step), ..self.clone() }
    }

    pub fn laws(&self, premise: usize) -> &[Law] {
        self.laws.get(premise).map_or(&[], Vec::as_slice)
    }

    pub fn assumes(&self, step: [&Term; 2]) -> bool {
        self.assumption.as_ref().is_some_and(|assumed| assumed.each_ref() == step)
    }

    /// What the word of the second term is to that of the first.
    pub fn fact(&self, terms: [&Term; 2]) -> Option<Fact> {
        let key = (terms.map(|term| term.with_parts(Vec::new())), terms[0].word().is_downward);
        self.facts.borrow_mut().entry(key).or_insert_with(|| self.look_up(terms)).clone()
    }

    /// Whether whatever the first word is true of, the second is true of.
    pub fn includes(&self, terms: [&Term; 2]) -> bool {
        self.fact(terms).is_some_and(|fact| !fact.kinship.excludes())
    }

    /// Whether that holds, or does in some common senses of the two.
    pub fn may_include(&self, terms: [&Term; 2]) -> bool {
        let lemmas = terms.map(|term| term.word().lemma.as_str());
        let kinship =
            terms[0].word().part_of_speech().and_then(|part| self.wordnet.kinship(lemmas, part));
        self.includes(terms) || kinship.is_some_and(|kinship| !kinship.excludes())
    }

    /// Two words that are both in the premise do not exclude each other there: "red and green", "bitter and sweet".
    pub fn opposes(&self, terms: [&Term; 2]) -> bool {
        let is_given = |term: &&Term| {
            term.form() != Form::Comparison
                && self.premises.iter().flat_map(Term::subterms).any(|it| it.has_head_of(term))
        };
        self.fact(terms).is_some_and(|fact| fact.kinship.excludes()) && !terms.iter().all(is_given)
    }

    fn look_up(&self, [from, to]: [&Term; 2]) -> Option<Fact> {
        let lemmas @ [long, short] = [from, to].map(|term| term.word().lemma.as_str());
        let both = |holds: &dyn Fn(&Term) -> bool| holds(from) && holds(to);
        // A capital at a sentence's start makes a name of a noun.
        let opens = |it: &Term| it.word().span.is_some_and(|it| it.start == 0);
        let is_retagged = both(&|it| matches!(it.form(), Form::Quality | Form::Event))
            || both(&|it| it.form() == Form::Kind || it.form() == Form::Name && opens(it));
        let (kinship, source) = match glossed(lemmas) {
            _ if is_retagged && from.word().text.eq_ignore_ascii_case(&to.word().text) => {
                (Kinship::Synonym, message!("tagger", "The tagger's two readings"))
            }
            _ if from.form() != to.form() => return None,
            Some(kinship) => (kinship, message!("glossary", "The prover's glossary")),
            None if from.word().is_person && long.split(' ').any(|name| name == short) => {
                (Kinship::Similar, message!("short-name", "A short form of the name"))
            }
            None => (self.in_wordnet([from, to])?, message!("wordnet", "WordNet")),
        };
        Some(Fact { kinship, source })
    }

    fn in_wordnet(&self, [from, to]: [&Term; 2]) -> Option<Kinship> {
        let wordnet = self.wordnet;
        let lemmas @ [own, other] = [from, to].map(|term| term.word().lemma.as_str());
        let is_under = |class| wordnet.is_kind_of([own, class]).then_some(Kinship::Hypernym);
        let sure =
            |part| wordnet.sure_kinship(lemmas, part).or_else(|| self.narrowing(from, lemmas));
        let kinship = match from.form() {
            Form::Name if wordnet.is_a(lemmas) && wordnet.is_a([other, own]) => {
                Some(Kinship::Synonym)
            }
            // WordNet has the musical sense of "instrument" among its rare ones.
            Form::Kind if other == "instrument" => is_under("musical instrument"),
            // "The Tigers" and "an Apple" are no tigers and no apple. "A Swede" is a Swede.
            Form::Kind
                if from.word().tag.starts_with("NNP") && is_under("inhabitant").is_none() =>
            {
                None
            }
            Form::Kind if other == "thing" => is_under("artifact"),
            Form::Kind if from.is(&PLAIN_NOUNS) => wordnet.plain_kinship(lemmas),
            Form::Kind => sure(PartOfSpeech::Noun),
            Form::Event if from.part(Role::Complement).is_none() => sure(PartOfSpeech::Verb),
            Form::Quality | Form::Comparison => {
                let mut parts = [from, to].into_iter().filter_map(|it| it.word().part_of_speech());
                parts.find_map(|part| wordnet.sure_kinship(lemmas, part))
            }
            _ => None,
        };
        let may_exclude = matches!(from.form(), Form::Kind | Form::Quality);
        kinship
            .or((may_exclude && wordnet.are_alternatives(lemmas)).then_some(Kinship::Alternative))
    }

    /// In a downward place, the wider word that gives way shows which sense of the narrower is meant:
    /// who owns no dog owns no boxer.
    fn narrowing(&self, from: &Term, [narrow, wide]: [&str; 2]) -> Option<Kinship> {
        let part = from.word().part_of_speech().filter(|_| from.word().is_downward)?;
        let step = || self.wordnet.step([narrow, wide], part, &[Relation::Hypernym]);
        let kinship = match part {
            PartOfSpeech::Noun => self.wordnet.plain_kinship([narrow, wide]),
            _ => step().filter(|step| !step.is_rare).map(|_| Kinship::Hypernym),
        };
        kinship.filter(|_| self.wordnet.kinship([wide, narrow], part).is_none())
    }
}

//! All that a step may rest on: the premises, and what is known of words.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::FixedState;
use sequitur_language::lexicon::{Kinship, PartOfSpeech, WordNet};
use sequitur_types::{Argument, ToArgument, message};

use super::glossary::GLOSSARY;
use super::plain_nouns::PLAIN_NOUNS;
use super::proof::Step;
use super::rules::laws::{Law, laws};
use super::rules::{REWRITES, Rule};
use super::term::{Form, Role, Term};

/// A kinship between two words, and who says so.
#[derive(Clone, Copy)]
pub struct Fact {
    pub kinship: Kinship,
    pub source: Source,
}

#[derive(Clone, Copy)]
pub enum Source {
    WordNet,
    Glossary,
    Tagger,
    ShortName,
}

impl ToArgument for Source {
    fn to_argument(&self) -> Argument {
        Argument::Message(match self {
            Self::WordNet => return "WordNet".to_argument(),
            Self::Glossary => message!("glossary", "The prover's glossary"),
            Self::Tagger => message!("tagger", "The tagger's two readings"),
            Self::ShortName => message!("short-name", "A short form of the name"),
        })
    }
}

/// By the two terms without their parts.
type Facts = HashMap<[Term; 2], Option<Fact>, FixedState>;

/// By a term's identity, and whether only reversible rules were wanted. The term is kept alive beside its rewritings.
type Rewritings = HashMap<((usize, Role), bool), (Term, Rc<[Step]>), FixedState>;

pub struct Knowledge<'a> {
    pub premises: Vec<Term>,
    /// Those of each premise.
    laws: Vec<Vec<Law>>,
    pub wordnet: &'a WordNet,
    /// A term, and one that it is taken to imply.
    assumption: Option<[Term; 2]>,
    facts: Rc<RefCell<Facts>>,
    rewritings: Rc<RefCell<Rewritings>>,
}

impl<'a> Knowledge<'a> {
    pub fn new(premises: Vec<Term>, wordnet: &'a WordNet) -> Self {
        let laws = premises.iter().map(laws).collect();
        Self {
            premises,
            laws,
            wordnet,
            assumption: None,
            facts: Rc::default(),
            rewritings: Rc::default(),
        }
    }

    pub fn assuming(&self, step: [Term; 2]) -> Self {
        Self {
            premises: self.premises.clone(),
            laws: self.laws.clone(),
            assumption: Some(step),
            facts: self.facts.clone(),
            rewritings: self.rewritings.clone(),
            ..*self
        }
    }

    pub fn laws(&self, premise: usize) -> &[Law] {
        self.laws.get(premise).map_or(&[], Vec::as_slice)
    }

    /// What each [rewrite](REWRITES) makes of a term. The searches meet the same terms again and again.
    pub fn rewritings(&self, term: &Term, reversibly: bool) -> Rc<[Step]> {
        let rewrite = || {
            let rules = (0..REWRITES.len())
                .map(Rule::Rewrite)
                .filter(|it| !reversibly || it.is_reversible());
            let steps = rules.flat_map(|rule| rule.steps(term, self));
            (term.clone(), steps.collect())
        };
        self.rewritings
            .borrow_mut()
            .entry((term.identity(), reversibly))
            .or_insert_with(rewrite)
            .1
            .clone()
    }

    pub fn assumes(&self, step: [&Term; 2]) -> bool {
        self.assumption.as_ref().is_some_and(|assumed| assumed.each_ref() == step)
    }

    /// What the word of the second term is to that of the first.
    pub fn fact(&self, terms: [&Term; 2]) -> Option<Fact> {
        let key = terms.map(|term| term.with_parts(Vec::new()));
        *self.facts.borrow_mut().entry(key).or_insert_with(|| self.look_up(terms))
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

    pub fn opposes(&self, terms: [&Term; 2]) -> bool {
        self.fact(terms).is_some_and(|fact| fact.kinship.excludes())
    }

    /// Whether a nominal's noun is a kind of `noun`.
    pub fn is_a(&self, nominal: &Term, noun: &str) -> bool {
        let mut nouns = nominal.parts().iter().filter(|part| part.form() == Form::Kind);
        nouns.any(|own| self.wordnet.is_a([&own.word().lemma, noun]))
    }

    fn look_up(&self, [from, to]: [&Term; 2]) -> Option<Fact> {
        let lemmas = [from, to].map(|term| term.word().lemma.as_str());
        let is_modifier = |term: &Term| matches!(term.form(), Form::Quality | Form::Event);
        let is_noun = |term: &Term| matches!(term.form(), Form::Name | Form::Kind);
        if from.word().text.eq_ignore_ascii_case(&to.word().text)
            && (is_modifier(from) && is_modifier(to) || is_noun(from) && is_noun(to))
        {
            return Some(Fact { kinship: Kinship::Synonym, source: Source::Tagger });
        }
        if from.form() != to.form() {
            return None;
        }
        let listed = GLOSSARY.iter().find(|&&(first, kinship, second)| {
            lemmas == [first, second] || kinship != Kinship::Hypernym && lemmas == [second, first]
        });
        if let Some(&(_, kinship, _)) = listed {
            return Some(Fact { kinship, source: Source::Glossary });
        }
        let kinship = match from.form() {
            Form::Name => return self.names(from, lemmas),
            // WordNet has the musical sense of "instrument" among its rare ones.
            Form::Kind if lemmas[1] == "instrument" => {
                self.wordnet.is_a([lemmas[0], "musical instrument"]).then_some(Kinship::Hypernym)
            }
            // "The Tigers" and "an Apple" are no tigers and no apple. "A Swede" is a Swede.
            Form::Kind
                if from.word().tag.starts_with("NNP")
                    && !self.wordnet.is_kind_of([lemmas[0], "inhabitant"]) =>
            {
                None
            }
            Form::Kind if lemmas[1] == "thing" => {
                self.wordnet.is_kind_of([lemmas[0], "artifact"]).then_some(Kinship::Hypernym)
            }
            Form::Kind if from.word().is(PLAIN_NOUNS) => self.wordnet.plain_kinship(lemmas),
            Form::Kind => self.wordnet.sure_kinship(lemmas, PartOfSpeech::Noun),
            Form::Event if from.part(Role::Complement).is_none() => {
                self.wordnet.sure_kinship(lemmas, PartOfSpeech::Verb)
            }
            Form::Quality | Form::Comparison => {
                let parts = [from, to].map(|term| term.word().part_of_speech());
                parts.into_iter().flatten().find_map(|part| self.wordnet.sure_kinship(lemmas, part))
            }
            _ => None,
        };
        let are_alternatives = matches!(from.form(), Form::Kind | Form::Quality)
            && self.wordnet.are_alternatives(lemmas);
        Some(Fact {
            kinship: kinship.or(are_alternatives.then_some(Kinship::Alternative))?,
            source: Source::WordNet,
        })
    }

    fn names(&self, from: &Term, [long, short]: [&str; 2]) -> Option<Fact> {
        if from.word().is_person && long.split(' ').any(|name| name == short) {
            return Some(Fact { kinship: Kinship::Similar, source: Source::ShortName });
        }
        let is_same = self.wordnet.is_a([long, short]) && self.wordnet.is_a([short, long]);
        is_same.then_some(Fact { kinship: Kinship::Synonym, source: Source::WordNet })
    }
}

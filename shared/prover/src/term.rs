//! What a sentence means, as a tree that stays close to its words.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use foldhash::quality::FixedState;

use super::lexicon::DURATIONS;
use super::quantifier::Quantifier;
use super::word::Word;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    /// So many things that have the properties among its modifiers have its predicates too.
    Sentence(Quantifier),
    /// So many things that have the properties that are its parts, as an argument.
    Nominal(Quantifier),
    /// The property of being the one so named. A pronoun is a name too.
    Name,
    /// A common noun.
    Kind,
    /// An adjective, an adverb, or a noun that modifies another.
    Quality,
    /// A verb with its arguments and modifiers.
    Event,
    /// Its subject has more of a quality than its object.
    Comparison,
    /// A preposition or a conjunction such as "because", with its complement.
    Link,
    /// In an event, the place of the thing that the event is a property of.
    Gap,
    /// A word that keeps its parts from being asserted: "may", "allegedly", "former".
    Operator,
    /// Not all of its parts hold.
    Not,
    And,
    Or,
    /// Its condition is its subject.
    If,
    /// Words that were not understood. They are equal only to the same words.
    Phrase,
}

/// What a term is to the term that it is part of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Modifier,
    Predicate,
    /// Who does it, also in a passive.
    Subject,
    Object,
    Recipient,
    /// What the head cannot do without.
    Complement,
}

/// Terms are equal when they differ at most in wording and in the order of their parts.
#[derive(Debug, Clone)]
pub struct Term {
    pub role: Role,
    inner: Rc<Inner>,
}

#[derive(Debug)]
struct Inner {
    form: Form,
    word: Rc<Word>,
    parts: Vec<Term>,
    hash: u64,
}

impl Term {
    pub fn new(form: Form, word: impl Into<Rc<Word>>, parts: Vec<Self>) -> Self {
        let word = word.into();
        let of_part = |part: &Self| hash((form.place(part), part.inner.hash));
        let of_parts = parts.iter().map(of_part).fold(0, u64::wrapping_add);
        let hash = hash((form, form.lemma(&word), of_parts));
        Self { role: Role::Modifier, inner: Rc::new(Inner { form, word, parts, hash }) }
    }

    pub fn leaf(form: Form, word: impl Into<Rc<Word>>) -> Self {
        Self::new(form, word, Vec::new())
    }

    /// A term whose form says all that its word would.
    pub fn joining(form: Form, parts: Vec<Self>) -> Self {
        Self::new(form, Word::default(), parts.into_iter().map(Self::modifier).collect())
    }

    pub fn gap(role: Role) -> Self {
        Self::joining(Form::Gap, Vec::new()).playing(role)
    }

    /// The conjunction of some terms, which for one term is that term.
    pub fn all(mut terms: Vec<Self>) -> Self {
        if terms.len() == 1 { terms.remove(0) } else { Self::joining(Form::And, terms) }
    }

    /// What it shares with its clones alone, while one of them lives. Equal terms may differ in wording.
    pub fn identity(&self) -> (usize, Role) {
        (Rc::as_ptr(&self.inner).addr(), self.role)
    }

    pub fn form(&self) -> Form {
        self.inner.form
    }

    pub fn word(&self) -> &Rc<Word> {
        &self.inner.word
    }

    pub fn parts(&self) -> &[Self] {
        &self.inner.parts
    }

    pub fn part(&self, role: Role) -> Option<&Self> {
        self.parts().iter().find(|part| part.role == role)
    }

    /// Whether its word is one of some lemmas.
    pub fn is(&self, lemmas: &[&str]) -> bool {
        self.word().is(lemmas)
    }

    /// Whether that of one of its parts is.
    pub fn has(&self, lemmas: &[&str]) -> bool {
        self.parts().iter().any(|part| part.is(lemmas))
    }

    /// Whether any word in it is.
    pub fn mentions(&self, lemmas: &[&str]) -> bool {
        self.subterms().iter().any(|term| term.is(lemmas))
    }

    pub fn is_possessive(&self) -> bool {
        self.word().text == "'s"
    }

    pub fn quantifier(&self) -> Option<Quantifier> {
        match self.form() {
            Form::Sentence(quantifier) | Form::Nominal(quantifier) => Some(quantifier),
            _ => None,
        }
    }

    /// The modifiers of a sentence's subject, and its predicates.
    pub fn halves(&self) -> (Vec<Self>, Vec<Self>) {
        self.parts().iter().cloned().partition(|part| part.role != Role::Predicate)
    }

    /// Its parts if it is a conjunction, and otherwise itself.
    pub fn conjuncts(&self) -> Vec<Self> {
        match self.form() {
            Form::And => self.parts().iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self.clone()],
        }
    }

    /// Itself and all that is below it.
    pub fn subterms(&self) -> Vec<&Self> {
        let mut found = vec![self];
        found.extend(self.parts().iter().flat_map(Self::subterms));
        found
    }

    /// Whether it has the same form and word as `other`, whatever their parts.
    pub fn has_head_of(&self, other: &Self) -> bool {
        let form = self.form();
        form == other.form() && form.lemma(self.word()) == form.lemma(other.word())
    }

    /// Whether it is about one named thing, so that scope makes no difference.
    pub fn is_named(&self) -> bool {
        self.quantifier() == Some(Quantifier::Some)
            && self.parts().iter().any(|part| part.form() == Form::Name)
    }

    /// Whether it is true or false by itself, unlike a property.
    pub fn is_sentence(&self) -> bool {
        match self.form() {
            Form::Not | Form::And | Form::Or | Form::If => {
                self.parts().iter().all(Self::is_sentence)
            }
            form => matches!(form, Form::Sentence(_)),
        }
    }

    /// How many gaps it has that stand for something outside it.
    pub fn gaps(&self) -> usize {
        match self.form() {
            Form::Gap => 1,
            Form::Sentence(_) | Form::Nominal(_) => 0,
            _ => self.parts().iter().map(Self::gaps).sum(),
        }
    }

    pub fn with_word(&self, change: impl FnOnce(&mut Word)) -> Self {
        let mut word = Word::clone(self.word());
        change(&mut word);
        Self::new(self.form(), word, self.parts().to_vec()).playing(self.role)
    }

    pub fn binding(&self) -> Self {
        self.with_word(|word| word.is_binding = true)
    }

    /// The sentence that there are such things as a nominal describes.
    pub fn as_sentence(&self, quantifier: Quantifier) -> Self {
        Self::new(Form::Sentence(quantifier), self.word().clone(), self.parts().to_vec())
    }

    /// The role of what stands before its verb.
    pub fn surface_subject(&self) -> Role {
        if self.word().is_passive { Role::Object } else { Role::Subject }
    }

    /// Whether it is about things that are named, owned or pointed at.
    pub fn is_definite(&self) -> bool {
        self.is_named()
            || self.is(&["that", "the", "these", "this", "those"])
            || self.parts().iter().any(Self::is_possessive)
    }

    /// Whether it has no determiner, name or owner: "dogs".
    pub fn is_bare(&self) -> bool {
        self.is(&[""]) && !self.is_definite()
    }

    pub fn is_noun(&self) -> bool {
        matches!(self.form(), Form::Kind | Form::Name)
    }

    pub fn is_connective(&self) -> bool {
        matches!(self.form(), Form::And | Form::Or | Form::Not | Form::Operator)
    }

    /// Itself, or what is inside it if it is a connective.
    pub fn members(&self) -> Vec<&Self> {
        if self.is_connective() {
            self.parts().iter().flat_map(Self::members).collect()
        } else {
            vec![self]
        }
    }

    pub fn is_duration(&self) -> bool {
        self.is(&["in", "for"]) && self.mentions(&DURATIONS)
    }

    /// Whether it tells of something that is under way: "is running".
    pub fn is_scene(&self) -> bool {
        self.subterms().iter().any(|term| term.word().is_progressive())
    }

    /// Whether what it modifies need not be true without it.
    pub fn binds(&self) -> bool {
        self.word().is_binding
            || self.is_connective()
                && !self.parts().is_empty()
                && self.parts().iter().all(Self::binds)
    }

    pub fn playing(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn modifier(self) -> Self {
        self.playing(Role::Modifier)
    }

    pub fn predicate(self) -> Self {
        self.playing(Role::Predicate)
    }

    pub fn with_parts(&self, parts: Vec<Self>) -> Self {
        Self::new(self.form(), self.word().clone(), parts).playing(self.role)
    }

    pub fn with_head_of(&self, other: &Self) -> Self {
        other.with_parts(self.parts().to_vec()).playing(self.role)
    }

    /// With `part` in the place and role of the part at `index`.
    pub fn replacing(&self, index: usize, part: Self) -> Self {
        let mut parts = self.parts().to_vec();
        parts[index] = part.playing(parts[index].role);
        self.with_parts(parts)
    }

    pub fn without(&self, index: usize) -> Self {
        let mut parts = self.parts().to_vec();
        parts.remove(index);
        self.with_parts(parts)
    }

    pub fn adding(&self, parts: impl IntoIterator<Item = Self>) -> Self {
        self.with_parts(self.parts().iter().cloned().chain(parts).collect())
    }

    /// Its negation. Two negations cancel.
    pub fn negated(&self) -> Self {
        match self.form() {
            Form::Not => Self::all(self.parts().to_vec()),
            _ => Self::joining(Form::Not, self.conjuncts()),
        }
    }

    /// The indices of its parts that `other` lacks, and of the parts of `other` that it lacks.
    pub fn difference(&self, other: &Self) -> [Vec<usize>; 2] {
        let mut theirs: Vec<usize> = (0..other.parts().len()).collect();
        let is_unmatched = |index: &usize| {
            let part = &self.parts()[*index];
            let is_twin =
                |twin: &Self| self.form().place(part) == other.form().place(twin) && part == twin;
            let twin = theirs.iter().position(|&twin| is_twin(&other.parts()[twin]));
            twin.map(|twin| theirs.remove(twin)).is_none()
        };
        let ours = (0..self.parts().len()).filter(is_unmatched).collect();
        [ours, theirs]
    }

    pub fn has_parts_of(&self, other: &Self) -> bool {
        self.difference(other).iter().all(Vec::is_empty)
    }
}

impl Form {
    /// The role of a part, so far as it bears on meaning.
    pub fn place(self, part: &Term) -> Role {
        match self {
            Self::Sentence(quantifier) if quantifier.is_symmetric() => Role::Modifier,
            _ => part.role,
        }
    }

    /// Whether its word has a meaning of its own.
    pub fn is_lexical(self) -> bool {
        use Form::{Comparison, Event, Kind, Link, Name, Operator, Phrase, Quality};
        matches!(self, Name | Kind | Quality | Event | Comparison | Link | Operator | Phrase)
    }

    fn lemma(self, word: &Word) -> &str {
        if self.is_lexical() { &word.lemma } else { "" }
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.inner, &other.inner)
            || self.inner.hash == other.inner.hash
                && self.has_head_of(other)
                && self.has_parts_of(other)
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.inner.hash);
    }
}

fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

//! A few animals, in which any sentence of an [`Author`](super::author::Author) is true or false.

use fastrand::Rng;

use super::author::{NAMES, NOUNS};
use crate::quantifier::Quantifier::{AtLeast, Between, Every, Most, Only};
use crate::term::{Form, Role, Term};

struct Animal {
    /// The index of its narrowest noun.
    noun: usize,
    is_red: bool,
    size: u8,
}

pub struct World {
    animals: Vec<Animal>,
    /// The animal of each of [`NAMES`].
    named: Vec<usize>,
    sees: Vec<Vec<bool>>,
}

impl World {
    /// It has a red poodle, so that "every" is mostly said of something.
    pub fn new(random: &mut Rng) -> Self {
        let count = random.usize(NAMES.len()..6);
        let animal = |index: usize| Animal {
            noun: if index == 0 { 0 } else { random.usize(..3) },
            is_red: index == 0 || random.bool(),
            size: random.u8(..4),
        };
        let animals = Vec::from_iter((0..count).map(animal));
        let mut named = Vec::from_iter(0..count);
        random.shuffle(&mut named);
        let chance = random.f64();
        let row = |_| animals.iter().map(|_| random.f64() < chance).collect();
        Self { sees: animals.iter().map(row).collect(), animals, named }
    }

    /// Whether a sentence is true, or a property is true of `it`.
    pub fn holds(&self, term: &Term, it: usize) -> bool {
        let all = |parts: &[Term], it| parts.iter().all(|part| self.holds(part, it));
        let animal = &self.animals[it];
        let word = term.word().lemma.as_str();
        match (term.form(), term.parts()) {
            (Form::Kind, _) => NOUNS[animal.noun..].contains(&word),
            (Form::Name, _) => {
                NAMES.iter().zip(&self.named).any(|(name, own)| *name == word && *own == it)
            }
            (Form::Quality, _) if word == "big" => animal.size > 1,
            (Form::Quality, _) => animal.is_red,
            (Form::Not, parts) => !all(parts, it),
            (Form::And, parts) => all(parts, it),
            (Form::Or, parts) => parts.iter().any(|part| self.holds(part, it)),
            (Form::If, [condition, consequence]) => {
                !self.holds(condition, it) || self.holds(consequence, it)
            }
            (Form::Comparison, _) => {
                let [more, less] =
                    [Role::Subject, Role::Object].map(|role| term.part(role).unwrap());
                self.is_true_of(more, it, &|more| {
                    self.is_true_of(less, it, &|less| {
                        self.animals[more].size > self.animals[less].size
                    })
                })
            }
            (Form::Event, _) => {
                let [seer, seen] =
                    [Role::Subject, Role::Object].map(|role| term.part(role).unwrap());
                self.is_true_of(seer, it, &|seer| {
                    self.is_true_of(seen, it, &|seen| self.sees[seer][seen])
                })
            }
            _ => self.quantifies(term, &|it| all(&term.halves().1, it)),
        }
    }

    /// Whether each "every" in a term is said of something, as the prover takes it to be.
    pub fn has_all_that_is_meant_by(&self, term: &Term) -> bool {
        term.subterms()
            .iter()
            .all(|term| term.quantifier() != Some(Every) || !self.described(term).is_empty())
    }

    /// Whether all that has the first property has the second.
    pub fn bears_out(&self, [narrow, wide]: &[Term; 2]) -> bool {
        (0..self.animals.len()).all(|it| !self.holds(narrow, it) || self.holds(wide, it))
    }

    fn is_true_of(&self, argument: &Term, it: usize, property: &dyn Fn(usize) -> bool) -> bool {
        if argument.form() == Form::Gap {
            property(it)
        } else {
            self.quantifies(argument, property)
        }
    }

    fn described(&self, term: &Term) -> Vec<usize> {
        let is_described = |&it: &usize| term.halves().0.iter().all(|part| self.holds(part, it));
        (0..self.animals.len()).filter(is_described).collect()
    }

    fn quantifies(&self, term: &Term, property: &dyn Fn(usize) -> bool) -> bool {
        let described = self.described(term);
        let count = described.iter().filter(|&&it| property(it)).count();
        match term.quantifier().unwrap() {
            Every => count == described.len(),
            Most => 2 * count > described.len(),
            AtLeast(least) => count as u64 >= least,
            Between(least, most) => (least..=most).contains(&(count as u64)),
            Only => {
                count > 0 && count == (0..self.animals.len()).filter(|&it| property(it)).count()
            }
            _ => count > 0,
        }
    }
}

//! Random sentences about a few animals.

use fastrand::Rng;

use crate::quantifier::Quantifier::{self, AtLeast, Between, Every, Most, Only};
use crate::term::{Form, Role, Term};
use crate::word::Word;

pub const NOUNS: [&str; 3] = ["poodle", "dog", "animal"];
pub const NAMES: [&str; 3] = ["rex", "fido", "lady"];
const QUANTIFIERS: [Quantifier; 7] =
    [Quantifier::Some, Quantifier::Some, Every, Most, AtLeast(2), AtLeast(3), Between(1, 1)];

/// Each choice is drawn from `shared`, or now and then from `own`, so that two sentences with one
/// `shared` seed are nearly the same.
pub struct Author {
    pub shared: Rng,
    pub own: Rng,
}

impl Author {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        let usual = self.shared.usize(..options.len());
        options[if self.own.u8(..6) == 0 { self.own.usize(..options.len()) } else { usual }]
    }

    fn description(&mut self) -> Vec<Term> {
        let noun = Term::leaf(Form::Kind, Word::new(self.pick(&NOUNS)));
        let red = Term::leaf(Form::Quality, Word::new("red"));
        self.pick(&[true, false]).then_some(red).into_iter().chain([noun]).collect()
    }

    fn perhaps_negated(&mut self, term: Term) -> Term {
        if self.pick(&[true, false, false]) { term.negated() } else { term }
    }

    /// With two quantifiers.
    pub fn sentence(&mut self) -> Term {
        let object = Term::joining(Form::Nominal(self.pick(&QUANTIFIERS)), self.description());
        let sentence = Term::joining(Form::Sentence(self.pick(&QUANTIFIERS)), self.description());
        let sentence = sentence.adding([self.perhaps_negated(seeing(object)).predicate()]);
        self.perhaps_negated(sentence)
    }

    /// A sentence of an argument on one of [`TOPICS`]. There are few of each, so that they often meet.
    pub fn claim(&mut self, topic: usize) -> Term {
        match (topic, self.pick(&[0, 1, 2, 3])) {
            (0, 0) => {
                let condition = if self.pick(&[true, false, false]) {
                    Term::all(vec![self.fact(1), self.fact(1)])
                } else {
                    self.fact(1)
                };
                Term::new(
                    Form::If,
                    Word::new("if"),
                    vec![condition.playing(Role::Subject), self.fact(1).playing(Role::Object)],
                )
            }
            (0, 1) => Term::joining(Form::Or, vec![self.fact(1), self.fact(1)]),
            (0, _) => self.fact(1),
            (1, 0 | 1) => {
                let sentence = Term::joining(
                    Form::Sentence(self.pick(&[Every, Only, Quantifier::Some])),
                    vec![self.property()],
                );
                let sentence = sentence.adding([self.property().predicate()]);
                self.perhaps_negated(sentence)
            }
            (1, _) => self.fact(1),
            (2, 0) => self.named(Form::Sentence(Only), 2).adding([self.property().predicate()]),
            (2, _) => self.about(2, Self::property),
            (3, _) => self.about(3, |author| {
                let comparison = author.comparison();
                author.perhaps_negated(comparison)
            }),
            _ => self.about(3, Self::comparison),
        }
    }

    /// A condition of two parts, each of those, and the consequence.
    pub fn two_conditions(&mut self) -> (Vec<Term>, Term) {
        let [first, second, consequence] = [(); 3].map(|()| self.fact(2));
        let condition = Term::all(vec![first.clone(), second.clone()]).playing(Role::Subject);
        let parts = vec![condition, consequence.clone().playing(Role::Object)];
        (vec![Term::new(Form::If, Word::new("if"), parts), first, second], consequence)
    }

    fn comparison(&mut self) -> Term {
        let mut sides = [Term::gap(Role::Subject), self.named(Form::Nominal(Quantifier::Some), 3)];
        sides.rotate_left(self.pick(&[0, 0, 0, 1]));
        let [more, less] = sides;
        Term::new(
            Form::Comparison,
            Word::new("big"),
            vec![more.playing(Role::Subject), less.playing(Role::Object)],
        )
    }

    fn named(&mut self, form: Form, names: usize) -> Term {
        Term::joining(form, vec![Term::leaf(Form::Name, Word::new(self.pick(&NAMES[..names])))])
    }

    fn about(&mut self, names: usize, property: impl Fn(&mut Self) -> Term) -> Term {
        self.named(Form::Sentence(Quantifier::Some), names).adding([property(self).predicate()])
    }

    fn fact(&mut self, names: usize) -> Term {
        self.about(names, |author| {
            let property = author.property();
            author.perhaps_negated(property)
        })
    }

    fn property(&mut self) -> Term {
        let (form, word) =
            self.pick(&[(Form::Kind, "poodle"), (Form::Quality, "red"), (Form::Quality, "big")]);
        Term::leaf(form, Word::new(word))
    }
}

/// Conditions, laws, names, and comparisons with and without a negation.
pub const TOPICS: usize = 5;

fn seeing(object: Term) -> Term {
    Term::new(
        Form::Event,
        Word::new("see"),
        vec![Term::gap(Role::Subject), object.playing(Role::Object)],
    )
}

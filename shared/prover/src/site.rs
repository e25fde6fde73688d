//! The place in a sentence where a step applied its rule.

use sequitur_types::Polarity;

use super::quantifier::Quantifier;
use super::rules::about;
use super::term::{Form, Role, Term};
use super::word::Word;

pub struct Site {
    pub before: Term,
    pub after: Term,
    pub polarity: Polarity,
    /// The terms around it from the sentence inwards, each with the index of the part that leads there.
    pub above: Vec<(Term, usize)>,
}

impl Site {
    /// The term that implies the other, and that other.
    pub fn narrow_and_wide(&self) -> [&Term; 2] {
        if self.polarity == Polarity::Down {
            [&self.after, &self.before]
        } else {
            [&self.before, &self.after]
        }
    }

    /// Those two in the nearest clause, which is made affirmative, so that they stand in an upward place.
    pub fn affirmative(&self) -> [Term; 2] {
        self.narrow_and_wide().map(|term| {
            let mut term = existential(term);
            for (around, index) in self.above.iter().rev() {
                if matches!(term.form(), Form::Sentence(_)) {
                    break;
                }
                term = match (around.form(), around.polarity_of(&around.parts()[*index])) {
                    (Form::Not, _) => term,
                    (Form::Sentence(_) | Form::Nominal(_), _) => {
                        let is_kept =
                            |(at, part): &(usize, &Term)| at == index || part.form() != Form::Not;
                        let whole = around.replacing(*index, term);
                        let parts = whole
                            .parts()
                            .iter()
                            .enumerate()
                            .filter(is_kept)
                            .map(|(_, part)| part.clone());
                        existential(&whole.with_parts(parts.collect()))
                    }
                    (_, Polarity::Up) => around.replacing(*index, term),
                    _ => break,
                };
            }
            match term.form() {
                Form::Nominal(quantifier) => about(&term, quantifier),
                _ => term.playing(Role::Modifier),
            }
        })
    }
}

/// With "a" or "some" for any other quantifier.
fn existential(term: &Term) -> Term {
    let form = match term.form() {
        Form::Sentence(quantifier) if !quantifier.is_existential() => {
            Form::Sentence(Quantifier::Some)
        }
        Form::Nominal(quantifier) if !quantifier.is_existential() => {
            Form::Nominal(Quantifier::Some)
        }
        _ if term.word().is(&["any"]) => term.form(),
        _ => return term.clone(),
    };
    Term::new(form, Word::new("a"), term.parts().to_vec()).playing(term.role)
}

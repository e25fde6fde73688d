//! The place in a sentence where a step applied its rule.

use sequitur_types::Polarity;

use super::quantifier::Quantifier;
use super::term::{Form, Term};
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

    /// Whether a negation, a condition or a quantifier other than "a" has it in its scope.
    pub fn is_under_logic(&self) -> bool {
        let mut around = self.above.iter().map(|(term, _)| term).chain([&self.before]);
        around.any(|term| match term.quantifier() {
            Some(quantifier) => quantifier != Quantifier::Some && !term.word().lemma.is_empty(),
            None => {
                matches!(term.form(), Form::Not | Form::If | Form::Or) || term.word().is_downward
            }
        })
    }

    /// Those two in the nearest clause, which is made affirmative, so that they stand in an upward place.
    pub fn affirmative(&self) -> [Term; 2] {
        self.narrow_and_wide().map(|term| {
            let mut term = existential(term);
            for (around, index) in self.above.iter().rev() {
                term = match (around.form(), around.polarity_of(&around.parts()[*index])) {
                    _ if matches!(term.form(), Form::Sentence(_)) => break,
                    (Form::Not | Form::Operator, _)
                        if term.gaps() > 0 || around.form() == Form::Not =>
                    {
                        term
                    }
                    (Form::Sentence(_) | Form::Nominal(_), _) | (_, Polarity::Up) => {
                        existential(&around.replacing(*index, term))
                    }
                    _ => break,
                };
            }
            match term.form() {
                Form::Nominal(quantifier) => term.as_sentence(quantifier),
                _ => term.modifier(),
            }
        })
    }
}

/// With "a" or "some" for any other quantifier.
fn existential(term: &Term) -> Term {
    let form = match term.form() {
        _ if term.quantifier() == Some(Quantifier::Some) && !term.is(&["any"]) => {
            return term.clone();
        }
        Form::Sentence(_) => Form::Sentence(Quantifier::Some),
        Form::Nominal(_) => Form::Nominal(Quantifier::Some),
        _ => return term.clone(),
    };
    Term::new(form, Word::new("a"), term.parts().to_vec()).playing(term.role)
}

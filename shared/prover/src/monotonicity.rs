//! The polarity that each form gives its parts, and which parts may come and go.

use sequitur_types::Polarity;

use super::lexicon::{
    COMBINING, DENYING, DURATIONS, FEELING, MONOTONE_OPERATORS, OF_PARTICULARS, OPAQUE_LINKS,
    OPTIONAL_IN_SCENE, OPTIONAL_OBJECT, RIDDING, SELDOM, is_negative,
};
use super::quantifier::Quantifier;
use super::signature::is_monotone_in_clause;
use super::term::{Form, Role, Term};

impl Term {
    /// The polarity of one of its parts, were it a whole sentence.
    pub fn polarity_of(&self, part: &Self) -> Polarity {
        let word = self.word();
        match (self.form(), part.role) {
            _ if part.binds() => Polarity::Flat,
            (Form::Sentence(_) | Form::Nominal(_), _) if self.is_compared() => Polarity::Flat,
            (Form::Sentence(quantifier), Role::Predicate) => quantifier.scope(),
            (Form::Sentence(quantifier) | Form::Nominal(quantifier), _) => quantifier.restrictor(),
            (Form::Not, _) | (Form::If, Role::Subject) => Polarity::Down,
            (Form::And | Form::Or | Form::If, _) => Polarity::Up,
            (Form::Operator, _) if word.is(&MONOTONE_OPERATORS) => Polarity::Up,
            (Form::Operator, _) if word.is(&SELDOM) => Polarity::Down,
            (Form::Comparison, _) if part.quantifier() == Some(Quantifier::Every) => Polarity::Up,
            (Form::Operator | Form::Comparison, _) => Polarity::Flat,
            (Form::Link, _) if self.is_opaque_link(part) => Polarity::Flat,
            (Form::Link, _) => Polarity::Up,
            _ if self.parts().iter().any(|it| it != part && it.blocks_inference()) => {
                Polarity::Flat
            }
            (Form::Event, Role::Complement) if word.is(&DENYING) => Polarity::Down,
            (Form::Event, Role::Object) if word.is(&DENYING) => self.denial_of(part),
            (Form::Event, Role::Modifier) if word.is(&DENYING) => Polarity::Flat,
            (Form::Event, Role::Object) if self.takes_whole(part) => Polarity::Flat,
            (_, Role::Complement) if part.gaps() > 0 && self.has(&["too"]) => Polarity::Down,
            (_, Role::Complement) if !is_monotone_in_clause(word) => Polarity::Flat,
            _ => Polarity::Up,
        }
    }

    /// What takes two hours is not done in one, and who is fined for parking badly is not fined for parking.
    fn is_opaque_link(&self, object: &Self) -> bool {
        self.is(&OPAQUE_LINKS)
            || self.is(&["in", "within"]) && object.has(&DURATIONS)
            || self.is(&["for"]) && object.form() == Form::Event
    }

    /// Whether it implies itself without `part`.
    pub fn may_lose(&self, part: &Self) -> bool {
        self.form() != Form::Or && self.is_optional(part) && self.polarity_of(part) == Polarity::Up
    }

    /// Whether it follows from itself without `part`.
    pub fn may_gain(&self, part: &Self) -> bool {
        let is_choice = self.form() == Form::Or && self.parts().len() > 1;
        is_choice && !self.word().is_binding && !part.binds()
            || self.is_optional(part) && self.polarity_of(part) == Polarity::Down
    }

    fn is_optional(&self, part: &Self) -> bool {
        let word = self.word();
        let is_told = (word.tag == "VBD" || word.is_progressive()) && !word.is_downward;
        match (self.form(), part.role) {
            (Form::And | Form::Not | Form::Operator, _) => self.parts().len() > 1,
            _ if part.is_negative_phrase() => false,
            (Form::Sentence(_) | Form::Nominal(_), _) => true,
            _ if part.gaps() > 0 => false,
            (Form::Event, Role::Object) => {
                word.is(&OPTIONAL_OBJECT) || word.is_progressive() && word.is(&OPTIONAL_IN_SCENE)
            }
            // "The plant dies without water."
            (Form::Event | Form::Quality, role) => {
                role != Role::Complement && (!part.is(&["without"]) || is_told)
            }
            _ => false,
        }
    }

    /// The polarity of what is failed, banned or lacked. To ban dogs is to ban poodles, but to ban a book is to ban just one.
    fn denial_of(&self, object: &Self) -> Polarity {
        match self.word().lemma.as_str() {
            "fail" if self.part(Role::Complement).is_none() => Polarity::Up,
            "lack" => Polarity::Down,
            "avoid" | "ban" | "forbid" | "prohibit" | "refuse" if object.is_whole_kind() => {
                Polarity::Down
            }
            _ => Polarity::Flat,
        }
    }

    /// "Dogs", "any dog", "dogs or cats".
    fn is_whole_kind(&self) -> bool {
        match self.form() {
            Form::Nominal(Quantifier::Some) => self.is(&["", "any"]) && !self.is_named(),
            Form::And | Form::Or => self.parts().iter().all(Self::is_whole_kind),
            _ => false,
        }
    }

    /// Whether an event is true of its object only as it stands. To like small dogs is not to like dogs.
    fn takes_whole(&self, object: &Self) -> bool {
        let is_habit = matches!(&*self.word().tag, "VBZ" | "VBP") && !self.word().is_downward;
        let is_of_some =
            [&OPTIONAL_OBJECT, &OPTIONAL_IN_SCENE, &OF_PARTICULARS].iter().any(|it| self.is(it));
        let is_of_kind = self.is(&RIDDING) || is_habit && !is_of_some && !object.is_definite();
        self.is(&FEELING)
            || is_of_kind && object.is_whole_kind()
            || self.is(&COMBINING) && object.form() == Form::And
    }

    /// Whether, as an argument, it keeps the rest of its event from being weakened. From "ate
    /// exactly two eggs raw" it does not follow that he ate exactly two eggs.
    pub fn blocks_inference(&self) -> bool {
        match self.form() {
            Form::Nominal(quantifier) => quantifier.scope() != Polarity::Up || self.is_compared(),
            Form::Comparison => true,
            _ if self.is_standard() => true,
            Form::Link | Form::And | Form::Or => self.parts().iter().any(Self::blocks_inference),
            _ => self.is_negative_phrase(),
        }
    }

    /// Whether its things are set against others. Who has more dogs than Bo need not have more animals.
    fn is_compared(&self) -> bool {
        let compares = |part: &Self| {
            part.is_standard()
                || part.form() == Form::Quality
                    && (part.is(&["fewer", "fewest", "least", "less", "more", "most"])
                        || part.role == Role::Modifier && part.has(&["as"]))
        };
        self.parts().iter().any(compares)
    }

    /// "Than Bo", "than we thought".
    fn is_standard(&self) -> bool {
        self.word().lemma.split(' ').next() == Some("than")
    }

    fn is_negative_phrase(&self) -> bool {
        self.form() == Form::Phrase && self.word().lemma.split(' ').any(is_negative)
    }
}

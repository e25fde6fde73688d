//! The polarity that each form gives its parts, and which parts may come and go.

use sequitur_types::Polarity;

use super::quantifier::Quantifier;
use super::term::{Form, Role, Term};
use super::{safe, vocabulary};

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
            (Form::Operator, _) if word.is(vocabulary::MONOTONE_OPERATORS) => Polarity::Up,
            (Form::Operator, _) if word.is(vocabulary::SELDOM) => Polarity::Down,
            (Form::Comparison, _) if part.form() == Form::Nominal(Quantifier::Every) => {
                Polarity::Up
            }
            (Form::Operator | Form::Comparison, _) => Polarity::Flat,
            (Form::Link, _) if word.is(vocabulary::OPAQUE_LINKS) => Polarity::Flat,
            // What takes two hours is not done in one.
            (Form::Link, _)
                if word.is(&["in", "within"])
                    && part.parts().iter().any(|noun| noun.word().is(vocabulary::DURATIONS)) =>
            {
                Polarity::Flat
            }
            (Form::Link, _) => Polarity::Up,
            _ if self.parts().iter().any(|other| other != part && other.blocks_inference()) => {
                Polarity::Flat
            }
            (Form::Event, Role::Complement) if word.is(vocabulary::DENYING) => Polarity::Down,
            (Form::Event, Role::Object) if word.is(vocabulary::DENYING) => self.denial_of(part),
            (Form::Event, Role::Modifier) if word.is(vocabulary::DENYING) => Polarity::Flat,
            (Form::Event, Role::Object) if word.is(vocabulary::FEELING) => Polarity::Flat,
            (Form::Event, Role::Object) if word.is(vocabulary::RIDDING) && part.is_whole_kind() => {
                Polarity::Flat
            }
            (Form::Event, Role::Object)
                if part.form() == Form::And && word.is(vocabulary::COMBINING) =>
            {
                Polarity::Flat
            }
            (Form::Event, Role::Object) if self.is_about_kind(part) => Polarity::Flat,
            (_, Role::Complement) if !vocabulary::is_monotone_in_clause(word) => Polarity::Flat,
            _ => Polarity::Up,
        }
    }

    /// Whether it implies itself without `part`.
    pub fn may_lose(&self, part: &Self) -> bool {
        self.form() != Form::Or && self.is_optional(part) && self.polarity_of(part) == Polarity::Up
    }

    /// Whether it follows from itself without `part`.
    pub fn may_gain(&self, part: &Self) -> bool {
        self.form() == Form::Or && self.parts().len() > 1
            || self.is_optional(part) && self.polarity_of(part) == Polarity::Down
    }

    fn is_optional(&self, part: &Self) -> bool {
        match self.form() {
            Form::Sentence(_) | Form::Nominal(_) => !part.is_negative_phrase(),
            Form::And | Form::Not | Form::Operator => self.parts().len() > 1,
            Form::Event | Form::Quality => {
                part.role != Role::Complement
                    && part.gaps() == 0
                    && !part.is_negative_phrase()
                    && (part.role != Role::Object || self.word().is(safe::OPTIONAL_OBJECT))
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
            Form::Nominal(Quantifier::Some) => self.word().is(&["", "any"]) && !self.is_named(),
            Form::And | Form::Or => self.parts().iter().all(Self::is_whole_kind),
            _ => false,
        }
    }

    /// Whether an event says something of its object's whole kind. To like small dogs is not to like dogs.
    fn is_about_kind(&self, object: &Self) -> bool {
        let verb = self.word();
        let is_bare = object.quantifier() == Some(Quantifier::Some)
            && object.word().lemma.is_empty()
            && object
                .parts()
                .iter()
                .all(|part| part.form() != Form::Name && part.word().text != "'s");
        is_bare
            && matches!(&*verb.tag, "VBZ" | "VBP")
            && !verb.is(safe::OPTIONAL_OBJECT)
            && !verb.is(safe::OF_PARTICULARS)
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
                    && (part.word().is(&["fewer", "fewest", "least", "less", "more", "most"])
                        || part.role == Role::Modifier
                            && part.parts().iter().any(|it| it.word().is(&["as"])))
        };
        self.parts().iter().any(compares)
    }

    /// "Than Bo", "than we thought".
    fn is_standard(&self) -> bool {
        self.word().lemma.split(' ').next() == Some("than")
    }

    fn is_negative_phrase(&self) -> bool {
        self.form() == Form::Phrase && self.word().lemma.split(' ').any(vocabulary::is_negative)
    }
}

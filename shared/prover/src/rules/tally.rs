//! Who has more of something, and who fewer.

use sequitur_types::message;

use super::Rewrite;
use super::conversion::about;
use crate::knowledge::Knowledge;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::word::Word;

/// "Ana won more games than Bo" gives "Bo won fewer games than Ana", and with "Bo won ten games",
/// "Ana won at least eleven games".
pub const TALLY: Rewrite = Rewrite {
    name: "tally",
    reason: message!(
        "tally",
        "Who has more than another has at least one more, and the other has fewer."
    ),
    is_reversible: false,
    apply: |sentence, knowledge| {
        Tally::read(sentence).map_or_else(Vec::new, |tally| tally.consequences(knowledge))
    },
};

/// That one named subject did something to more things of a kind than another did.
struct Tally {
    /// The one with more, and the one with fewer.
    sides: [Side; 2],
    counted: Vec<Term>,
}

#[derive(Clone, PartialEq)]
struct Side {
    /// A sentence that only names it.
    subject: Term,
    /// With no object.
    event: Term,
    /// Whether it is in the past, and its auxiliaries. Terms are equal whatever their tense.
    tense: (bool, String),
}

impl Side {
    /// With the object, if the event has one.
    fn read(sentence: &Term) -> Option<(Self, Option<Term>)> {
        let (subject, predicates) = sentence.halves();
        let [event] = &predicates[..] else { return None };
        let is_own = event.form() == Form::Event && event.part(Role::Subject)?.form() == Form::Gap;
        let rest = event.parts().iter().filter(|it| it.role != Role::Object).cloned().collect();
        let verb = event.word();
        let tense = (matches!(&*verb.tag, "VBD" | "VBN"), verb.auxiliaries.clone());
        let side =
            Self { subject: sentence.with_parts(subject), event: event.with_parts(rest), tense };
        (is_own && sentence.is_named()).then(|| (side, event.part(Role::Object).cloned()))
    }

    fn saying(&self, quantifier: Quantifier, word: &str, parts: Vec<Term>) -> Term {
        let object = Term::new(Form::Nominal(quantifier), Word::new(word), parts);
        self.subject.adding([self.event.adding([object.playing(Role::Object)])])
    }
}

impl Tally {
    fn read(sentence: &Term) -> Option<Self> {
        let (own, object) = Side::read(sentence)?;
        let object = object.filter(|it| it.quantifier() == Some(Quantifier::Some))?;
        let [degree, counted @ .., than] = object.parts() else { return None };
        let [standard] = than.parts() else { return None };
        let is_plain = degree.word().is(&["more", "fewer", "less"]) && degree.parts().is_empty();
        if !is_plain || !than.word().is(&["than"]) || !object.word().lemma.is_empty() {
            return None;
        }
        let rival = match standard.form() {
            Form::Nominal(_) if standard.is_named() => {
                Side { subject: about(standard, Quantifier::Some), ..own.clone() }
            }
            _ => Side::read(standard).filter(|(_, object)| object.is_none())?.0,
        };
        let sides = if degree.word().is(&["more"]) { [own, rival] } else { [rival, own] };
        (sides[0] != sides[1]).then(|| Self { sides, counted: counted.to_vec() })
    }

    fn consequences(&self, knowledge: &Knowledge) -> Vec<Term> {
        let [more, fewer] = &self.sides;
        let is_plural = self.counted.iter().any(|it| it.word().is_plural());
        let mut results = vec![more.saying(Quantifier::Some, "some", self.counted.clone())];
        for premise in &knowledge.premises {
            if let Some((side, Some(object))) = Side::read(premise)
                && let Some(quantifier) = object.quantifier().filter(|it| it.is_symmetric())
                && side == *fewer
                && is_plural
                && object.has_parts_of(&object.with_parts(self.counted.clone()))
            {
                let least = Quantifier::AtLeast(quantifier.fewest() + 1);
                results.push(more.saying(least, "", self.counted.clone()));
            }
            if let Some(next) = Self::read(premise)
                && next.sides[0] == *fewer
                && next.counted == self.counted
            {
                results.extend(self.comparing([more, &next.sides[1]], "more"));
            }
        }
        let less = if is_plural { "fewer" } else { "less" };
        results.extend(
            [self.comparing([more, fewer], "more"), self.comparing([fewer, more], less)]
                .into_iter()
                .flatten(),
        );
        let reversed = [self.comparing([fewer, more], "more"), self.comparing([more, fewer], less)];
        results.extend(reversed.iter().flatten().map(Term::negated));
        results
    }

    /// There is no such sentence unless the two did the same.
    fn comparing(&self, [subject, rival]: [&Side; 2], degree: &str) -> Option<Term> {
        let name = &rival.subject;
        let name =
            Term::new(Form::Nominal(Quantifier::Some), name.word().clone(), name.parts().to_vec());
        let degree = Term::leaf(Form::Quality, Word::new(degree));
        let than = Term::new(Form::Link, Word::new("than"), vec![name]);
        let parts = [vec![degree], self.counted.clone(), vec![than]].concat();
        (subject.event == rival.event && subject.tense == rival.tense)
            .then(|| subject.saying(Quantifier::Some, "", parts))
    }
}

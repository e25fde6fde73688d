//! The rules of inference. Each says when one term implies another, whatever surrounds them.

mod attachment;
mod comparison;
mod conversion;
mod duality;
mod implication;
mod possession;
pub mod premises;
mod rewrite;
mod syllogism;

pub use comparison::swapped;
pub use duality::same_scene;
use rewrite::Rewrite;

use super::knowledge::Knowledge;
use super::lexicon::INTENSIFIERS;
use super::term::{Form, Role, Term};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    /// A modifier or a conjunct comes or goes.
    Part,
    /// From a conjunction to a conjunct, or from a disjunct to a disjunction.
    Connective,
    /// A word gives way to one that is true wherever it is.
    Word,
    Quantifier,
    /// From a word to the denial of one that excludes it.
    Exclusion,
    /// From "taller than" to "shorter than", with the two sides exchanged.
    Converse,
    /// Both texts speak of the same things. It is assumed for refutations alone.
    SameScene,
    /// The one step that an encoder is to confirm.
    Assumption,
    /// The premise with this index is true of all things of some kind.
    Law(usize),
    /// The premise with this index is true as well.
    Adjunction(usize),
    /// The premise with this index is a conditional or a disjunction.
    Detachment(usize),
    /// The rewrite with this index in [`REWRITES`].
    Rewrite(usize),
}

pub const REWRITES: &[Rewrite] = &[
    conversion::CONVERSION,
    duality::DUALITY,
    attachment::ATTACHMENT,
    implication::IMPLICATION,
    conversion::MENTION,
    possession::POSSESSION,
    comparison::TRANSITIVITY,
    premises::ONLY,
    premises::CONTRAPOSITION,
];

impl Rule {
    /// Whether this rule leads from `narrow` to `wide`.
    pub fn holds(self, narrow: &Term, wide: &Term, knowledge: &Knowledge) -> bool {
        match self {
            Self::Part => narrow.has_head_of(wide) && differs_by_optional_part(narrow, wide),
            Self::Assumption => knowledge.assumes([narrow, wide]),
            Self::Connective => connects(narrow, wide),
            Self::Word => replaces_word(narrow, wide, knowledge),
            Self::Quantifier => {
                let implies =
                    narrow.quantifier().zip(wide.quantifier()).is_some_and(|(a, b)| a.implies(b));
                implies
                    && narrow.is_sentence() == wide.is_sentence()
                    && narrow.with_head_of(wide) == *wide
            }
            Self::Exclusion => {
                wide.form() == Form::Not && excludes(narrow, &wide.negated(), knowledge)
            }
            Self::Converse => {
                knowledge.opposes([narrow, wide])
                    && swapped(narrow).is_some_and(|swapped| swapped.has_parts_of(wide))
            }
            Self::SameScene => {
                same_scene(narrow).is_some_and(|opposite| opposite.negated() == *wide)
                    || same_scene(&wide.negated()).is_some_and(|opposite| opposite == *narrow)
            }
            Self::Law(_) | Self::Adjunction(_) | Self::Detachment(_) | Self::Rewrite(_) => {
                self.results(narrow, knowledge).contains(wide)
                    || self.is_reversible() && self.results(wide, knowledge).contains(narrow)
            }
        }
    }

    /// What it makes of a term, for the rules that can list that.
    pub fn results(self, term: &Term, knowledge: &Knowledge) -> Vec<Term> {
        let premise = |index: usize| knowledge.premises.get(index).into_iter();
        let joined =
            |it: &Term| Term::joining(Form::And, [term.conjuncts(), it.conjuncts()].concat());
        let detached =
            |[condition, consequence]: [Term; 2]| (condition == *term).then_some(consequence);
        match self {
            Self::Law(index) => syllogism::apply_law(index, term, knowledge),
            Self::Adjunction(index) if term.is_sentence() => premise(index).map(joined).collect(),
            Self::Detachment(index) => {
                premise(index).flat_map(premises::conditionals).filter_map(detached).collect()
            }
            Self::Rewrite(index) => (REWRITES[index].apply)(term, knowledge),
            _ => Vec::new(),
        }
    }

    /// Whether it joins one premise to another, or turns a law round.
    pub fn joins(self) -> bool {
        match self {
            Self::Rewrite(index) => {
                ["contraposition", "only", "transitivity"].contains(&REWRITES[index].name)
            }
            _ => matches!(self, Self::Law(_) | Self::Detachment(_)),
        }
    }

    /// Whether each of its [results](Self::results) implies what it came from.
    pub fn is_reversible(self) -> bool {
        match self {
            Self::Rewrite(index) => REWRITES[index].is_reversible,
            _ => matches!(self, Self::Law(_)),
        }
    }
}

fn differs_by_optional_part(narrow: &Term, wide: &Term) -> bool {
    let [lost, gained] = narrow.difference(wide);
    match (&lost[..], &gained[..]) {
        (&[lost], []) => narrow.may_lose(&narrow.parts()[lost]),
        ([], &[gained]) => wide.may_gain(&wide.parts()[gained]),
        _ => false,
    }
}

fn connects(narrow: &Term, wide: &Term) -> bool {
    let repeats = |whole: &Term, one: &Term| whole.parts().iter().all(|part| part == one);
    let holds_freely = |whole: &Term, one: &Term| {
        whole.parts().contains(one) && whole.parts().iter().all(|it| it == one || !it.binds())
    };
    narrow.form() == Form::And && holds_freely(narrow, wide)
        || wide.form() == Form::Or && holds_freely(wide, narrow) && !wide.word().is_binding
        || narrow.form() == Form::Or && repeats(narrow, wide)
        || wide.form() == Form::And && repeats(wide, narrow)
}

fn replaces_word(narrow: &Term, wide: &Term, knowledge: &Knowledge) -> bool {
    if narrow.form() != wide.form() {
        // A participle before a noun, which the tagger calls now a verb and now an adjective.
        let is_bare = |term: &Term| term.parts().iter().all(|part| part.form() == Form::Gap);
        return is_bare(narrow) && is_bare(wide) && knowledge.includes([narrow, wide]);
    }
    // Who fried exactly two eggs may have cooked three.
    let is_open =
        narrow.form() != Form::Event || !narrow.parts().iter().any(Term::blocks_inference);
    let keeps_polarity = |part| narrow.polarity_of(part) == wide.polarity_of(part);
    narrow.form().is_lexical()
        && (narrow.form() != Form::Event || narrow.part(Role::Complement).is_none())
        && knowledge.includes([narrow, wide])
        && (is_open || knowledge.includes([wide, narrow]))
        && narrow.has_parts_of(wide)
        && narrow.parts().iter().all(keeps_polarity)
}

fn excludes(one: &Term, other: &Term, knowledge: &Knowledge) -> bool {
    if let Some((first, second)) = one.quantifier().zip(other.quantifier()) {
        return first.excludes(second) && other.with_head_of(one) == *one;
    }
    // What is half full is half empty, and who won many games may have lost many.
    let is_outright = |part: &Term| match part.form() {
        Form::Nominal(_) => part.is_definite(),
        Form::Quality | Form::Phrase => one.form() != Form::Quality || part.is(&INTENSIFIERS),
        _ => true,
    };
    let is_same = one.has_parts_of(other) && one.parts().iter().all(is_outright);
    is_same && knowledge.opposes([one, other])
        || swapped(one).is_some_and(|it| it == *other)
        || differs_in_count(one, other, knowledge)
}

/// "Has exactly two cats" and "has three cats".
fn differs_in_count(one: &Term, other: &Term, knowledge: &Knowledge) -> bool {
    let [ours, theirs] = one.difference(other);
    let (&[ours], &[theirs]) = (&ours[..], &theirs[..]) else { return false };
    let [ours, theirs] = [&one.parts()[ours], &other.parts()[theirs]];
    let differs = if ours.quantifier().is_some() { excludes } else { differs_in_count };
    let is_same = one.has_head_of(other) && ours.role == theirs.role;
    matches!(one.form(), Form::Event | Form::Link) && is_same && differs(ours, theirs, knowledge)
}

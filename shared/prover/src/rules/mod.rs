//! The rules of inference. Each says when one term implies another, whatever surrounds them.

mod alternatives;
mod attachment;
mod comparison;
mod conversion;
mod duality;
mod implication;
pub mod laws;
mod paraphrase;
pub mod premises;
mod scene;
mod sequence;
mod tally;

pub use comparison::swapped;
pub use conversion::about;
pub use duality::same_scene;
use sequitur_types::Message;

use super::knowledge::Knowledge;
use super::proof::Step;
use super::quantifier::Quantifier;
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
    /// A time or a place gives way to one that it lies in.
    Containment,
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
    /// The premise with this index names one of all those that a term speaks of.
    Instance(usize),
    /// The premise with this index is true of all things of some kind, and only that is kept.
    Conclusion(usize),
    /// The premise with this index is true as well.
    Adjunction(usize),
    /// The premise with this index is a conditional or a disjunction.
    Detachment(usize),
    /// The rewrite with this index in [`REWRITES`].
    Rewrite(usize),
}

/// A rule that changes a term's structure, and can list all its results.
pub struct Rewrite {
    pub name: &'static str,
    /// Why it holds, as a sentence.
    pub reason: Message,
    /// Whether each result also implies what it came from.
    pub is_reversible: bool,
    pub apply: fn(&Term, &Knowledge) -> Vec<Term>,
}

pub const REWRITES: &[Rewrite] = &[
    conversion::CONVERSION,
    duality::DUALITY,
    attachment::ATTACHMENT,
    implication::IMPLICATION,
    conversion::MENTION,
    attachment::LOCATION,
    paraphrase::POSSESSION,
    paraphrase::PARAPHRASE,
    paraphrase::COMPOUND,
    paraphrase::PORTION,
    attachment::PARTICLE,
    comparison::TRANSITIVITY,
    comparison::DEGREE,
    comparison::CONTRAST,
    tally::TALLY,
    scene::SETTING,
    scene::CLOTHING,
    scene::LACK,
    alternatives::DISTRIBUTION,
    alternatives::ELIMINATION,
    sequence::SEQUENCE,
    premises::CONSERVATIVITY,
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
            Self::Quantifier => match (narrow.form(), wide.form()) {
                (Form::Sentence(from), Form::Sentence(to))
                | (Form::Nominal(from), Form::Nominal(to)) => {
                    from.implies(to) && narrow.with_head_of(wide) == *wide
                }
                _ => false,
            },
            Self::Containment => match (narrow.form(), wide.form(), place(narrow).zip(place(wide)))
            {
                (Form::Period(from, to), Form::Period(start, end), _) => start <= from && to <= end,
                (.., Some((inner, outer))) => knowledge.wordnet.lies_in([inner, outer]),
                _ => false,
            },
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
            Self::Law(_)
            | Self::Instance(_)
            | Self::Conclusion(_)
            | Self::Adjunction(_)
            | Self::Detachment(_)
            | Self::Rewrite(_) => {
                self.results(narrow, knowledge).contains(wide)
                    || self.is_reversible() && self.results(wide, knowledge).contains(narrow)
            }
        }
    }

    /// What it makes of a term, for the rules that can list that.
    pub fn results(self, term: &Term, knowledge: &Knowledge) -> Vec<Term> {
        match self {
            Self::Law(premise) => laws::apply_law(premise, term, knowledge),
            Self::Instance(premise) => laws::instances(premise, term, knowledge),
            Self::Conclusion(premise) => laws::conclusions(premise, term, knowledge),
            Self::Adjunction(premise) => {
                let premise = knowledge.premises.get(premise).filter(|_| term.is_sentence());
                Vec::from_iter(premise.map(|it| {
                    Term::joining(Form::And, [term.conjuncts(), it.conjuncts()].concat())
                }))
            }
            Self::Detachment(premise) => {
                let known =
                    knowledge.premises.get(premise).into_iter().flat_map(premises::conditionals);
                known
                    .filter(|[condition, _]| condition == term)
                    .map(|[_, consequence]| consequence)
                    .collect()
            }
            Self::Rewrite(index) => (REWRITES[index].apply)(term, knowledge),
            _ => Vec::new(),
        }
    }

    pub fn steps(self, term: &Term, knowledge: &Knowledge) -> impl Iterator<Item = Step> + use<> {
        self.results(term, knowledge).into_iter().map(move |result| Step { rule: self, result })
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
    let may_go = |part: &Term| part == wide || !part.binds();
    narrow.form() == Form::And && narrow.parts().contains(wide) && narrow.parts().iter().all(may_go)
        || wide.form() == Form::Or && wide.parts().contains(narrow)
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
    match (one.quantifier(), other.quantifier()) {
        (Some(Quantifier::Only), Some(Quantifier::Some)) => is_another(one, other, knowledge),
        (Some(first), Some(second)) => first.excludes(second) && other.with_head_of(one) == *one,
        _ => {
            knowledge.opposes([one, other]) && one.has_parts_of(other)
                || swapped(one).is_some_and(|swapped| swapped == *other)
                || differs_in_count(one, other, knowledge)
        }
    }
}

/// "Only Ana passed" and "Bo passed".
fn is_another(only: &Term, other: &Term, knowledge: &Knowledge) -> bool {
    let [(ours, said), (theirs, claimed)] = [only, other].map(Term::halves);
    let ([ours], [theirs]) = (&ours[..], &theirs[..]) else { return false };
    let is_name = |name: &Term| {
        name.form() == Form::Name && name.word().tag != "PRP" && !name.word().is_place
    };
    let is_shared = |part: &str| theirs.word().lemma.split(' ').any(|it| it == part);
    is_name(ours)
        && is_name(theirs)
        && !ours.word().lemma.split(' ').any(is_shared)
        && knowledge.fact([ours, theirs]).is_none()
        && matches!(only.form(), Form::Sentence(_))
        && Term::all(said) == Term::all(claimed)
}

/// "Has exactly two cats" and "has three cats".
fn differs_in_count(one: &Term, other: &Term, knowledge: &Knowledge) -> bool {
    let [ours, theirs] = one.difference(other);
    let (&[ours], &[theirs]) = (&ours[..], &theirs[..]) else { return false };
    let ours = &one.parts()[ours];
    let theirs = &other.parts()[theirs];
    matches!(one.form(), Form::Event | Form::Link)
        && one.has_head_of(other)
        && ours.role == theirs.role
        && match ours.form() {
            Form::Nominal(_) => excludes(ours, theirs, knowledge),
            _ => differs_in_count(ours, theirs, knowledge),
        }
}

/// The name in "in Paris".
fn place(link: &Term) -> Option<&str> {
    let [nominal] = link.parts() else { return None };
    let [name] = nominal.parts() else { return None };
    (link.form() == Form::Link && link.word().is(&["in"]) && nominal.is_named())
        .then_some(&name.word().lemma)
}

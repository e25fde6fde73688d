//! The order that a comparative stands for.

use sequitur_types::message;

use super::Rewrite;
use super::laws::covers;
use crate::knowledge::Knowledge;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::word::Word;

/// To be taller than someone who is taller than Ana is to be taller than Ana.
pub const TRANSITIVITY: Rewrite = Rewrite {
    name: "transitivity",
    reason: message!(
        "transitivity",
        "Comparisons chain: more than what is more than a third is more than the third."
    ),
    is_reversible: false,
    apply: chain,
};

/// To be at least as tall as someone who is tall is to be tall.
pub const DEGREE: Rewrite = Rewrite {
    name: "degree",
    reason: message!(
        "degree",
        "What has at least as much of a quality as something that has it has it too."
    ),
    is_reversible: false,
    apply: degree,
};

/// To be a small animal is to be smaller than a large one.
pub const CONTRAST: Rewrite = Rewrite {
    name: "contrast",
    reason: message!(
        "contrast",
        "Among things of one kind, what has a quality has more of it than what has its opposite."
    ),
    is_reversible: false,
    apply: contrast,
};

fn contrast(quality: &Term, knowledge: &Knowledge) -> Vec<Term> {
    let is_relative = |it: &Term| matches!((it.form(), it.parts()), (Form::Quality, [kind]) if kind.form() == Form::Kind);
    if !is_relative(quality) {
        return Vec::new();
    }
    let is_opposite =
        |it: &Term| is_relative(it) && it.has_parts_of(quality) && knowledge.opposes([quality, it]);
    let has_opposite = |premise: &&Term| {
        let laws = (0..knowledge.premises.len()).flat_map(|index| knowledge.laws(index));
        let mut own = laws.filter(|[given, _]| covers(premise.parts(), given, knowledge));
        premise.is_named() && own.any(|[_, following]| following.iter().any(is_opposite))
    };
    let compared = |premise: &Term| {
        let other =
            Term::new(Form::Nominal(Quantifier::Some), premise.word().clone(), premise.halves().0);
        let word = Word { text: comparative(&quality.word().lemma), ..Word::clone(quality.word()) };
        Term::new(
            Form::Comparison,
            word,
            vec![Term::gap(Role::Subject), other.playing(Role::Object)],
        )
    };
    knowledge.premises.iter().filter(has_opposite).map(compared).collect()
}

/// Of a [relative](crate::vocabulary::RELATIVE) adjective.
fn comparative(adjective: &str) -> String {
    match adjective {
        "good" => "better".into(),
        "bad" => "worse".into(),
        "big" => "bigger".into(),
        "competent" | "little" | "skilful" | "skillful" => format!("more {adjective}"),
        _ if adjective.ends_with('y') => adjective.replace('y', "ier"),
        _ => format!("{}er", adjective.trim_end_matches('e')),
    }
}

fn degree(property: &Term, knowledge: &Knowledge) -> Vec<Term> {
    let is_denied = property.form() == Form::Not;
    let comparison = if is_denied { property.negated() } else { property.clone() };
    let (Form::Comparison, [first, second]) = (comparison.form(), comparison.parts()) else {
        return Vec::new();
    };
    let (gap, other) = if first.form() == Form::Gap { (first, second) } else { (second, first) };
    let has_more = (gap.role == Role::Subject) != is_denied;
    let scale = Term::leaf(
        Form::Quality,
        Word { tag: "JJ".into(), ..Word::clone(&Word::new(&comparison.word().lemma)) },
    );
    let carries_over = |quality: &&Term| {
        let is_bare = quality.form() == Form::Quality && quality.parts().is_empty();
        is_bare
            && if has_more {
                quality.has_head_of(&scale)
            } else {
                knowledge.opposes([&scale, quality])
            }
    };
    let said = known_of(other, knowledge)
        .flat_map(Term::parts)
        .filter(|part| part.role == Role::Predicate);
    let is_plain = gap.form() == Form::Gap && (!is_denied || other.is_only_named());
    said.filter(carries_over).filter(|_| is_plain).cloned().collect()
}

/// The premises that are about a named thing.
fn known_of<'a>(thing: &'a Term, knowledge: &'a Knowledge) -> impl Iterator<Item = &'a Term> {
    let is_about = |premise: &&Term| {
        thing.is_named()
            && premise.is_named()
            && premise.halves().0.iter().all(|part| thing.parts().contains(part))
    };
    knowledge.premises.iter().filter(is_about)
}

fn chain(comparison: &Term, knowledge: &Knowledge) -> Vec<Term> {
    let is_plain = |term: &Term| matches!((term.form(), term.parts()), (Form::Comparison, [gap, _]) if gap.form() == Form::Gap);
    if !is_plain(comparison) || !comparison.parts()[1].is_named() {
        return Vec::new();
    }
    // What is known of the one in the middle: in this sentence, or in a premise of its own.
    let middle = &comparison.parts()[1];
    let further = known_of(middle, knowledge).chain([middle]).flat_map(Term::parts);
    further.filter(|next| is_plain(next) && next.has_head_of(comparison)).cloned().collect()
}

/// A comparison with its two sides exchanged.
pub fn swapped(comparison: &Term) -> Option<Term> {
    let subject = comparison.part(Role::Subject)?;
    let object = comparison.part(Role::Object)?;
    let parts = vec![object.clone().playing(Role::Subject), subject.clone().playing(Role::Object)];
    (comparison.form() == Form::Comparison && comparison.parts().len() == 2)
        .then(|| comparison.with_parts(parts))
}

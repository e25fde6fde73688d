//! The order that a comparative stands for.

use sequitur_types::message;

use super::rewrite::Rewrite;
use crate::knowledge::Knowledge;
use crate::term::{Form, Role, Term};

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

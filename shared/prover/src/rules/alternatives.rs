//! What can be done with "or".

use sequitur_types::message;

use super::Rewrite;
use super::premises::denial;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::word::Word;

/// "An old dog or a cat is asleep" and "An old dog is asleep, or a cat is asleep".
pub const DISTRIBUTION: Rewrite = Rewrite {
    name: "distribution",
    reason: message!(
        "distribution",
        "What is said of one kind or another can be said of each in turn."
    ),
    is_reversible: true,
    apply: |sentence, _| distributed(sentence).into_iter().collect(),
};

/// "Ana or Bo paid" gives "If Ana did not pay, Bo paid".
pub const ELIMINATION: Rewrite = Rewrite {
    name: "elimination",
    reason: message!("elimination", "Where the other alternatives fail, the last one holds."),
    is_reversible: false,
    apply: |term, _| eliminated(term),
};

fn distributed(sentence: &Term) -> Option<Term> {
    let connective = match sentence.form() {
        Form::Sentence(Quantifier::Some) => Form::Or,
        Form::Sentence(Quantifier::Every) => Form::And,
        _ => return None,
    };
    let is_choice = |part: &Term| part.form() == Form::Or && part.role == Role::Modifier;
    let index = sentence.parts().iter().position(is_choice)?;
    let (_, predicates) = sentence.halves();
    let of_kind = |kind: &Term| {
        let subject = [kind.conjuncts(), sentence.without(index).halves().0].concat();
        sentence.with_parts([subject, predicates.clone()].concat())
    };
    Some(Term::joining(connective, sentence.parts()[index].parts().iter().map(of_kind).collect()))
}

fn eliminated(term: &Term) -> Vec<Term> {
    if term.form() != Form::Or || !term.is_sentence() {
        return Vec::new();
    }
    let conditional = |(index, last): (usize, &Term)| {
        let others = Term::all(term.without(index).parts().iter().map(denial).collect());
        let parts = vec![others.playing(Role::Subject), last.clone().playing(Role::Object)];
        Term::new(Form::If, Word::new("if"), parts)
    };
    term.parts().iter().enumerate().map(conditional).collect()
}

//! Words that settle whether their clause is true: "knew that", "failed to", "former".

use sequitur_types::message;

use super::rewrite::Rewrite;
use crate::knowledge::Knowledge;
use crate::lexicon;
use crate::quantifier::Quantifier;
use crate::signature::signature;
use crate::term::{Form, Role, Term};

pub const IMPLICATION: Rewrite = Rewrite {
    name: "implication",
    reason: message!(
        "implication",
        "A factive, implicative or privative word settles whether what follows it is true."
    ),
    is_reversible: false,
    apply: implied,
};

fn implied(term: &Term, _: &Knowledge) -> Vec<Term> {
    match term.form() {
        Form::Sentence(quantifier) if quantifier.implies(Quantifier::Some) => {
            term.parts().iter().filter_map(|part| settled(part, true)).collect()
        }
        Form::Operator if term.is(&lexicon::PRIVATIVE) => {
            // A former good student may still be a student.
            vec![Term::joining(Form::Not, term.parts().to_vec())]
        }
        _ => settled(term, false).into_iter().collect(),
    }
}

/// The clause of a property, or its negation, where the property settles it.
fn settled(property: &Term, has_own_subject: bool) -> Option<Term> {
    let is_denied = property.form() == Form::Not;
    let head = if is_denied { property.negated() } else { property.clone() };
    let mut clause = head.part(Role::Complement)?.clone();
    if let Some(object) = head.part(Role::Object).filter(|_| clause.gaps() > 0) {
        let quantifier = object.quantifier().filter(|_| head.is(&lexicon::CAUSING))?;
        clause = object.as_sentence(quantifier).adding([clause.predicate()]);
    }
    // "Did not manage to win by cheating" may still have won.
    let is_qualified = head.parts().iter().any(|part| part.role == Role::Modifier);
    if has_own_subject != (clause.gaps() == 0)
        || !matches!(head.form(), Form::Event | Form::Quality)
        || matches!(clause.form(), Form::Phrase | Form::Link | Form::Kind | Form::Quality)
        || head.word().is_passive && !has_own_subject
        || is_denied && is_qualified
        || head.parts().iter().any(Term::binds)
    {
        return None;
    }
    let is_true = signature(head.word(), clause.word(), has_own_subject)[usize::from(is_denied)]?;
    (is_true || !is_qualified).then(|| if is_true { clause } else { clause.negated() })
}

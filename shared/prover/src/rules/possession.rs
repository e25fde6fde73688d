//! What a possessive says of its owner.

use sequitur_types::message;

use super::rewrite::Rewrite;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::word::Word;

/// "Ana's car is red" gives "Ana has a car that is red". "A child's bicycle" may be nobody's.
pub const POSSESSION: Rewrite = Rewrite {
    name: "possession",
    reason: message!("possession", "A possessive says that its owner has the thing."),
    is_reversible: false,
    apply: |sentence, _| owned(sentence).into_iter().collect(),
};

fn owned(sentence: &Term) -> Option<Term> {
    let index = sentence.parts().iter().position(|part| part.is_possessive())?;
    let owner = sentence.parts()[index].parts().first().filter(|it| it.is_definite())?;
    let parts = sentence.without(index).parts().iter().cloned().map(Term::modifier).collect();
    let thing = Term::new(Form::Nominal(Quantifier::Some), Word::new("a"), parts);
    let has = Word { text: "has".into(), tag: "VBZ".into(), ..Word::new("have") };
    let having =
        Term::new(Form::Event, has, vec![Term::gap(Role::Subject), thing.playing(Role::Object)]);
    let is_plain = sentence.form() == Form::Sentence(Quantifier::Some)
        && owner.quantifier() == Some(Quantifier::Some);
    is_plain.then(|| owner.as_sentence(Quantifier::Some).adding([having.predicate()]))
}

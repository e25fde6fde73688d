//! Other ways to say that something has, wears or is made of something.

use sequitur_types::message;

use super::Rewrite;
use super::conversion::about;
use crate::knowledge::Knowledge;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::word::Word;

/// "Ana's car is red" gives "Ana has a car that is red".
pub const POSSESSION: Rewrite = Rewrite {
    name: "possession",
    reason: message!("possession", "A possessive says that its owner has the thing."),
    is_reversible: false,
    apply: possessions,
};

/// "A man wearing a hat", "a man in a hat", "a man with a hat".
pub const PARAPHRASE: Rewrite = Rewrite {
    name: "paraphrase",
    reason: message!(
        "with-and-in",
        "“With” can say having, holding or wearing, and “in” can say wearing."
    ),
    is_reversible: false,
    apply: paraphrases,
};

/// "A fence made of wire" and "a wire fence".
pub const COMPOUND: Rewrite = Rewrite {
    name: "compound",
    reason: message!(
        "compound",
        "A noun after “of”, “for” or “made of” can stand before the other noun."
    ),
    is_reversible: true,
    apply: |term, _| compound(term).into_iter().collect(),
};

/// "Eats a bowl of rice" gives "eats rice".
pub const PORTION: Rewrite = Rewrite {
    name: "portion",
    reason: message!("portion", "What is eaten or drunk is what the container holds."),
    is_reversible: false,
    apply: |event, _| portion(event).into_iter().collect(),
};

fn portion(event: &Term) -> Option<Term> {
    let index = event.parts().iter().position(|part| part.role == Role::Object)?;
    let object = &event.parts()[index];
    let [vessel, of] = object.parts() else { return None };
    let is_portion = event.word().is(&["drink", "eat"])
        && object.quantifier().is_some_and(Quantifier::is_existential)
        && vessel.word().is(&["bottle", "bowl", "can", "cup", "glass", "mug", "plate"])
        && of.word().is(&["of"]);
    Some(event.replacing(index, of.parts().first().filter(|_| is_portion)?.clone()))
}

fn possessions(sentence: &Term, _: &Knowledge) -> Vec<Term> {
    let Form::Sentence(quantifier) = sentence.form() else { return Vec::new() };
    let owned = sentence.parts().iter().enumerate().filter_map(|(index, link)| {
        let owner = link.parts().first().filter(|_| link.word().text == "'s")?;
        let parts = sentence.without(index).parts().iter().cloned().map(Term::modifier).collect();
        let thing = Term::new(Form::Nominal(quantifier), Word::new("a"), parts);
        let having = event(Word::verb("have", "has"), &thing);
        (quantifier == Quantifier::Some && owner.quantifier() == Some(Quantifier::Some))
            .then(|| about(owner, Quantifier::Some).adding([having.predicate()]))
    });
    owned.collect()
}

fn event(verb: std::rc::Rc<Word>, object: &Term) -> Term {
    let parts = vec![Term::gap(Role::Subject), object.clone().playing(Role::Object)];
    Term::new(Form::Event, verb, parts)
}

fn paraphrases(term: &Term, knowledge: &Knowledge) -> Vec<Term> {
    let link = |text, object: &Term| {
        Term::new(Form::Link, Word::new(text), vec![object.clone().modifier()])
    };
    let wearing = |object| event(Word::verb("wear", "wearing"), object);
    let is_clothing =
        |object: &Term| object.conjuncts().iter().all(|object| knowledge.is_a(object, "clothing"));
    let is_own = term.part(Role::Subject).is_some_and(|subject| subject.form() == Form::Gap);
    match (term.form(), term.word().lemma.as_str(), term.part(Role::Object), term.parts()) {
        _ if term.binds() || term.parts().iter().any(Term::binds) => Vec::new(),
        (Form::Event, "wear", Some(object), _) if is_own => {
            vec![link("in", object), link("with", object)]
        }
        (Form::Event, "have" | "hold" | "carry", Some(object), _) if is_own => {
            vec![link("with", object)]
        }
        (Form::Event, "dress", _, [_, garment]) if garment.word().is(&["in"]) => garment
            .parts()
            .iter()
            .flat_map(|object| [wearing(object), link("in", object)])
            .collect(),
        (Form::Link, "in" | "with", _, [object]) if is_clothing(object) => vec![wearing(object)],
        (Form::Link, "with", _, [object]) => {
            vec![event(Word::verb("have", "has"), object)]
        }
        _ => Vec::new(),
    }
}

fn compound(term: &Term) -> Option<Term> {
    let link = match (term.form(), term.parts()) {
        (Form::Event, [gap, link]) if term.word().is(&["make"]) && gap.role == Role::Object => link,
        _ => term,
    };
    let (Form::Link, [nominal]) = (link.form(), link.parts()) else { return None };
    let (Form::Nominal(Quantifier::Some), [noun]) = (nominal.form(), nominal.parts()) else {
        return None;
    };
    (link.word().is(&["of", "for"]) && noun.form() == Form::Kind).then(|| {
        Term::leaf(Form::Quality, Word { is_binding: term.binds(), ..Word::clone(noun.word()) })
    })
}

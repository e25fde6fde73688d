//! What anyone who sees a scene knows of it: that a beach is outdoors, and what "in red" means.

use sequitur_types::message;

use super::Rewrite;
use crate::knowledge::Knowledge;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::vocabulary;
use crate::word::Word;

/// "Is running on a beach" gives "is running outdoors".
pub const SETTING: Rewrite = Rewrite {
    name: "setting",
    reason: message!("setting", "What goes on in such a place goes on outdoors, or indoors."),
    is_reversible: false,
    apply: |event, _| settings(event),
};

/// "In a red coat" gives "in red".
pub const CLOTHING: Rewrite = Rewrite {
    name: "clothing",
    reason: message!("clothing", "To be in a colour is to wear something of that colour."),
    is_reversible: false,
    apply: |link, knowledge| colours_worn(link, knowledge).unwrap_or_default(),
};

/// "Shirtless" and "without a shirt".
pub const LACK: Rewrite = Rewrite {
    name: "paraphrase",
    reason: message!("less-suffix", "“-less” says “without”."),
    is_reversible: true,
    apply: |quality, knowledge| lack(quality, knowledge).into_iter().collect(),
};

const OUTDOORS: &[&str] = &[
    "backyard", "beach", "desert", "field", "forest", "garden", "hill", "lake", "lawn", "meadow",
    "mountain", "ocean", "park", "river", "sidewalk", "street", "woods", "yard",
];
const INDOORS: &[&str] = &["bathroom", "bedroom", "classroom", "hallway", "kitchen", "room"];

/// The object of a preposition, if that is just some thing.
fn object(link: &Term) -> Option<&Term> {
    let [object] = link.parts() else { return None };
    let is_plain =
        link.form() == Form::Link && !link.binds() && !object.parts().iter().any(Term::binds);
    (is_plain && object.form() == Form::Nominal(Quantifier::Some)).then_some(object)
}

fn settings(event: &Term) -> Vec<Term> {
    // "Is working in the field of law", "is investing in a park".
    let is_bodily = event.word().is_progressive() && event.word().is(vocabulary::BODILY);
    let setting = |(index, link): (usize, &Term)| {
        let place = object(link).filter(|_| link.word().is(&["at", "in", "on", "through"]))?;
        let noun = place.parts().iter().find(|it| it.form() == Form::Kind)?.word();
        let is_named_otherwise =
            place.parts().iter().any(|it| it.word().is(&["indoor", "outdoor", "of"]));
        let (word, _) = [("outdoors", OUTDOORS), ("indoors", INDOORS)]
            .into_iter()
            .find(|(_, it)| noun.is(it) || it.contains(&&*noun.text))?;
        let adverb = Word { tag: "RB".into(), ..Word::clone(&Word::new(word)) };
        (!is_named_otherwise && event.may_lose(link))
            .then(|| event.replacing(index, Term::leaf(Form::Quality, adverb)))
    };
    event.parts().iter().enumerate().filter(|_| is_bodily).filter_map(setting).collect()
}

fn colours_worn(link: &Term, knowledge: &Knowledge) -> Option<Vec<Term>> {
    let garment =
        object(link).filter(|it| link.word().is(&["in"]) && knowledge.is_a(it, "garment"))?;
    let colours = garment.parts().iter().filter(|it| it.word().is(vocabulary::COLOURS));
    let worn = |colour: &Term| {
        let noun = Term::leaf(Form::Kind, colour.word().clone());
        link.with_parts(vec![Term::joining(Form::Nominal(Quantifier::Some), vec![noun])])
    };
    Some(colours.map(worn).collect())
}

fn lack(quality: &Term, knowledge: &Knowledge) -> Option<Term> {
    let noun = quality.word().lemma.strip_suffix("less")?;
    let noun = Term::leaf(Form::Kind, Word { tag: "NN".into(), ..Word::clone(&Word::new(noun)) });
    let thing = Term::new(Form::Nominal(Quantifier::Some), Word::new("a"), vec![noun]);
    let is_plain = quality.form() == Form::Quality && quality.parts().is_empty();
    (is_plain && knowledge.is_a(&thing, "clothing")).then(|| {
        let with = Term::new(Form::Link, Word::new("with"), vec![thing.playing(Role::Modifier)]);
        Term::new(Form::Not, Word::new("without"), vec![with])
    })
}

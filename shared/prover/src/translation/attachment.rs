//! Moves a word that the parser has hung where the grammar does not allow it, or where it puts the
//! same word only now and then.

use std::borrow::Cow;

use sequitur_language::lexicon::WordNet;
use sequitur_language::{Node, Parse, folded};

use super::predicate::SUBJECTS;
use crate::{safe, vocabulary};

/// A word's new head and relation, and any new tag.
type Move<'a> = (Node<'a>, &'static str, Option<&'static str>);

const SLIPS: &[for<'a> fn(Node<'a>, &WordNet) -> Option<Move<'a>>] = &[
    adjective_as_noun,
    adverb_as_noun,
    acronym,
    colour_worn,
    colour_given,
    second_subject,
    relative_clause,
    verb_after_aside,
    verb_as_object,
    intensifier,
    adjective_of_imitation,
    phrase_after_adjective,
    duration,
    end_of_period,
    standard_of_comparison,
];

pub fn reattached<'a>(parse: &'a Parse, wordnet: &WordNet) -> Cow<'a, Parse> {
    let mut parse = Cow::Borrowed(parse);
    for index in 0..parse.tokens.len() {
        let word = parse.node(index);
        let Some((head, relation, tag)) = SLIPS.iter().find_map(|slip| slip(word, wordnet)) else {
            continue;
        };
        if head != word && !head.lies_under(word) && !word.is_root() {
            let mut tokens = parse.tokens.clone();
            tokens[index].head = head.index;
            tokens[index].relation = relation.to_owned();
            if let Some(tag) = tag {
                tokens[index].tag = tag.to_owned();
                tokens[index].lemma = folded(&word.text);
            }
            parse = Cow::Owned(Parse::new(tokens, parse.entities.clone()));
        }
    }
    parse
}

/// The token before a word's phrase.
fn before(word: Node<'_>) -> Option<Node<'_>> {
    word.extent().start.checked_sub(1).map(|index| word.parse.node(index))
}

fn is_bare(word: Node<'_>) -> bool {
    word.dependents().next().is_none() && word.text.starts_with(char::is_lowercase)
}

/// "Tan" in "is tan".
fn adjective_as_noun<'a>(word: Node<'a>, wordnet: &WordNet) -> Option<Move<'a>> {
    let is_noun = word.is(&["attr"]) && matches!(&*word.tag, "NN" | "NNP") && is_bare(word);
    (is_noun
        && word.parent().child(&["expl"]).is_none()
        && wordnet.is_shade_of(&word.text, safe::ADJECTIVES))
    .then(|| (word.parent(), "acomp", Some("JJ")))
}

/// "Indoors" in "are playing indoors".
fn adverb_as_noun<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let is_place = matches!(&*word.text, "downstairs" | "indoors" | "outdoors" | "upstairs");
    (is_place && word.is(&["dobj"]) && is_bare(word)).then(|| (word.parent(), "advmod", Some("RB")))
}

/// "NATO", which is no plural.
fn acronym<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let is_capitals = word.text.len() > 2 && word.text.chars().all(|it| it.is_ascii_uppercase());
    let is_alone = || word.dependents().next().is_none() && word.parse.nodes().any(is_bare);
    (word.tag == "NNS" && word.is(&["pobj"]) && is_capitals && is_alone())
        .then(|| (word.parent(), "pobj", Some("NNP")))
}

/// "Yellow" in "a yellow painted door".
fn colour_given<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let verb = word.parent();
    let is_given = verb.is(&["amod"]) && matches!(&*verb.text, "dyed" | "painted");
    (is_given && word.is_word(vocabulary::COLOURS)).then(|| (verb.parent(), "amod", Some("JJ")))
}

/// "Black" in "dressed in black".
fn colour_worn<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    (word.is(&["amod"]) && word.parent().key() == "in" && word.is_word(vocabulary::COLOURS))
        .then(|| (word.parent(), "pobj", Some("NN")))
}

/// "Cat" in "A dog, which is brown, and a cat are running".
fn second_subject<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let first =
        word.parent().child(SUBJECTS).filter(|&first| word.is(SUBJECTS) && first != word)?;
    before(word)
        .filter(|and| and.is(&["cc"]) && and.parent() == first)
        .map(|_| (first, "conj", None))
}

/// "Which" is no person, and "who" no thing.
fn relative_clause<'a>(verb: Node<'a>, wordnet: &WordNet) -> Option<Move<'a>> {
    let pronoun = verb.child(SUBJECTS).filter(|_| verb.is(&["relcl", "advcl"]))?;
    let is = |noun: Node<'_>, class| wordnet.is_kind_of([noun.key(), class]);
    let noun = match pronoun.key() {
        "which" if verb.is(&["advcl"]) && verb.tag == "VBG" || is(verb.parent(), "person") => {
            let mut earlier = (0..pronoun.index).rev().map(|index| verb.parse.node(index));
            earlier
                .find(|word| word.text != ",")
                .filter(|&noun| noun.tag.starts_with('N') && !is(noun, "person"))?
        }
        "who" if is(verb.parent(), "artifact") => {
            let mut phrase = verb.ancestors().take_while(|above| !above.is_verb());
            phrase.find(|&noun| is(noun, "person"))?
        }
        _ => return None,
    };
    Some((noun, "relcl", None))
}

/// "Singing" in "is playing a guitar, which is old, and singing".
fn verb_after_aside<'a>(verb: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let aside = verb.parent();
    let is_loose = verb.is(&["conj"]) && aside.is(&["relcl"]) && verb.child(SUBJECTS).is_none();
    let is_comma = |index: Option<usize>| index.is_some_and(|it| verb.parse.tokens[it].text == ",");
    let opening = aside.child(SUBJECTS).filter(|_| is_loose)?.index;
    let is_closed =
        is_comma(opening.checked_sub(1)) && is_comma(verb.extent().start.checked_sub(2));
    let main = aside.ancestors().find(|above| above.is_verb())?;
    (is_closed && main.index < aside.index && main.tag == verb.tag).then_some((main, "conj", None))
}

/// "Dancing" in "is wearing a hat and dancing".
fn verb_as_object<'a>(word: Node<'a>, wordnet: &WordNet) -> Option<Move<'a>> {
    let object = word.parent();
    let is_loose = word.is(&["conj"])
        && object.is(&["dobj", "pobj"])
        && word.child(&["det", "poss", "amod", "compound"]).is_none();
    let text = is_loose.then(|| folded(&word.text)).filter(|text| wordnet.stem(text).is_some())?;
    let is_thing = |noun: &str| wordnet.has_sense_under([noun, "physical entity"]);
    let verb = object.ancestors().find(|above| above.is_verb()).filter(|verb| verb.tag == "VBG")?;
    // One may offer a room and parking.
    let takes_things = verb.is_word(vocabulary::BODILY) || verb.is_word(&["carry", "hold", "wear"]);
    (takes_things && object.child(&["det"]).is_some() && is_thing(object.key()) && !is_thing(&text))
        .then_some((verb, "conj", Some("VBG")))
}

/// "Really" in "There are really old trees".
fn intensifier<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let is_loose = word.is(&["advmod"]) && word.parent().child(&["expl"]).is_some();
    let next = word.parse.nodes().nth(word.index + 1).filter(|_| is_loose)?;
    (word.is_word(safe::INTENSIFIERS) && next.is(&["amod"])).then_some((next, "advmod", None))
}

/// "Red" in "a red toy car".
fn adjective_of_imitation<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let head = word.parent();
    (word.is(&["amod"]) && head.is(&["compound"]) && head.is_word(vocabulary::NON_INTERSECTIVE))
        .then(|| (head.parent(), "amod", None))
}

/// "In small doses" in "is safe in small doses", so that the two stand and fall together.
fn phrase_after_adjective<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let adjective =
        Some(word).filter(|it| it.is(&["prep"]) && it.parent().key() == "be").and_then(before)?;
    let is_plain = adjective.tag == "JJ" && adjective.is(&["acomp"]) && is_bare(adjective);
    is_plain.then_some((adjective, "prep", None))
}

/// "In two hours" in "wrote a report in two hours".
fn duration<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let unit =
        word.child(&["pobj"]).filter(|_| word.parent().is(&["dobj"]) && word.key() == "in")?;
    (unit.is_word(vocabulary::DURATIONS) && unit.child(&["nummod"]).is_some())
        .then(|| (word.parent().parent(), "prep", None))
}

/// "To 1992" in "from 1988 to 1992".
fn end_of_period<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let start = Some(word)
        .filter(|it| it.is(&["prep"]) && it.is_word(&["to", "until"]))
        .and_then(before)?;
    (start.tag == "CD" && start.is(&["pobj"]) && start.parent().key() == "from")
        .then(|| (start.parent(), "prep", None))
}

/// "Than Bo" in "has more books than Bo".
fn standard_of_comparison<'a>(word: Node<'a>, _: &WordNet) -> Option<Move<'a>> {
    let is_phrase = word.is(&["prep"]) && word.key() == "than";
    let is_clause = word.child(&["mark"]).is_some_and(|mark| mark.key() == "than");
    let noun = (is_phrase || is_clause).then_some(word).and_then(before)?;
    let is_compared =
        noun.tag.starts_with("NN") && noun.children(&["amod"]).any(|it| it.tag == "JJR");
    is_compared.then_some((noun, if is_phrase { "prep" } else { "advcl" }, None))
}

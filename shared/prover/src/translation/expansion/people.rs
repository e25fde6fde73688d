//! Which nouns stand for people.

use sequitur_language::Node;
use sequitur_language::lexicon::WordNet;

use super::is_one_of;

/// Common names, titles and nouns that rule the other pronoun out. Any other person may be either.
pub const MALE: &str = "adam alan andrew ben bill bob boy brother carl carlos charles dad dan daniel dave david \
    ed eric father frank fred george harry henry husband ian ivan jack jake james jim joe john jose juan ken \
    king leo liam luis luke man mark matt michael mike mr mr. nephew nick noah oliver omar paul pedro peter \
    raj richard rob robert son steve ted thomas tim tom tony uncle will william";
pub const FEMALE: &str = "alice amy ana ann anna anne aunt beth carol clara daughter ella emily emma eva eve girl \
    grace helen ida jane jill julia kate lady laura lena lily linda lisa lucy maria mary maya mia mom mother \
    mrs mrs. ms ms. mum niece nina nora olivia priya queen rosa ruth sara sarah sister sofia sophie sue susan \
    wife woman zoe";

pub fn has(noun: Node<'_>, words: &str) -> bool {
    let first = noun.children(&["compound"]).next().filter(|_| noun.tag == "NNP");
    is_one_of(first.unwrap_or(noun), words)
}

pub fn is_named_person(noun: Node<'_>) -> bool {
    noun.tag == "NNP"
        && (has(noun, MALE)
            || has(noun, FEMALE)
            || noun.entity().is_some_and(|it| it.kind == "PERSON"))
}

/// The analyser takes many a person for a firm or a town, so any bare name may be one unless WordNet has it as a place or a time.
pub fn may_be_a_person(word: Node<'_>, wordnet: &WordNet) -> bool {
    let is = |class| wordnet.is_kind_of([word.key(), class]);
    match &*word.tag {
        "NNP" if word.is(&["compound"]) || word.child(&["det"]).is_some() => false,
        "NNP" => is_named_person(word) || !is("location") && !is("time period"),
        tag => tag == "PRP" || tag.starts_with('N') && (is("person") || is("people")),
    }
}

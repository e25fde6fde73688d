//! Phrases whose words are not meant one by one: "kicked the bucket", "in hot water".

use sequitur_language::lexicon::{PartOfSpeech, WordNet};
use sequitur_language::{Node, Parse, folded};

use super::lexicon::{IDIOMS, MENTIONING};

/// A word of a fixed phrase that one text has, and the other lacks. Any edit between them has broken it.
/// So has one in a text that speaks of its own wording: "The word dog has three letters".
pub fn broken<'a>(parses: [&'a Parse; 2], wordnet: &WordNet) -> Option<Node<'a>> {
    let [ours, theirs] = parses.map(|parse| fixed(parse, wordnet));
    let lacks = |these: &[(String, Node<'a>)], those: &[(String, Node<'a>)]| {
        these.iter().find(|(own, _)| those.iter().all(|(other, _)| own != other)).map(|it| it.1)
    };
    let mention = || {
        parses[0]
            .nodes()
            .find(|it| MENTIONING.contains(&&*it.text) && (!it.is_root() || it.text != "called"))
    };
    let lost = lacks(&ours, &theirs).or_else(|| lacks(&theirs, &ours));
    lost.or_else(mention).or_else(|| parted(parses, wordnet))
}

/// An adjective that one text has before a noun, and the other says alone. A hard worker is not hard.
fn parted<'a>([ours, theirs]: [&'a Parse; 2], wordnet: &WordNet) -> Option<Node<'a>> {
    let says = |text: &Parse, word| text.nodes().any(|it| it.is(&["acomp"]) && it.key() == word);
    let is_hue = |word: &Node<'_>| wordnet.is_kind_of([word.key(), "color"]);
    let bound = |own: &'a Parse, other| {
        let words = own.nodes().filter(|it| it.is(&["amod"]) && it.parent().is(&["attr"]));
        let words = words.filter(|it| it.parent().tag.starts_with('N') && says(other, it.key()));
        words.filter(|it| !says(own, it.key())).find(|it| !is_hue(it))
    };

    bound(ours, theirs).or_else(|| bound(theirs, ours))
}

/// Each with its first word.
fn fixed<'a>(parse: &'a Parse, wordnet: &WordNet) -> Vec<(String, Node<'a>)> {
    let is_telling = |it: &Node<'_>| {
        !matches!(&*it.tag, "DT" | "POS" | "PRP" | "PRP$" | "NNP" | "HYPH" | ",") || it.index == 0
    };
    let words = Vec::from_iter(parse.nodes().filter(is_telling).map(|it| (it, folded(&it.text))));
    let mut found = Vec::new();
    for (start, (first, _)) in words.iter().enumerate() {
        let opens = |idiom: &&Vec<&str>| {
            let ahead = &words[start..words.len().min(start + idiom.len())];
            ahead.len() == idiom.len()
                && ahead
                    .iter()
                    .zip(*idiom)
                    .all(|((node, text), word)| text == word || node.key() == *word)
        };
        found.extend(IDIOMS.iter().filter(opens).map(|idiom| (idiom.join(" "), *first)));
        // WordNet has many a verb with its object: "pay attention", "take the floor".
        for object in first.children(&["dobj"]) {
            let phrases =
                [" ", " a ", " the "].map(|joint| [first.key(), object.key()].join(joint));
            found.extend(
                phrases
                    .into_iter()
                    .filter(|it| wordnet.knows(it, PartOfSpeech::Verb))
                    .map(|it| (it, *first)),
            );
        }
    }
    found
}

//! Roundabout ways to describe a thing, as the adjective that they come to.

use sequitur_language::{Node, Parse};

use super::is_one_of;
use crate::translation::edit::{Edit, copied, supplied};
use crate::vocabulary;

pub fn edits(parse: &Parse) -> Vec<Edit> {
    let nodes = Vec::from_iter(parse.nodes());
    let edit =
        |start| [coloured, described_after, compared].iter().find_map(|it| it(&nodes[start..]));
    (0..nodes.len()).filter_map(edit).collect()
}

fn is_colour(word: Node<'_>) -> bool {
    vocabulary::COLOURS.contains(&&*word.text)
}

/// "Blue coloured" is "blue".
fn coloured(words: &[Node<'_>]) -> Option<Edit> {
    let (colour, rest) = words.split_first().filter(|(colour, _)| is_colour(**colour))?;
    let word = rest.iter().take(2).find(|it| it.text != "-")?;
    is_one_of(*word, "colored coloured")
        .then(|| Edit { tokens: colour.index + 1..word.index + 1, words: Vec::new() })
}

/// "A shirt dyed blue" is "a dyed blue shirt", and "a dog of large size" is "a large dog".
fn described_after(words: &[Node<'_>]) -> Option<Edit> {
    let (noun, rest) =
        words.split_first().filter(|(noun, _)| matches!(&*noun.tag, "NN" | "NNS"))?;
    let is_treated = |verb: Node<'_>| is_one_of(verb, "colored coloured dyed painted");
    let (verb, adjective, last) = match *rest {
        [verb, colour, ..] if is_treated(verb) && is_colour(colour) => (Some(verb), colour, colour),
        [verb, link, colour, ..] if is_treated(verb) && link.text == "in" && is_colour(colour) => {
            (Some(verb), colour, colour)
        }
        [of, adjective, scale, ..] if of.text == "of" && is_on_scale(adjective, scale) => {
            (None, adjective, scale)
        }
        _ => return None,
    };
    // "The girl painted red flowers", "a wall painted red and white".
    let next = words.get(last.index + 1 - noun.index);
    let goes_on =
        next.is_some_and(|it| it.tag.starts_with(['N', 'J', 'H']) || is_one_of(*it, "and or of"));
    let is_main_verb = verb.is_some_and(|verb| {
        !words[0].parse.nodes().any(|other| other != verb && super::is_finite(other))
    });
    let is_simple = noun.child(&["compound"]).is_none() && noun.index > 0;
    let said = verb.filter(|it| !it.text.starts_with("colo")).into_iter().chain([adjective, *noun]);
    (is_simple && !goes_on && !is_main_verb).then(|| Edit {
        tokens: noun.index..last.index + 1,
        words: said.flat_map(|it| copied(it.parse, it.index..it.index + 1)).collect(),
    })
}

/// "Is a taller man than Bo" is "is a man and is taller than Bo". A better cook need not be better.
fn compared(words: &[Node<'_>]) -> Option<Edit> {
    let &[verb, article, adjective, noun, than, ..] = words else { return None };
    let is_bodily = is_one_of(adjective, "fatter heavier older shorter taller thinner younger");
    let is_plain = verb.is_root() && verb.key() == "be" && article.tag == "DT" && noun.tag == "NN";
    let copy = |word: Node<'_>| copied(word.parse, word.index..word.index + 1);
    (is_bodily && is_plain && than.text == "than").then(|| Edit {
        tokens: adjective.index..than.index,
        words: [copy(noun), supplied("and", than), copy(verb), copy(adjective)].concat(),
    })
}

fn is_on_scale(adjective: Node<'_>, scale: Node<'_>) -> bool {
    match &*scale.text {
        "size" => is_one_of(adjective, "big huge large small tiny"),
        "age" => is_one_of(adjective, "old young"),
        "color" | "colour" => is_colour(adjective),
        _ => false,
    }
}

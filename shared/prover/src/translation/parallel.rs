//! Two texts that differ in one phrase should have one tree around it, and a parser often gives them two.

use std::ops::Range;

use sequitur_language::{Node, Parse, Token, folded};

const MODIFIERS: &[&str] =
    &["acl", "advcl", "advmod", "amod", "compound", "npadvmod", "prep", "relcl"];

/// The parse of `text` with the tags and the tree of `model` outside the phrase in which they differ,
/// if that is another parse than its own.
pub fn parallel(text: &Parse, model: &Parse) -> Option<Parse> {
    let word = |token: &Token| match folded(&token.text).as_str() {
        "an" | "the" => "a".to_owned(),
        word => word.to_owned(),
    };
    let is_same = |(ours, theirs): &(&Token, &Token)| word(ours) == word(theirs);
    let before = text.tokens.iter().zip(&model.tokens).take_while(is_same).count();
    let after = text.tokens[before..]
        .iter()
        .rev()
        .zip(model.tokens[before..].iter().rev())
        .take_while(is_same)
        .count();
    let [ours, theirs] = [text, model].map(|parse| before..parse.tokens.len() - after);
    let [our_top, their_top] = [top(text, &ours), top(model, &theirs)];
    let fits = match (our_top, their_top) {
        (Some(ours), Some(theirs)) => ours.tag.get(..1) == theirs.tag.get(..1),
        (Some(ours), None) => {
            theirs.is_empty() && ours.is(MODIFIERS) && ours.child(&["cc", "conj"]).is_none()
        }
        (None, theirs) => ours.is_empty() && theirs.is_some(),
    };
    // The place in `text` of a token of `model`.
    let place = |index: usize| match index {
        _ if index < before => Some(index),
        _ if index >= theirs.end => Some(index - theirs.end + ours.end),
        _ => {
            our_top.filter(|_| their_top.is_some_and(|top| top.index == index)).map(|top| top.index)
        }
    };
    let mut tokens = text.tokens.clone();
    for node in model.nodes().filter(|node| place(node.index).is_some()) {
        let token = &mut tokens[place(node.index)?];
        token.head = place(node.head)?;
        token.relation.clone_from(&node.relation);
        if Some(node) != their_top && folded(&token.text) == folded(&node.text) {
            token.tag.clone_from(&node.tag);
            token.lemma.clone_from(&node.lemma);
        }
    }
    (fits && before + after >= 3 && tokens != text.tokens)
        .then(|| Parse::new(tokens, text.entities.clone()))
}

/// The one token of a phrase that all its others hang on.
fn top<'a>(parse: &'a Parse, phrase: &Range<usize>) -> Option<Node<'a>> {
    let mut tops = phrase
        .clone()
        .map(|index| parse.node(index))
        .filter(|it| it.is_root() || !phrase.contains(&it.head));
    tops.next().filter(|_| tops.next().is_none())
}

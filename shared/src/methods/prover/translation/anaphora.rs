//! Words that stand for other words. Only what the grammar all but settles is resolved; any other
//! pronoun is a name of its own.

use super::predicate::SUBJECTS;
use crate::language::Node;
use crate::methods::prover::word::Word;

/// The name that a pronoun stands for: the subject of its clause for "herself" and "her book", and
/// of the clause above for "she".
pub fn antecedent(pronoun: Node<'_>) -> Option<Node<'_>> {
    let text = Word::of(pronoun).text;
    let is_subject = matches!(&*text, "he" | "she") && pronoun.is(SUBJECTS);
    let is_bound = matches!(&*text, "himself" | "herself" | "itself")
        || matches!(&*text, "his" | "her" | "its") && pronoun.is(&["poss"]);
    if !is_subject && !is_bound {
        return None;
    }
    let mut subjects = pronoun.ancestors().filter_map(|verb| verb.child(SUBJECTS));
    let subject = subjects.find(|&subject| subject != pronoun && !pronoun.lies_under(subject))?;
    let is_alone = subject.child(&["conj"]).is_none();
    // With another name in between, it could be either.
    let mut between = (subject.extent().end..pronoun.index).map(|index| pronoun.parse.node(index));
    let is_nearest = text.ends_with("self") || between.all(|node| node.tag != "NNP");
    match subject.tag.as_str() {
        "NNP" if is_alone && is_nearest => Some(subject),
        "PRP" if subject.index < pronoun.index => antecedent(subject),
        _ => None,
    }
}

/// The verb that "did" stands for in "and Bill did too" or "so does Bill".
pub fn elided(verb: Node<'_>) -> Option<Node<'_>> {
    let is_marker = |node: Node<'_>| matches!(node.key().as_str(), "too" | "so" | "also");
    let is_bare = verb
        .dependents()
        .all(|node| is_marker(node) || node.is(SUBJECTS) || node.is(&["punct", "cc"]));
    if verb.key() != "do" || !is_bare || !verb.dependents().any(is_marker) {
        return None;
    }
    match verb.is(&["conj"]) {
        true => Some(verb.parent()),
        false if verb.is_root() => verb.parse.roots().take_while(|&root| root != verb).last(),
        false => None,
    }
    .filter(|earlier| earlier.is_verb() && earlier.child(SUBJECTS).is_some())
}

//! Pronouns that the grammar of their own sentence all but settles. One that neither this nor
//! [`expansion`](super::expansion) resolves is a name of its own.

use sequitur_language::Node;

use super::predicate::SUBJECTS;
use crate::word::Word;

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

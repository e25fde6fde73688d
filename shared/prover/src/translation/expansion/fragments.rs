//! Clauses with no verb of their own: "Ana left by car, and Bo by train", "Ana wrote to Bo. And to Cy."

use std::ops::Range;

use sequitur_language::lexicon::WordNet;
use sequitur_language::{Node, Parse};

use super::people::{is_named_person, may_be_a_person};
use super::{is_finite, is_one_of, sentences};
use crate::translation::edit::{Edit, Written, copied, supplied};
use crate::vocabulary;

pub fn edits(parse: &Parse, wordnet: &WordNet) -> Vec<Edit> {
    let nodes = Vec::from_iter(parse.nodes());
    let halves = |sentence: Range<usize>| {
        let is_joint = |&at: &usize| nodes[at].text == "," && nodes[at + 1].text == "and";
        match (sentence.start..sentence.end - 1).rfind(is_joint) {
            Some(at) => vec![&nodes[sentence.start..at], &nodes[at + 1..sentence.end]],
            None => vec![&nodes[sentence]],
        }
    };
    let clauses = Vec::from_iter(sentences(parse).into_iter().flat_map(halves));
    let completed = |pair: &[&[Node<'_>]]| {
        question(pair[0], pair[1]).or_else(|| Model::read(pair[0])?.completing(pair[1], wordnet))
    };
    clauses.windows(2).filter_map(completed).chain(nodes.windows(3).filter_map(standard)).collect()
}

/// "Ana left. Bo does not know why."
fn question(earlier: &[Node<'_>], words: &[Node<'_>]) -> Option<Edit> {
    let &[.., verb, asked] = words else { return None };
    let is_open = is_one_of(asked, "why how when where") && verb.is_word(vocabulary::ASKING);
    let is_simple = earlier.iter().filter(|&&it| is_finite(it)).count() == 1;
    let end = asked.index + 1;
    (is_open && is_simple && verb.key() != "be")
        .then(|| Edit { tokens: end..end, words: text(earlier) })
}

/// "More books than Bo has" is "more books than Bo".
fn standard(words: &[Node<'_>]) -> Option<Edit> {
    let &[than, name, auxiliary] = words else { return None };
    let is_last = auxiliary.parse.tokens.get(auxiliary.index + 1).is_none_or(|it| it.text == ".");
    let verb = than.parse.nodes().take(than.index).filter(|it| it.is_verb()).last()?;
    let echoes =
        is_one_of(auxiliary, "do does did") && verb.key() != "be" || auxiliary.text == verb.text;
    let is_of_number =
        verb.child(&["dobj"])?.dependents().any(|it| is_one_of(it, "more fewer less"));
    (than.text == "than"
        && name.tag == "NNP"
        && is_last
        && echoes
        && is_of_number
        && verb.is_root())
    .then(|| Edit { tokens: auxiliary.index..auxiliary.index + 1, words: Vec::new() })
}

/// A plain statement, which a fragment borrows from.
struct Model<'a> {
    subject: &'a [Node<'a>],
    /// From its first verb on.
    predicate: &'a [Node<'a>],
}

impl<'a> Model<'a> {
    fn read(words: &'a [Node<'a>]) -> Option<Self> {
        let (subject, predicate) = words.split_at(words.iter().position(|&it| is_finite(it))?);
        let verbs = words.iter().filter(|it| it.is_verb() && !it.is(&["aux", "auxpass"])).count();
        let is_plain = |word: &Node<'_>| {
            !vocabulary::is_negative(word.key())
                && !word.tag.starts_with(['W', ','])
                && word.tag != "CC"
                && !is_one_of(*word, "all any each every few most only than his her their")
        };
        let is_statement =
            predicate.last()?.parse.tokens.get(predicate.last()?.index + 1)?.text != "?";
        (verbs == 1 && !subject.is_empty() && is_statement && words.iter().all(is_plain))
            .then_some(Self { subject, predicate })
    }

    fn completing(&self, fragment: &[Node<'_>], wordnet: &WordNet) -> Option<Edit> {
        let is_joined = is_one_of(*fragment.first()?, "and but");
        let words = &fragment[usize::from(is_joined)..];
        let is_phrase = |word: &Node<'_>| {
            word.tag.starts_with(['N', 'D', 'J', 'I', 'T']) && !vocabulary::is_negative(word.key())
                || word.tag == "CD"
                || is_one_of(*word, "only")
        };
        if words.is_empty() || !words.iter().all(is_phrase) {
            return None;
        }
        let (subject, phrases) =
            words.split_at(words.iter().position(is_preposition).unwrap_or(words.len()));
        let end = self.predicate.last()?;
        let tokens = end.index + 1..words.last()?.index + 1;
        // An afterthought may take back the rest, as "In her dreams" does, so the two become one sentence.
        if subject.is_empty() && !is_joined {
            return Some(Edit { tokens, words: text(phrases) });
        }
        let rest = self.without(phrases)?;
        let subject = match subject {
            [] => self.subject,
            _ => self.is_parallel(subject, !phrases.is_empty(), wordnet).then_some(subject)?,
        };
        let mut words = [text(subject), text(&rest), text(phrases)].concat();
        words[0].capitalise();
        Some(Edit { tokens, words: [supplied(".", *end), words].concat() })
    }

    /// The predicate, less the phrase that each of `phrases` answers to. "In the bed" may take the
    /// place of "on the sofa" or add to it, so each must have one with its own preposition.
    fn without(&self, phrases: &[Node<'_>]) -> Option<Vec<Node<'a>>> {
        let goes_on = |_: &Node<'_>, next: &Node<'_>| !is_preposition(next);
        let sort = |phrase: &[Node<'_>]| {
            let entity = phrase[phrase.len() - 1].entity();
            (
                phrase[0].key().to_owned(),
                entity.is_some_and(|it| matches!(&*it.kind, "DATE" | "TIME")),
            )
        };
        let mut kept = Vec::from_iter(self.predicate.chunk_by(goes_on));
        for phrase in phrases.chunk_by(goes_on) {
            kept.remove(kept.iter().position(|own| sort(own) == sort(phrase))?);
        }
        Some(kept.concat())
    }

    /// Whether a phrase can answer to its subject alone. After "Ana met Bo in May", "Cy in June" can be either.
    fn is_parallel(&self, phrase: &[Node<'_>], has_more: bool, wordnet: &WordNet) -> bool {
        let is_counted = |words: &[Node<'_>]| words.iter().any(|it| it.tag == "CD");
        let is_person =
            |words: &[Node<'_>]| words.last().is_some_and(|&it| may_be_a_person(it, wordnet));
        let is_name = |words: &[Node<'_>]| words.last().is_some_and(|&it| is_named_person(it));
        let is_article = |word: &Node<'_>| word.tag == "DT";
        let is_alone_definite =
            is_one_of(phrase[0], "the") && !self.predicate.iter().any(is_article);
        let are_alike = match is_counted(phrase) {
            true => is_counted(self.subject) && !is_counted(self.predicate) && is_person(phrase),
            false => has_more && (is_name(phrase) || is_person(phrase) && is_alone_definite),
        };
        are_alike
            && is_person(self.subject)
            && !self.predicate.iter().any(|&it| may_be_a_person(it, wordnet))
    }
}

fn is_preposition(word: &Node<'_>) -> bool {
    matches!(&*word.tag, "IN" | "TO") && word.key() != "of"
}

fn text(words: &[Node<'_>]) -> Vec<Written> {
    words.iter().flat_map(|it| copied(it.parse, it.index..it.index + 1)).collect()
}

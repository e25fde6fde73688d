//! Which of the words around a noun says how many, and what it means there.

use sequitur_language::Node;

use super::determiner::Determiner;
use super::{Reader, is_punctuation};
use crate::quantifier::Quantifier;
use crate::term::{Form, Term};
use crate::vocabulary;
use crate::word::Word;

/// How a noun phrase is quantified.
#[derive(Clone)]
pub struct Quantification {
    pub quantifier: Quantifier,
    pub is_negative: bool,
    pub word: Word,
}

impl Reader<'_> {
    pub(super) fn quantification(&self, head: Node<'_>) -> Option<Quantification> {
        let before = head.children(&[
            "predet", "det", "nummod", "amod", "quantmod", "advmod", "neg", "compound",
        ]);
        let before: Vec<_> = before.filter(|word| word.index < head.index).collect();
        let plain = |quantifier, is_negative, word| {
            Some(Quantification { quantifier, is_negative, word: Word::of(word) })
        };
        let below = before.iter().flat_map(|word| word.children(&["advmod", "det"]));
        let words =
            before.iter().copied().chain(below).chain([head]).filter(|&word| !is_floating(word));
        let mut listed = words.filter_map(|word| self.determiner_at(word));
        if let Some(Determiner { quantifier, is_negative, word, .. }) = listed.next() {
            let word = word.clone();
            return Some(Quantification {
                quantifier: *quantifier,
                is_negative: *is_negative,
                word,
            });
        }
        let article = before.iter().copied().find(|word| word.is(&["det"]));
        // "The only dog" is another matter.
        let is_only = |word: &&Node<'_>| {
            word.key() == "only"
                && (word.is(&["advmod"]) || **word == before[0] && head.child(&["poss"]).is_none())
        };
        if let Some(&only) = before.iter().find(is_only) {
            return plain(Quantifier::Only, false, only);
        }
        let is_singling = |word: &Node<'_>| {
            word.tag == "JJS"
                || word.is_word(vocabulary::ORDINALS)
                || word.dependents().any(|degree| degree.tag == "RBS")
        };
        if before.iter().any(|word| word.is(&["amod"]) && is_singling(word)) {
            let word = article.map(Word::of).unwrap_or_default();
            return Some(Quantification {
                quantifier: Quantifier::Unique,
                is_negative: false,
                word,
            });
        }
        let word = article.unwrap_or(head);
        match word.key() {
            "nobody" | "nothing" => plain(Quantifier::Some, true, word),
            "everyone" | "everybody" | "everything" => plain(Quantifier::Every, false, word),
            "any" | "anyone" | "anybody" | "anything" if !is_licensed(word) => {
                plain(Quantifier::Every, false, word)
            }
            _ => plain(Quantifier::Some, false, article?),
        }
    }

    /// Whether a word belongs to a determiner, and nothing else hangs on it.
    pub(super) fn is_spent(&self, node: Node<'_>) -> bool {
        let Some(determiner) = self.determiner_at(node) else { return false };
        node.subtree(|_| true)
            .into_iter()
            .all(|word| determiner.tokens.contains(&word.index) || is_punctuation(word))
    }
}

pub(super) fn quantified(quantification: Quantification, parts: Vec<Term>) -> Term {
    let Quantification { quantifier, is_negative, word } = quantification;
    let parts = parts.into_iter().map(Term::modifier).collect();
    if !is_negative {
        return Term::new(Form::Nominal(quantifier), word, parts);
    }
    let article = Word::new(if quantifier == Quantifier::Some { "a" } else { "" });
    let nominal = Term::new(Form::Nominal(quantifier), article, parts);
    Term::new(Form::Not, word, vec![nominal])
}

/// Whether "any" means "some" here, as it does after a negation or in a condition.
fn is_licensed(any: Node<'_>) -> bool {
    any.parse.nodes().take(any.index).any(|before| {
        let word = Word::of(before);
        vocabulary::is_negative(&word.lemma)
            || word.is(vocabulary::DENYING)
            || word.is(&["every", "everyone", "all", "each", "few", "most", "rarely", "seldom"])
    })
}

/// "All" or "each" that has drifted from its subject: "The Greeks were all philosophers".
pub fn is_floating(word: Node<'_>) -> bool {
    let follows = |before: Node<'_>| {
        before.key() == "be" && before.child(&["expl"]).is_none()
            || !word.is(&["det", "predet", "nsubj", "dobj", "pobj"])
    };
    word.is_word(&["all", "each"]) && word.index > 0 && follows(word.parse.node(word.index - 1))
}

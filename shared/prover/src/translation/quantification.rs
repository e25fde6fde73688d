//! Which of the words around a noun says how many, and what it means there.

use sequitur_language::Node;

use super::Reader;
use super::determiner::Determiner;
use super::syntax::is_punctuation;
use crate::lexicon;
use crate::quantifier::Quantifier;
use crate::term::{Form, Term};
use crate::word::Word;

const BEFORE_NOUN: &[&str] =
    &["predet", "det", "nummod", "amod", "quantmod", "advmod", "neg", "compound"];

impl Reader<'_> {
    pub(super) fn quantification(&self, head: Node<'_>) -> Option<Determiner> {
        let before = Vec::from_iter(head.children(BEFORE_NOUN).filter(|it| it.index < head.index));
        let plain = |quantifier, word| Determiner::new(quantifier, Word::of(word));
        let below = before.iter().flat_map(|word| word.children(&["advmod", "det"]));
        let words = before.iter().copied().chain(below).chain([head]);
        if let Some(listed) =
            words.filter(|&it| !is_floating(it)).find_map(|it| self.determiner_at(it))
        {
            return Some(listed.clone());
        }
        let article = before.iter().copied().find(|word| word.is(&["det"]));
        // "The only dog" is another matter.
        let opens = |word: Node<'_>| word == before[0] && head.child(&["poss"]).is_none();
        let is_only = |&it: &Node<'_>| it.key() == "only" && (it.is(&["advmod"]) || opens(it));
        if let Some(only) = before.iter().copied().find(is_only) {
            return Some(plain(Quantifier::Only, only));
        }
        let is_singling = |word: &Node<'_>| {
            let is_superlative = word.tag == "JJS" || word.dependents().any(|it| it.tag == "RBS");
            word.is(&["amod"]) && (is_superlative || word.is_word(&lexicon::ORDINALS))
        };
        if before.iter().any(is_singling) {
            return Some(Determiner::new(
                Quantifier::Unique,
                article.map(Word::of).unwrap_or_default(),
            ));
        }
        let word = article.unwrap_or(head);
        Some(match word.key() {
            "nobody" | "nothing" => {
                Determiner { is_negative: true, ..plain(Quantifier::Some, word) }
            }
            "everyone" | "everybody" | "everything" => plain(Quantifier::Every, word),
            "any" | "anyone" | "anybody" | "anything" if !is_licensed(word) => {
                plain(Quantifier::Every, word)
            }
            _ => plain(Quantifier::Some, article?),
        })
    }

    /// Whether a word belongs to a determiner, and nothing else hangs on it.
    pub(super) fn is_spent(&self, node: Node<'_>) -> bool {
        let Some(determiner) = self.determiner_at(node) else { return false };
        let is_own = |it: &Node<'_>| determiner.tokens.contains(&it.index) || is_punctuation(*it);
        node.subtree(|_| true).iter().all(is_own)
    }
}

pub(super) fn quantified(determiner: Determiner, parts: Vec<Term>) -> Term {
    let Determiner { quantifier, is_negative, word, .. } = determiner;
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
    let lists = [&lexicon::NEGATIVE, &lexicon::DENYING, &lexicon::SELDOM, &lexicon::LICENSING];
    any.parse.nodes().take(any.index).any(|before| lists.iter().any(|list| before.is_word(list)))
}

/// "All" or "each" that has drifted from its subject: "The Greeks were all philosophers".
pub fn is_floating(word: Node<'_>) -> bool {
    let follows = |before: Node<'_>| {
        before.key() == "be" && before.child(&["expl"]).is_none()
            || !word.is(&["det", "predet", "nsubj", "dobj", "pobj"])
    };
    word.is_word(&["all", "each"]) && word.index > 0 && follows(word.parse.node(word.index - 1))
}

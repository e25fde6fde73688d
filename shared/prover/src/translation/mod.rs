//! From a parse to terms. What is not understood stays as it was written, so that a proof can carry
//! it along, and do nothing else with it.

mod binding;
mod clause;
mod determiner;
mod modifier;
mod nominal;
mod noun;
mod parallel;
mod predicate;
mod quantification;
mod repair;
mod scope;
mod subordinate;
mod syntax;
mod verb;

use std::collections::BTreeSet;

use determiner::Determiner;
pub use parallel::parallel;
pub use repair::repaired;
use sequitur_language::lexicon::WordNet;
use sequitur_language::{Node, Parse, folded};
use syntax::{is_punctuation, opens};

use super::english;
use super::lexicon::{BOUNDING, GRAMMATICAL, IDLE, PARTITIVES, SELDOM, is_negative};
use super::term::{Form, Role, Term};
use super::word::Word;

/// The deepest tree that is read. It bounds all recursion over terms.
const DEEPEST: usize = 24;

struct Reader<'a> {
    wordnet: &'a WordNet,
    determiners: Vec<Determiner>,
}

/// A term for each sentence.
pub fn read(parse: &Parse, wordnet: &WordNet) -> Vec<Term> {
    let reader = Reader { wordnet, determiners: determiner::find(parse) };
    let is_aside = |node: &Node<'_>| {
        node.index > node.head
            && !node.is(&["conj", "cc", "punct"])
            && parse.tokens[node.extent().start.max(1) - 1].text == ","
    };
    let asides = Vec::from_iter(parse.nodes().filter(is_aside).map(|it| parse.span(&it.extent())));
    let sentence = |root: Node<'_>| {
        let nodes = root.subtree(|_| true);
        let is_readable = scope::is_plain_statement(&nodes)
            && nodes.iter().all(|&node| node.ancestors().count() <= DEEPEST);
        let term = is_readable.then(|| binding::marked(&reader.clause(root), &asides, wordnet));
        let is_true_to_it = |term: &Term| {
            reader.accounts_for(term, &nodes)
                && is_said_in_order(term)
                && scope::is_clear(term, &nodes)
        };
        term.filter(is_true_to_it).unwrap_or_else(|| phrase(root))
    };
    parse.roots().map(sentence).collect()
}

/// Whether a term gives its sentence back: said aloud, it has the words in the text's order, though it
/// may start with another of its phrases. It says a word again where two things share it.
fn is_said_in_order(term: &Term) -> bool {
    let said = Vec::from_iter(english::sentence(term).into_iter().filter_map(|word| word.span));
    let mut spoken = said.iter().chain(&said);
    BTreeSet::from_iter(&said).into_iter().all(|word| spoken.any(|it| it == word))
}

impl Reader<'_> {
    /// Whether every word found its place, but for those that are known to need none.
    fn accounts_for(&self, term: &Term, nodes: &[Node<'_>]) -> bool {
        let subterms = term.subterms();
        let spans = Vec::from_iter(subterms.iter().filter_map(|term| term.word().span));
        let is_placed = |node: &Node<'_>| {
            spans.iter().any(|span| span.start <= node.span.start && node.span.end <= span.end)
        };
        let matters = |node: &&Node<'_>| {
            let word = Word::of(**node);
            let is_idle = is_punctuation(**node)
                || node.is(&["aux", "auxpass"])
                    && (node.tag != "MD" || word.is(&["will", "shall"]))
                || [&GRAMMATICAL, &PARTITIVES, &IDLE].iter().any(|list| word.is(list))
                || word.lemma.ends_with("thing")
                || node.tag.starts_with("PRP")
                || node.tag == "POS"
                || node.is(&["prt"])
                || node.key() == "but" && node.parent().is_verb();
            match self.determiner_at(**node) {
                Some(determiner) => determiner.limits(),
                // "Rather than" and "as well as" do not join as "and" does.
                None if node.is(&["cc"]) && word.is(&["than", "as", "so"]) => true,
                None => !is_idle || is_negative(&folded(&node.text)),
            }
        };
        // A negation that was taken for an adjective denies something, and it is not known what.
        let is_stray =
            |term: &&Term| term.form() == Form::Quality && is_negative(&term.word().lemma);
        // Nor is it known what a bound or a "hardly" turns round, unless it was read as one.
        let is_unread_bound = |&node: &Node<'_>| {
            let is_operator = |it: &&Term| it.form() == Form::Operator && it.is(&[node.key()]);
            let is_seldom = node.is_word(&SELDOM) && !subterms.iter().any(is_operator);
            let noun = node.parent();
            let is_little = node.key() == "little"
                && noun.tag == "NN"
                && noun.child(&["det", "poss"]).is_none();
            (is_seldom || is_little || opens(node, &BOUNDING)) && self.determiner_at(node).is_none()
        };
        term.gaps() == 0
            && !nodes.iter().any(is_unread_bound)
            && !subterms.iter().any(is_stray)
            && nodes.iter().filter(matters).all(is_placed)
    }

    fn is_among(&self, noun: Node<'_>, classes: &[&str]) -> bool {
        classes.iter().any(|class| self.wordnet.is_kind_of([noun.key(), class]))
    }

    fn determiner_at(&self, node: Node<'_>) -> Option<&Determiner> {
        self.determiners.iter().find(|determiner| determiner.tokens.contains(&node.index))
    }
}

/// A subtree, unread.
fn phrase(node: Node<'_>) -> Term {
    let mut nodes = node.subtree(|_| true);
    nodes.retain(|&node| !is_punctuation(node));
    Term::leaf(Form::Phrase, Word::spanning(&nodes))
}

fn negation(word: Node<'_>, parts: Vec<Term>) -> Term {
    Term::new(Form::Not, Word::of(word), parts.into_iter().map(Term::modifier).collect())
}

/// Puts a negative argument's negation around the whole: to see nobody is not to see somebody.
fn hoisted(term: Term) -> Term {
    let is_negative = |part: &Term| match (part.form(), part.parts()) {
        (Form::Not, [inner]) if part.role != Role::Complement => match inner.form() {
            Form::Link => term.form() == Form::Event && !inner.is(&["with"]),
            form => matches!(form, Form::Nominal(_) | Form::Or),
        },
        _ => false,
    };
    let Some(index) = term.parts().iter().position(is_negative) else { return term };
    let negative = &term.parts()[index];
    negative.with_parts(vec![term.replacing(index, negative.parts()[0].clone())]).modifier()
}

/// Terms joined as the conjunction among `nodes` says.
fn coordinated(nodes: &[Node<'_>], terms: Vec<Term>) -> Term {
    let mut words = nodes.iter().flat_map(|node| {
        node.children(&["preconj", "cc", "det"]).filter(|word| {
            word.key() != "neither" || node.child(&["cc"]).is_some_and(|cc| cc.key() == "nor")
        })
    });
    let Some(word) = words.find(|word| matches!(word.key(), "or" | "nor" | "neither")) else {
        return Term::all(terms);
    };
    if terms.len() == 1 {
        return Term::all(terms);
    }
    let alternatives = terms.into_iter().map(Term::modifier).collect();
    let nor = words.find(|word| word.key() == "nor");
    let either = Term::new(Form::Or, Word::of(nor.unwrap_or(word)), alternatives);
    if word.key() == "or" { either } else { negation(word, vec![either]) }
}

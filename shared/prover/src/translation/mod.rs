//! From a parse to terms. What is not understood stays as it was written, so that a proof can carry
//! it along, and do nothing else with it.

mod anaphora;
mod attachment;
mod binding;
mod clause;
mod determiner;
mod edit;
mod exception;
mod expansion;
mod modifier;
mod nominal;
mod noun;
mod parallel;
mod period;
mod predicate;
mod quantification;
mod repair;
mod scope;
mod subordinate;
mod verb;

use determiner::Determiner;
pub use expansion::spelt_out;
pub use parallel::parallel;
pub use repair::repaired;
use sequitur_language::lexicon::WordNet;
use sequitur_language::{Node, Parse, Parser, folded};

use super::term::{Form, Role, Term};
use super::vocabulary;
use super::word::Word;

/// The deepest tree that is read. It bounds all recursion over terms.
const DEEPEST: usize = 24;

/// Words whose meaning is in a term's form, or is that they have none.
const GRAMMATICAL: &[&str] = &[
    "a", "an", "and", "another", "any", "as", "be", "both", "by", "do", "less", "more", "of", "or",
    "so", "some", "than", "that", "the", "there", "these", "this", "those", "to", "too", "which",
    "while", "who", "whom",
];

struct Reader<'a> {
    wordnet: &'a WordNet,
    determiners: Vec<Determiner>,
}

/// A term for each sentence.
pub fn read(parse: &Parse, parser: &Parser, wordnet: &WordNet) -> Vec<Term> {
    let whole = |parse: &Parse| {
        let [term] =
            <[Term; 1]>::try_from(read_plainly(&repaired(parse, parser, wordnet), wordnet)).ok()?;
        term.is_sentence().then_some(term)
    };
    let sentences = parse.roots().zip(read_plainly(parse, wordnet));
    sentences
        .map(|(root, plain)| exception::exception(root, parser, whole).unwrap_or(plain))
        .collect()
}

fn read_plainly(parse: &Parse, wordnet: &WordNet) -> Vec<Term> {
    let parse = &*attachment::reattached(parse, wordnet);
    let reader = Reader { wordnet, determiners: determiner::find(parse) };
    let sentence = |root: Node<'_>| {
        let nodes = root.subtree(|_| true);
        let is_readable = scope::is_plain_statement(&nodes)
            && nodes.iter().all(|&node| node.ancestors().count() <= DEEPEST);
        let term = is_readable.then(|| binding::marked(&reader.clause(root), wordnet));
        let term =
            term.filter(|term| reader.accounts_for(term, &nodes) && scope::is_clear(term, &nodes));
        term.unwrap_or_else(|| phrase(root))
    };
    parse.roots().map(sentence).collect()
}

impl Reader<'_> {
    /// Whether every word found its place, but for those that are known to need none.
    fn accounts_for(&self, term: &Term, nodes: &[Node<'_>]) -> bool {
        let spans: Vec<_> = term.subterms().iter().filter_map(|term| term.word().span).collect();
        let is_placed = |node: &Node<'_>| {
            spans.iter().any(|span| span.start <= node.span.start && node.span.end <= span.end)
        };
        let matters = |node: &&Node<'_>| {
            let word = Word::of(**node);
            let is_idle = is_punctuation(**node)
                || node.is(&["aux", "auxpass"])
                    && (node.tag != "MD" || word.is(&["will", "shall"]))
                || [GRAMMATICAL, vocabulary::PARTITIVES, vocabulary::IDLE]
                    .iter()
                    .any(|list| word.is(list))
                || word.lemma.ends_with("thing")
                || node.tag.starts_with("PRP")
                || node.tag == "POS"
                || node.is(&["prt"])
                || node.key() == "but" && node.parent().is_verb();
            match self.determiner_at(**node) {
                Some(determiner) => determiner.limits(),
                // "Rather than" and "as well as" do not join as "and" does.
                None if node.is(&["cc"]) && word.is(&["than", "as", "so"]) => true,
                None => !is_idle || vocabulary::is_negative(&folded(&node.text)),
            }
        };
        // A negation that was taken for an adjective denies something, and it is not known what.
        let is_stray = |term: &&Term| {
            term.form() == Form::Quality && vocabulary::is_negative(&term.word().lemma)
        };
        term.gaps() == 0
            && !term.subterms().iter().any(is_stray)
            && nodes.iter().filter(matters).all(is_placed)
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

/// A mark that says nothing by itself, unlike "?", "<" or a minus sign.
fn is_punctuation(node: Node<'_>) -> bool {
    let next = node.parse.tokens.get(node.index + 1);
    let is_sign = node.text == "-" && next.is_some_and(|next| next.tag == "CD");
    node.tag == "_SP"
        || node.is(&["punct"]) && !is_sign && node.text.chars().all(|c| ".,;!-–—…".contains(c))
}

fn negation(word: Node<'_>, parts: Vec<Term>) -> Term {
    Term::new(Form::Not, Word::of(word), parts.into_iter().map(Term::modifier).collect())
}

/// Puts a negative argument's negation around the whole: to see nobody is not to see somebody.
fn hoisted(term: Term) -> Term {
    let is_negative = |part: &Term| match (part.form(), part.parts()) {
        (Form::Not, [inner]) if part.role != Role::Complement => match inner.form() {
            Form::Link => term.form() == Form::Event && !inner.word().is(&["with"]),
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

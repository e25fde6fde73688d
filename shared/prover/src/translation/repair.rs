//! Mends a parse that has lost its verb. "Every poodle barks" is easily taken for a noun phrase, and
//! "Every poodle will bark" is not, so the text is parsed again with such a hint.

use sequitur_language::lexicon::{PartOfSpeech, WordNet};
use sequitur_language::{Node, Parse, Parser, folded};

/// Longer texts cost more to parse again, and give the parser enough to go on.
const LONGEST: usize = 40;
const ATTEMPTS: usize = 6;

/// A word that may be a verb, with the words that leave no doubt of it.
struct Hint {
    index: usize,
    /// They take the word's place, and end in the verb.
    words: String,
    lemma: String,
    tag: &'static str,
}

pub fn repaired(parse: &Parse, parser: &Parser, wordnet: &WordNet) -> Parse {
    let words = parse.nodes().filter(|_| parse.tokens.len() <= LONGEST);
    let hints = words.filter_map(|node| hint(node, wordnet)).take(ATTEMPTS);
    hints.fold(parse.clone(), |best, hint| {
        let mended = (flaws(&best) > 0).then(|| reparsed(parse, &hint, parser)).flatten();
        mended.filter(|mended| flaws(mended) < flaws(&best)).unwrap_or(best)
    })
}

/// How many clauses have no verb.
fn flaws(parse: &Parse) -> usize {
    let is_flawed = |node: &Node<'_>| {
        let is_headless = node.is_root() || node.child(&["mark", "nsubj"]).is_some();
        let has_lost_subject = node.tag == "VBZ" && node.child(&["compound"]).is_some();
        is_headless && !node.is_verb()
            || has_lost_subject
            || opens_no_clause(*node)
            || is_stray_participle(*node)
    };
    parse.nodes().filter(is_flawed).count()
}

/// An "if" with no verb before the next comma.
fn opens_no_clause(mark: Node<'_>) -> bool {
    let mut clause =
        mark.parse.nodes().skip(mark.index).take_while(|node| node.text != "," && node.text != ".");
    matches!(mark.key(), "if" | "unless") && !clause.any(Node::is_verb)
}

/// "Drinking" in "There is no cat drinking milk", where it does not hang on the cat.
fn is_stray_participle(node: Node<'_>) -> bool {
    let is_existential = node.parse.nodes().any(|node| node.is(&["expl"]));
    let is_only_verb = !node.parse.nodes().any(|other| other.is(&["acl", "relcl", "ccomp"]));
    is_existential && is_only_verb && node.text.ends_with("ing") && subject(node).is_some()
}

/// The noun just before a word, past any adverbs.
fn subject(word: Node<'_>) -> Option<Node<'_>> {
    let mut before = (0..word.index).rev().map(|index| word.parse.node(index));
    let noun = before.find(|node| !node.tag.starts_with("RB"))?;
    let follows_determiner = noun.index > 0 && word.parse.tokens[noun.index - 1].tag == "DT";
    (noun.tag.starts_with("NN") || noun.tag == "PRP" || follows_determiner).then_some(noun)
}

fn hint(word: Node<'_>, wordnet: &WordNet) -> Option<Hint> {
    let subject = subject(word)?;
    let text = folded(&word.text);
    let (lemma, tag) = match wordnet.stem(&text) {
        Some(lemma) => (lemma, "VBG"),
        None if matches!(&*word.tag, "VBD" | "VBN") => (word.key().to_owned(), "VBD"),
        None if subject.tag.ends_with('S') => (text.clone(), "VBP"),
        None if word.key() != text && text.ends_with('s') => (word.key().to_owned(), "VBZ"),
        None => (text.strip_suffix('s')?.to_owned(), "VBZ"),
    };
    let words = match tag {
        "VBG" if is_stray_participle(word) => format!("that is {text}"),
        "VBG" => return None,
        _ => format!("will {lemma}"),
    };
    let is_verb = wordnet.knows(&lemma, PartOfSpeech::Verb) && lemma != "be";
    is_verb.then_some(Hint { index: word.index, words, lemma, tag })
}

/// The parse with the tags and the tree that the hint leads to.
fn reparsed(parse: &Parse, hint: &Hint, parser: &Parser) -> Option<Parse> {
    let index = hint.index;
    let count = parse.tokens.len();
    let text = [parse.text(0..index), hint.words.clone(), parse.text(index + 1..count)].join(" ");
    let mut hinted = parser(text.trim_end(), parse.tokens[index].span.side).tokens;
    let added = hint.words.matches(' ').count();
    if hinted.len() != count + added {
        return None;
    }
    hinted.drain(index..index + added);
    let mut tokens = parse.tokens.clone();
    for (token, hinted) in tokens.iter_mut().zip(hinted) {
        token.head = match hinted.head {
            head if head < index => head,
            head if head >= index + added => head - added,
            _ => return None,
        };
        token.lemma = hinted.lemma;
        token.tag = hinted.tag;
        token.relation = hinted.relation;
    }
    tokens[index].lemma = hint.lemma.clone();
    tokens[index].tag = hint.tag.to_owned();
    Some(Parse::new(tokens, parse.entities.clone()))
}

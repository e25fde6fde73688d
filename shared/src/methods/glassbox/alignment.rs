//! Each content word of the hypothesis, tied to the word of the premise that best accounts for it.

use sequitur_language::lexicon::{Idf, WordNet};
use sequitur_language::{Node, Parse, folded};

use super::likeness::{Forms, Likeness};

/// Words further apart than this in a tree, or in different sentences, count as this far apart.
pub const FAR: usize = 6;

/// Of a word's equal matches, only the first so many are told apart by their surroundings.
const CANDIDATES: usize = 8;

/// A content word of the hypothesis.
pub struct Entry<'a> {
    pub word: Node<'a>,
    /// Its inverse document frequency.
    pub weight: f64,
    pub partner: Option<(Node<'a>, Likeness)>,
}

pub struct Alignment<'a> {
    pub parses: &'a [Parse; 2],
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Entry<'a> {
    /// How much of it the premise does not account for, from 0 to 1.
    pub fn lack(&self) -> f64 {
        1.0 - self.partner.map_or(0.0, |(_, likeness)| likeness.credit())
    }

    pub fn source(&self) -> Option<Node<'a>> {
        self.partner.map(|(source, _)| source)
    }
}

impl<'a> Alignment<'a> {
    pub fn new(parses: &'a [Parse; 2], idf: &Idf, wordnet: &WordNet) -> Self {
        let [given, wanted] = parses
            .each_ref()
            .map(|parse| Vec::from_iter(parse.nodes().filter(|&node| is_content(node))));
        let given = Vec::from_iter(given.into_iter().map(|word| Forms::of(word, wordnet)));
        let closest = |&word: &Node<'a>| {
            let word = Forms::of(word, wordnet);
            let mut found: Vec<_> = (given.iter())
                .filter_map(|source| Some((source.word, Likeness::of([source, &word], wordnet)?)))
                .collect();
            let best = found.iter().map(|&(_, likeness)| likeness).min();
            found.retain(|&(_, likeness)| Some(likeness) == best);
            found.truncate(CANDIDATES);
            found
        };
        let candidates: Vec<Vec<_>> = wanted.iter().map(closest).collect();

        // Of equal matches, take the one that lies nearest to the matches of the word's neighbours.
        let entry = |(index, &word): (usize, &Node<'a>)| {
            let neighbours =
                wanted.iter().zip(&candidates).filter(|(other, _)| distance(word, **other) <= 2);
            let remoteness = |&&(source, _): &&(Node<'a>, Likeness)| -> usize {
                let nearest = |(_, theirs): (_, &Vec<(Node<'a>, Likeness)>)| {
                    theirs.iter().map(|&(other, _)| distance(source, other)).min()
                };
                neighbours.clone().filter_map(nearest).sum()
            };
            let weight = idf.of(&folded(&word.text)).unwrap_or(idf.highest()).max(1.0);
            Entry {
                word,
                weight,
                partner: candidates[index].iter().min_by_key(remoteness).copied(),
            }
        };
        Self { parses, entries: wanted.iter().enumerate().map(entry).collect() }
    }

    pub fn entry(&self, word: Node<'_>) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.word == word)
    }

    /// Whether a word of the premise is the match of any.
    pub fn is_source(&self, word: Node<'_>) -> bool {
        self.entries.iter().any(|entry| entry.source() == Some(word))
    }

    /// Each word of the premise that is a match or above one, with how many matches it is or is above.
    pub fn branches(&self) -> impl Iterator<Item = (Node<'a>, usize)> {
        let mut counts = vec![0; self.parses[0].tokens.len()];
        for source in self.entries.iter().filter_map(Entry::source) {
            [source].into_iter().chain(source.ancestors()).for_each(|word| counts[word.index] += 1);
        }
        self.parses[0].nodes().zip(counts).filter(|&(_, count)| count > 0)
    }

    /// Each content word with the nearest content word above it; a subject and what is said of it
    /// with "is" count too.
    pub fn relations(&self) -> impl Iterator<Item = [&Entry<'a>; 2]> {
        self.entries.iter().filter_map(|entry| {
            let above = entry.word.ancestors().find_map(|node| {
                let subject = || self.entry(node.child(&["nsubj"])?).filter(|_| node.key() == "be");
                self.entry(node).or_else(subject).filter(|other| other.word != entry.word)
            });
            Some([above?, entry])
        })
    }
}

pub fn is_content(node: Node<'_>) -> bool {
    (node.tag.starts_with(['N', 'V', 'J']) || matches!(&*node.tag, "RB" | "CD"))
        && node.text.contains(char::is_alphanumeric)
        && !node.is(&["aux", "auxpass", "neg"])
        && node.key() != "be"
}

/// How many links lie between two words of one text. Those within a name, an apposition or a
/// coordination are free, since either word can stand for the whole.
pub fn distance(one: Node<'_>, other: Node<'_>) -> usize {
    let climb = |start: Node<'_>| {
        let mut cost = 0;
        let path = [start].into_iter().chain(start.ancestors()).take(4 * FAR).map(|node| {
            let here = (node.index, cost);
            cost += usize::from(!node.is(&["compound", "appos", "conj", "pobj"]));
            here
        });
        path.collect::<Vec<_>>()
    };
    let ours = climb(one);
    let theirs = climb(other);
    let meeting = ours.iter().find_map(|&(index, up)| {
        theirs.iter().find(|&&(common, _)| common == index).map(|&(_, down)| up + down)
    });
    meeting.map_or(FAR, |links| links.min(FAR))
}

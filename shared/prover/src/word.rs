//! A word of a term: what it means, and how the text had it.

use sequitur_language::lexicon::PartOfSpeech;
use sequitur_language::{Node, folded};
use sequitur_types::Span;

#[derive(Debug, Clone, Default)]
pub struct Word {
    /// All that counts for meaning. It may have spaces: "cut up".
    pub lemma: String,
    /// For showing it.
    pub text: String,
    /// Its Penn Treebank tag.
    pub tag: String,
    /// For a verb, its auxiliaries: "is being".
    pub auxiliaries: String,
    pub is_passive: bool,
    /// Whether it is the name of a person.
    pub is_person: bool,
    /// Or that of a place or an organisation.
    pub is_place: bool,
    /// Whether it may limit or cancel what it modifies, so that no step may drop or weaken it.
    pub is_binding: bool,
    /// Whether it stands under a word such as "no", "every" or "if".
    pub is_downward: bool,
    /// A word that a rule brings in has none.
    pub span: Option<Span>,
}

impl Word {
    pub fn of(node: Node<'_>) -> Self {
        let is_capitalised = node.tag.starts_with("NNP")
            || node.text == "I"
            || node.index > 0 && node.tag.starts_with(['N', 'J']);
        Self {
            lemma: folded(&node.lemma),
            text: if is_capitalised { node.text.clone() } else { folded(&node.text) },
            tag: node.tag.clone(),
            span: Some(node.span),
            is_binding: is_hyphenated(node),
            ..Self::default()
        }
    }

    /// Several tokens as one word, which is named by its text.
    pub fn spanning(nodes: &[Node<'_>]) -> Self {
        let Some(last) = nodes.last() else { return Self::default() };
        let words: Vec<_> = nodes.iter().map(|&node| Self::of(node).text).collect();
        let text = words.join(" ");

        let span = Some(Span { end: last.span.end, ..nodes[0].span });
        Self { lemma: folded(&text), text, tag: last.tag.clone(), span, ..Self::default() }
    }

    pub fn new(text: &str) -> Self {
        Self { lemma: text.to_owned(), text: text.to_owned(), ..Self::default() }
    }

    pub fn part_of_speech(&self) -> Option<PartOfSpeech> {
        PartOfSpeech::of_tag(&self.tag)
    }

    pub fn is_plural(&self) -> bool {
        self.tag.starts_with("NN") && self.tag.ends_with('S')
    }

    /// Whether it is a verb in "-ing", or the passive of one.
    pub fn is_progressive(&self) -> bool {
        self.tag == "VBG" || self.auxiliaries.ends_with("being")
    }

    /// Whether its lemma is in a list.
    pub fn is(&self, lemmas: &[&str]) -> bool {
        lemmas.contains(&self.lemma.as_str())
    }
}

/// A piece of a word such as "non-toxic" or "would-be" says nothing without the other.
fn is_hyphenated(node: Node<'_>) -> bool {
    let is_joint = |index: usize| {
        let is_inside = (1..node.parse.tokens.len() - 1).contains(&index);
        is_inside
            && node.parse.tokens[index].text == "-"
            && !node.parse.node(index).has_space_after()
    };
    (node.index.saturating_sub(1)..=node.index + 1).any(is_joint)
}

//! A text's dependency trees and entities, with spaCy's English tags and relations.

use std::ops::{Deref, Range};

use sequitur_types::Span;

/// A word or a punctuation mark.
#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    /// As the text has it.
    pub text: String,
    /// Where it is.
    pub span: Span,
    /// Its dictionary form.
    pub lemma: String,
    /// Its Penn Treebank tag: `NNS`.
    pub tag: String,
    /// Its universal part of speech: `NOUN`.
    pub pos: String,
    /// Its universal features: `Number=Plur`.
    pub features: String,
    /// The index of the token that it depends on; its own, for a root.
    pub head: usize,
    /// How it depends on its head: `nsubj`.
    pub relation: String,
}

/// A name, date, amount or the like.
#[derive(Debug, Clone, PartialEq)]
pub struct Entity {
    /// The indices of its tokens.
    pub tokens: Range<usize>,
    /// Its OntoNotes type: `PERSON`.
    pub kind: String,
}

/// An analysed text: one tree for each sentence.
#[derive(Debug, Clone, Default)]
pub struct Parse {
    /// In the text's order.
    pub tokens: Vec<Token>,
    /// In the text's order.
    pub entities: Vec<Entity>,
    children: Vec<Vec<usize>>,
    /// Each token's lemma in lower case, where that is not the lemma itself.
    keys: Vec<Option<String>>,
}

impl Parse {
    /// The heads must form trees.
    pub fn new(tokens: Vec<Token>, entities: Vec<Entity>) -> Self {
        let mut children = vec![Vec::new(); tokens.len()];
        for (index, token) in tokens.iter().enumerate().filter(|(i, token)| token.head != *i) {
            children[token.head].push(index);
        }
        let lowered =
            |lemma: &str| lemma.contains(char::is_uppercase).then(|| lemma.to_lowercase());
        let keys = tokens.iter().map(|token| lowered(&token.lemma)).collect();
        Self { tokens, entities, children, keys }
    }

    pub fn node(&self, index: usize) -> Node<'_> {
        Node { parse: self, index }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.tokens.len()).map(|index| self.node(index))
    }

    /// The head of each sentence.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(|node| node.is_root())
    }

    /// The stretch of text from the first of some tokens to the last.
    pub fn span(&self, tokens: &Range<usize>) -> Span {
        Span { end: self.tokens[tokens.end - 1].span.end, ..self.tokens[tokens.start].span }
    }

    /// Some tokens as text, with one space wherever the original has any.
    pub fn text(&self, tokens: Range<usize>) -> String {
        let spaced =
            |node: Node<'_>| node.text.clone() + if node.has_space_after() { " " } else { "" };
        tokens.map(|index| spaced(self.node(index))).collect::<String>().trim_end().to_owned()
    }
}

/// A token in its tree.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub parse: &'a Parse,
    pub index: usize,
}

impl Deref for Node<'_> {
    type Target = Token;

    fn deref(&self) -> &Token {
        &self.parse.tokens[self.index]
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Node<'a> {
    pub fn is_root(self) -> bool {
        self.head == self.index
    }

    pub fn parent(self) -> Self {
        self.parse.node(self.head)
    }

    /// Whether it depends on its head by one of `relations`.
    pub fn is(self, relations: &[&str]) -> bool {
        relations.contains(&self.relation.as_str())
    }

    pub fn is_verb(self) -> bool {
        self.tag.starts_with("VB") || self.tag == "MD"
    }

    /// Whether `ancestor` is above it in its tree.
    pub fn lies_under(self, ancestor: Self) -> bool {
        self.ancestors().any(|above| above == ancestor)
    }

    /// The nodes above it, from its parent to its root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| (!node.is_root()).then(|| node.parent())).skip(1)
    }

    /// Its lemma in lower case, by which words are compared.
    pub fn key(self) -> &'a str {
        self.parse.keys[self.index].as_deref().unwrap_or(&self.parse.tokens[self.index].lemma)
    }

    /// Whether its [key](Self::key) is one of `keys`.
    pub fn is_word(self, keys: &[&str]) -> bool {
        keys.contains(&self.key())
    }

    /// Its dependents, from left to right.
    pub fn dependents(self) -> impl DoubleEndedIterator<Item = Node<'a>> {
        self.parse.children[self.index].iter().map(move |&child| self.parse.node(child))
    }

    /// Its dependents by any of `relations`, from left to right.
    pub fn children(self, relations: &'static [&str]) -> impl Iterator<Item = Node<'a>> {
        self.dependents().filter(move |child| child.is(relations))
    }

    pub fn child(self, relations: &'static [&str]) -> Option<Self> {
        self.children(relations).next()
    }

    /// Itself and what is below it, from left to right, but for the branches that `keep` refuses.
    pub fn subtree(self, keep: impl Fn(Self) -> bool) -> Vec<Self> {
        let mut found = vec![self];
        let mut visited = 0;
        while let Some(node) = found.get(visited) {
            found.extend(node.dependents().filter(|&child| keep(child)));
            visited += 1;
        }
        found.sort_by_key(|node| node.index);
        found
    }

    /// The indices from the first token of its subtree to the last.
    pub fn extent(self) -> Range<usize> {
        let subtree = self.subtree(|_| true);
        subtree[0].index..subtree[subtree.len() - 1].index + 1
    }

    /// Itself and all that is coordinated with it.
    pub fn conjuncts(self) -> Vec<Self> {
        self.subtree(|child| child.is(&["conj"]))
    }

    /// The entity that it is part of.
    pub fn entity(self) -> Option<&'a Entity> {
        let entities = &self.parse.entities;
        let first_possible = entities.partition_point(|entity| entity.tokens.end <= self.index);
        entities.get(first_possible).filter(|entity| entity.tokens.contains(&self.index))
    }

    /// Whether white space, the end of the text, or a word from another place in it follows it.
    pub fn has_space_after(self) -> bool {
        self.parse.tokens.get(self.index + 1).is_none_or(|next| next.span.start != self.span.end)
    }
}

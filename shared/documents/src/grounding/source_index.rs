//! The statements of one source, by their words. It depends on no other source, and so can be kept for a later run.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::parts::halved;
use super::terms::{Term, terms};
use super::vocabulary::Vocabulary;
use crate::document::{Document, Kind, Statement};

#[derive(Default, Serialize, Deserialize)]
pub struct SourceIndex {
    pub(super) entries: Vec<Entry>,
    /// The first entry of each statement, and the end of the last.
    pub(super) firsts: Vec<usize>,
    /// See [`Document::spelling`].
    pub(super) spelling: String,
    /// Each distinct term's key, and the piece of its first form.
    pub(super) terms: Vec<(String, Option<u32>)>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// Its source's place among those given.
    pub source: usize,
    /// Its `context` and its `opener` are entries of the index. One that is too long for the model is several
    /// entries with one range.
    pub statement: Statement,
    pub(super) tokens: usize,
    pub(super) terms: Vec<usize>,
}

impl SourceIndex {
    pub fn new(text: &str, vocabulary: &dyn Vocabulary) -> Self {
        let document = Document::new(text);
        let mut index = Self { spelling: document.spelling(), ..Self::default() };
        let mut known = HashMap::new();
        let mut statements = document.statements.into_iter().peekable();
        while let Some(statement) = statements.next() {
            let [context, opener] =
                [statement.context, statement.opener].map(|earlier| Some(index.firsts[earlier?]));
            index.firsts.push(index.entries.len());
            // Each row repeats it.
            if statement.kind == Kind::Header
                && statements.peek().is_some_and(|next| next.kind == Kind::Row)
            {
                continue;
            }
            // Each part fits beside any claim.
            for (text, tokens) in halved(&statement.text, vocabulary.window() / 2, vocabulary) {
                let number = |term: Term<'_>| {
                    *known.entry(term.key).or_insert_with_key(|key| {
                        index.terms.push((key.clone(), vocabulary.piece(term.word)));
                        index.terms.len() - 1
                    })
                };
                let terms = terms(text).into_iter().map(number).collect();
                let text = text.to_owned();
                let range = statement.range.clone();
                let statement = Statement { kind: statement.kind, range, text, context, opener };
                index.entries.push(Entry { source: 0, statement, tokens, terms });
            }
        }
        index.firsts.push(index.entries.len());
        index
    }
}

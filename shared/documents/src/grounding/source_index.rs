//! The statements of one source, by their words. It depends on no other source, and so can be kept for a later run.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::parts::halved;
use super::terms::{Term, terms};
use super::vocabulary::Vocabulary;
use crate::document::{Document, Kind, Statement};

/// The most words of a lead-in that is read again with each item, and of such an item.
const LONGEST_LEAD_IN: usize = 12;
const LONGEST_ITEM: usize = 20;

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
            let lead_in = context.and_then(|it| index.entries.get(it)).map(|it| &it.statement);
            let lead_in = lead_in
                .filter(|it| is_completed_by(it, &statement))
                .map(|it| format!("{} ", it.text));
            let lead_in = lead_in.unwrap_or_default();
            let lead_tokens =
                if lead_in.is_empty() { 0 } else { vocabulary.count_tokens(&lead_in) };
            // Each part fits beside any claim.
            for (text, tokens) in halved(&statement.text, vocabulary.window() / 2, vocabulary) {
                let number = |term: Term<'_>| {
                    *known.entry(term.key).or_insert_with_key(|key| {
                        index.terms.push((key.clone(), vocabulary.piece(term.word)));
                        index.terms.len() - 1
                    })
                };
                let terms = terms(text).into_iter().map(number).collect();
                let text = format!("{lead_in}{text}");
                let tokens = lead_tokens + tokens;
                let range = statement.range.clone();
                let statement = Statement { kind: statement.kind, range, text, context, opener };
                index.entries.push(Entry { source: 0, statement, tokens, terms });
            }
        }
        index.firsts.push(index.entries.len());
        index
    }
}

/// Whether an `item` is to be read as going on from its `context`. A model reads the third item after "Do not:" as an order to do it.
fn is_completed_by(context: &Statement, item: &Statement) -> bool {
    let words = |statement: &Statement| statement.text.split(' ').count();
    item.kind == Kind::Item
        && context.is_lead_in()
        && words(context) <= LONGEST_LEAD_IN
        && words(item) <= LONGEST_ITEM
}

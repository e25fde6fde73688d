//! A place in a row of pieces, from which a reader takes what it recognises.

use sequitur_language::{Node, Parse};

use super::lexer::node_at;
use crate::lexicon::Table;
use crate::quantity::piece::{Piece, has};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub pieces: &'a [Piece],
    pub at: usize,
    pub parse: &'a Parse,
    /// The pieces of the pair's other text.
    pub other: &'a [Piece],
}

impl<'a> Cursor<'a> {
    pub fn next(&self) -> Option<&'a Piece> {
        self.pieces.get(self.at)
    }

    pub fn previous(&self) -> Option<&'a Piece> {
        self.pieces.get(self.at.checked_sub(1)?)
    }

    pub fn node(&self) -> Option<Node<'a>> {
        node_at(self.parse, self.next()?.span?.start)
    }

    /// Whether one of some `words` comes next.
    pub fn sees(&self, words: &str) -> bool {
        self.next().is_some_and(|piece| piece.is(words))
    }

    pub fn follows(&self, words: &str) -> bool {
        self.previous().is_some_and(|piece| piece.is(words))
    }

    pub fn is_at_pause(&self) -> bool {
        self.next().is_none() || self.sees(". , ; ! and but")
    }

    /// Whether either text has one of some `words`.
    pub fn pair_has(&self, words: &str) -> bool {
        has(self.pieces, words) || has(self.other, words)
    }

    /// What `read` makes of the pieces ahead. If that is nothing, the cursor stays.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    /// Takes the next piece, if `read` makes something of it.
    pub fn take_with<T>(&mut self, read: impl FnOnce(&'a Piece) -> Option<T>) -> Option<T> {
        read(self.next()?).inspect(|_| self.at += 1)
    }

    /// Takes the first of some `phrases`, written with `|` between them, that comes next.
    pub fn take(&mut self, phrases: &str) -> bool {
        if self.next().is_none_or(|next| !phrases.contains(&next.key)) {
            return false;
        }
        let comes_next = |phrase: &&str| {
            let ahead = &self.pieces[self.at..];
            (phrase.split(' ').enumerate())
                .all(|(index, word)| ahead.get(index).is_some_and(|it| it.key == word))
        };
        let length = phrases.split('|').find(comes_next).map(|phrase| phrase.split(' ').count());
        self.at += length.unwrap_or(0);
        length.is_some()
    }

    pub fn expect(&mut self, phrases: &str) -> Option<()> {
        self.take(phrases).then_some(())
    }

    /// Takes the phrases of the first row that come next.
    pub fn row_in(&mut self, table: &'static Table) -> Option<&'static [&'static str]> {
        table.iter().find(|row| self.take(row[0])).map(Vec::as_slice)
    }

    pub fn number_in(&mut self, table: &'static Table) -> Option<i64> {
        self.row_in(table)?[1].parse().ok()
    }

    /// Takes the phrases of the first entry of a table that come next, and gives that entry's value.
    pub fn choose<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(phrases, _)| self.take(phrases)).map(|(_, value)| value.clone())
    }
}

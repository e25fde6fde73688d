//! Dependency trees and sentence boundaries, by greedy arc-eager parsing that may undo a shift
//! (Honnibal and Johnson 2015).

use std::collections::VecDeque;

use sequitur_tensor::Matrix;
use sequitur_types::Result;

use super::is_space;
use super::stored::Files;
use super::transitions::{Chooser, Move};
use crate::parse::Token;

pub const ROOT: &str = "ROOT";

#[derive(Clone, Copy)]
enum Kind {
    /// Put the next token on the stack.
    Shift,
    /// Take the top off the stack. If it still lacks a head, it is read again.
    Reduce,
    /// The top depends on the next token, and leaves the stack.
    Left,
    /// The next token depends on the top, and joins the stack.
    Right,
    /// The next token ends a sentence.
    Break,
}

pub struct Parser(Chooser<Kind, 8>);

impl Parser {
    pub fn new(files: &Files<'_>) -> Result<Self> {
        let kinds = [Kind::Shift, Kind::Reduce, Kind::Left, Kind::Right, Kind::Break];
        Chooser::new(files, "parser/moves", &kinds, &mut files.network("parser/model")?).map(Self)
    }

    pub fn annotate(&self, tokens: &mut [Token], vectors: &Matrix) {
        let shares = self.0.prepare(vectors);
        let mut state = State::new(tokens.len());
        while let Some(chosen) = self.0.choose(&shares, state.slots(), |m| state.allows(m.kind)) {
            state.apply(chosen);
        }
        for (index, (token, word)) in tokens.iter_mut().zip(&state.words).enumerate() {
            let (head, relation) = word.arc.unwrap_or((index, ROOT));
            token.head = head;
            token.relation = relation.to_owned();
        }
        lower_lifted_arcs(tokens, state.words.into_iter().map(Word::dependents).collect());
    }
}

struct State<'a> {
    stack: Vec<usize>,
    /// The tokens still to read, the next one last.
    buffer: Vec<usize>,
    words: Vec<Word<'a>>,
}

#[derive(Clone, Default)]
struct Word<'a> {
    /// Its head and its relation.
    arc: Option<(usize, &'a str)>,
    /// Its dependents on each side, the nearest first.
    left: Vec<usize>,
    right: Vec<usize>,
    starts_sentence: bool,
    /// Whether it came back from the stack, and so may not simply be shifted again.
    was_returned: bool,
}

impl Word<'_> {
    fn dependents(self) -> Vec<usize> {
        self.left.into_iter().rev().chain(self.right).collect()
    }
}

impl<'a> State<'a> {
    fn new(length: usize) -> Self {
        let words = vec![Word::default(); length];
        Self { stack: Vec::new(), buffer: (0..length).rev().collect(), words }
    }

    fn top(&self, depth: usize) -> Option<usize> {
        self.stack.iter().nth_back(depth).copied()
    }

    fn next(&self, distance: usize) -> Option<usize> {
        self.buffer.iter().nth_back(distance).copied()
    }

    fn slots(&self) -> [Option<usize>; 8] {
        let top = self.top(0);
        let next = self.next(0);
        let leftmost = |token: Option<usize>| self.words[token?].left.last().copied();
        let rightmost = top.and_then(|top| self.words[top].right.last().copied());
        [
            next,
            self.next(1),
            top,
            self.top(1),
            self.top(2),
            leftmost(next),
            leftmost(top),
            rightmost,
        ]
    }

    fn allows(&self, kind: Kind) -> bool {
        let in_same_sentence = |token: usize| !self.words[token].starts_sentence;
        match (kind, self.top(0), self.next(0), self.next(1)) {
            (Kind::Shift, None, Some(_), _) | (Kind::Reduce, Some(_), _, _) => true,
            (Kind::Shift, _, Some(next), Some(_)) => {
                in_same_sentence(next) && !self.words[next].was_returned
            }
            (Kind::Left | Kind::Right, Some(_), Some(next), _) => in_same_sentence(next),
            (Kind::Break, _, Some(next), Some(after)) => {
                after == next + 1 && in_same_sentence(after)
            }
            _ => false,
        }
    }

    fn apply(&mut self, Move { kind, label }: &'a Move<Kind>) {
        match (kind, self.top(0), self.next(0)) {
            (Kind::Shift, ..) => self.stack.extend(self.buffer.pop()),
            (Kind::Reduce, Some(top), _) => {
                self.stack.pop();
                if self.words[top].arc.is_none() && !self.stack.is_empty() {
                    self.words[top].was_returned = true;
                    self.buffer.push(top);
                }
            }
            (Kind::Left, Some(top), Some(next)) => {
                if let Some((former_head, _)) = self.words[top].arc.replace((next, label)) {
                    self.words[former_head].right.pop();
                }
                self.words[next].left.push(top);
                self.words[next].was_returned = false;
                self.stack.pop();
            }
            (Kind::Right, Some(top), Some(next)) => {
                self.words[next].arc = Some((top, label));
                self.words[top].right.push(next);
                self.stack.extend(self.buffer.pop());
            }
            (Kind::Break, _, Some(next)) => self.words[next + 1].starts_sentence = true,
            _ => unreachable!("only an allowed move is chosen"),
        }
    }
}

/// The parser cannot cross arcs. It attaches such a token higher up, with a relation such as
/// `relcl||nsubj`, which says that the true head is the nearest `nsubj` below (Nivre and Nilsson 2005).
fn lower_lifted_arcs(tokens: &mut [Token], mut dependents: Vec<Vec<usize>>) {
    for index in 0..tokens.len() {
        let Some((relation, of_head)) = tokens[index].relation.split_once("||") else { continue };
        let lifted_to = tokens[index].head;
        dependents[lifted_to].retain(|&dependent| dependent != index);
        let mut queue = VecDeque::from(dependents[lifted_to].clone());
        let head = loop {
            match queue.pop_front() {
                None => break lifted_to,
                Some(token) if is_space(&tokens[token]) => {}
                Some(token) if tokens[token].relation == of_head => break token,
                Some(token) => queue.extend(&dependents[token]),
            }
        };
        dependents[head].push(index);
        dependents[head].sort();
        tokens[index].head = head;
        tokens[index].relation = relation.to_owned();
    }
}

//! Named entities, by one move for each token from left to right. It has a `tok2vec` of its own.

use sequitur_tensor::Matrix;
use sequitur_types::Result;

use super::is_space;
use super::lexeme::Lexeme;
use super::stored::Files;
use super::tok2vec::Tok2Vec;
use super::transitions::{Chooser, Move};
use crate::parse::{Entity, Parse};

/// A token's place in an entity.
#[derive(Clone, Copy)]
enum Place {
    /// Used in training only.
    Unknown,
    First,
    Inside,
    Last,
    Alone,
    Outside,
}

pub struct Recogniser {
    chooser: Chooser<Place, 3>,
    tok2vec: Tok2Vec,
}

impl Recogniser {
    pub fn new(files: &Files<'_>) -> Result<Self> {
        use Place::*;
        let network = &mut files.network("ner/model")?;
        let places = [Unknown, First, Inside, Last, Alone, Outside];
        let chooser = Chooser::new(files, "ner/moves", &places, network)?;
        Ok(Self { chooser, tok2vec: Tok2Vec::new(network)? })
    }

    /// Those of each text.
    pub fn find(&self, parses: &[Parse], lexemes: &[Vec<Lexeme>]) -> Vec<Vec<Entity>> {
        let texts = parses.iter().zip(self.tok2vec.encode(lexemes));
        texts.map(|(parse, vectors)| self.find_in(parse, &vectors)).collect()
    }

    fn find_in(&self, parse: &Parse, vectors: &Matrix) -> Vec<Entity> {
        let shares = self.chooser.prepare(vectors);
        let mut ends_sentence = vec![false; parse.tokens.len()];
        parse.roots().for_each(|root| ends_sentence[root.extent().end - 1] = true);

        let mut entities = Vec::new();
        // The start and the kind of the entity that has begun.
        let mut open: Option<(usize, &str)> = None;
        for (index, token) in parse.tokens.iter().enumerate() {
            let may_begin = !is_space(token);
            let may_go_on = !ends_sentence[index];
            let allowed = |Move { kind, label }: &Move<Place>| match (kind, open) {
                (Place::First, None) => may_begin && may_go_on,
                (Place::Alone, None) => may_begin && !label.is_empty(),
                (Place::Outside, None) => true,
                (Place::Inside, Some((_, kind))) => may_go_on && label == kind,
                (Place::Last, Some((_, kind))) => label == kind,
                _ => false,
            };
            let slots = [Some(index), open.map(|(start, _)| start), open.map(|_| index - 1)];
            match self.chooser.choose(&shares, slots, allowed) {
                Some(Move { kind: Place::First, label }) => open = Some((index, label)),
                Some(Move { kind: Place::Last | Place::Alone, label }) => {
                    let start = open.take().map_or(index, |(start, _)| start);
                    entities.push(Entity { tokens: start..index + 1, kind: label.clone() });
                }
                _ => {}
            }
        }
        entities
    }
}

//! Two texts as graphs of relations, and how alike those are: equations 1 and 2 of SIDEAS.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Side, Span};

/// The graphs of a pair's texts, and how their relations match.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Matching {
    /// The premise's relations, then the hypothesis's.
    pub graphs: [Vec<Relation>; 2],
    /// For each relation of the premise, its likeness to each of the hypothesis, from 0 to 1.
    pub matrix: Vec<Vec<f64>>,
}

/// An edge of a text's graph, such as `agent(chase, dog)`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Relation {
    /// A role, a preposition, `is` for a property, `not`, or `word` for a word by itself.
    pub name: String,
    /// The lemmas of its one or two words, the governing one first.
    pub words: Vec<String>,
    /// Where those are.
    pub spans: Vec<Span>,
    /// How much it counts in its graph.
    pub weight: f64,
}

impl Matching {
    /// Where in the other graph a relation's best match is, and its likeness; `None` if it has none.
    pub fn best(&self, side: Side, index: usize) -> Option<(usize, f64)> {
        let likenesses = match side {
            Side::Premise => self.matrix.get(index)?.clone(),
            Side::Hypothesis => {
                self.matrix.iter().filter_map(|row| row.get(index).copied()).collect()
            }
        };
        let matches = likenesses.into_iter().enumerate().filter(|&(_, likeness)| likeness > 0.0);
        matches.rev().max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// For each name, its first relation, and where all that have it are in the two graphs. The matrix is zero outside these blocks.
    pub fn blocks(&self) -> Vec<(&Relation, [Vec<usize>; 2])> {
        let mut blocks = Vec::<(&Relation, [Vec<usize>; 2])>::new();
        for (side, graph) in self.graphs.iter().enumerate() {
            for (index, relation) in graph.iter().enumerate() {
                let known = blocks.iter().position(|(first, _)| first.name == relation.name);
                let block = known.unwrap_or_else(|| {
                    blocks.push((relation, Default::default()));
                    blocks.len() - 1
                });
                blocks[block].1[side].push(index);
            }
        }
        blocks
    }

    /// How much of one text the other holds: the weighted mean of its relations' best matches.
    pub fn coverage(&self, side: Side) -> f64 {
        let graph = &self.graphs[side as usize];
        let held = graph.iter().enumerate().map(|(index, relation)| {
            relation.weight * self.best(side, index).map_or(0.0, |(_, likeness)| likeness)
        });
        let total: f64 = graph.iter().map(|relation| relation.weight).sum();
        held.sum::<f64>() / total.max(f64::MIN_POSITIVE)
    }

    /// The mean of the two directions.
    pub fn score(&self) -> f64 {
        Side::BOTH.map(|side| self.coverage(side)).iter().sum::<f64>() / 2.0
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.name, self.words.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_direction_is_the_weighted_mean_of_its_best_matches() {
        let relation =
            |weight| Relation { name: "is".into(), words: vec![], spans: vec![], weight };
        let matching = Matching {
            graphs: [[8.0, 4.0, 4.0].map(relation).into(), [3.0, 1.0].map(relation).into()],
            matrix: vec![vec![0.5, 0.25], vec![1.0, 0.0], vec![0.0, 0.0]],
        };
        assert_eq!(matching.coverage(Side::Premise), (8.0 * 0.5 + 4.0) / 16.0);
        assert_eq!(matching.coverage(Side::Hypothesis), (3.0 + 0.25) / 4.0);
        assert_eq!(matching.score(), 0.65625);
        assert_eq!(matching.best(Side::Hypothesis, 0), Some((1, 1.0)));
        assert_eq!(matching.best(Side::Premise, 2), None);
    }
}

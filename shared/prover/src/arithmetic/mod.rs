//! Exact reasoning about numbers, measures, money, shares, dates and times.
//!
//! `derivations` finds what sums make of the premise's quantities.
//! `search` looks for a statement that differs from the hypothesis in its quantities alone, and
//! `position` says whether these stand where they may be compared.

mod clause;
mod derivations;
mod evidence;
mod frame;
mod position;
mod proof;
#[cfg(test)]
mod properties;
mod search;
mod statement;
mod sum;

use proof::Proof;
use search::Search;
use sequitur_language::Parse;
use sequitur_language::lexicon::WordNet;
use sequitur_types::{Evidence, Label, Pair, Side};
use statement::Statement;

use crate::quantity::{Piece, read, text};
use crate::review::{Doubt, Review};

/// The most pieces of a premise and of a hypothesis whose wording an encoder may confirm.
const LONGEST_REWORDED: [usize; 2] = [48, 24];

/// A pair, read for its quantities.
pub struct Problem {
    /// The premise as it is written.
    given: String,
    premise: Vec<Piece>,
    hypothesis: Vec<Piece>,
    statements: Vec<Statement>,
    /// Of the hypothesis.
    parse: Parse,
}

impl Problem {
    /// There is none unless both texts have a quantity.
    pub fn new(pair: &Pair, parses: [&Parse; 2], wordnet: &WordNet) -> Option<Self> {
        let [premise, hypothesis] = read(pair, parses)?;
        let statements =
            [derivations::derived(&premise, &hypothesis, wordnet), statement::stated(&premise)]
                .concat();
        let given = pair.text(Side::Premise).trim().to_owned();
        Some(Self { given, premise, hypothesis, statements, parse: parses[1].clone() })
    }

    fn search(&self) -> Search<'_> {
        Search { statements: &self.statements, hypothesis: &self.hypothesis, parse: &self.parse }
    }

    /// Whether the hypothesis has a quantity that the premise does not have word for word.
    pub fn has_other_figures(&self) -> bool {
        let is_given = |claim: &Piece| {
            self.premise.iter().any(|own| own.text.eq_ignore_ascii_case(&claim.text))
        };
        !self.hypothesis.iter().filter(|it| it.amount.is_some()).all(is_given)
    }

    pub fn prove(&self) -> Option<Review> {
        let proof = self.search().prove().filter(|proof| proof.holds(&self.premise))?;
        Some(self.review(&proof, None))
    }

    pub fn counterexample(&self) -> Option<Evidence> {
        self.search().counterexample()
    }

    /// A proof that lacks only this: that the premise gives the hypothesis's words with its own figures.
    pub fn conjecture(&self) -> Option<Review> {
        if self.premise.len() > LONGEST_REWORDED[0] || self.hypothesis.len() > LONGEST_REWORDED[1] {
            return None;
        }
        let proof = self.search().conjecture().filter(|proof| proof.holds(&self.premise))?;
        let mut given = self.given.clone();
        if proof.statement.derivation.is_some() {
            let stop = if given.ends_with(['.', '!']) { "" } else { "." };
            given =
                format!("{given}{stop} {}.", text(&proof.statement.pieces).trim_end_matches('.'));
        }
        let step = [given, text(&proof.restated(&self.hypothesis))];
        Some(self.review(&proof, Some(step)))
    }

    /// An encoder sees that the premise settles a figure, and often not which way.
    fn review(&self, proof: &Proof<'_>, assumed: Option<[String; 2]>) -> Review {
        let lines = proof.lines(&self.premise, &self.hypothesis, assumed.is_some());
        let doubt =
            assumed.map(|texts| Doubt { texts, label: Label::Entailment, is_assumed: true });
        let opposite = if proof.refutes { Label::Entailment } else { Label::Contradiction };
        Review { proof: lines.verdict(), doubts: Vec::from_iter(doubt), blind_spot: Some(opposite) }
    }
}

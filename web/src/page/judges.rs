//! All the workers together, and the verdicts that take more than one.

use sequitur::unstable::combine;
use sequitur::{Method, Verdict};

use super::judge::Judge;
use super::pool::{Guess, Pool};
use crate::messages::{BEST, Errand, Question, Station, Verdicts};

#[derive(Clone, Copy)]
pub struct Judges {
    pub rules: Judge,
    pub analysis: Judge,
    pub encoder: Judge,
    pub similarity: Judge,
    pub portuguese: Judge,
    pub grammar: Judge,
    pub pool: Pool,
}

impl Judges {
    pub fn of(self, method: &Method) -> Judge {
        match Station::of(method) {
            Station::Rules => self.rules,
            Station::Analysis => self.analysis,
            Station::Encoder | Station::Helper => self.encoder,
            Station::Similarity => self.similarity,
            Station::Portuguese => self.portuguese,
            Station::Grammar => self.grammar,
        }
    }

    /// A method's latest verdict, with the question whose texts its spans point into.
    pub fn verdict(self, method: &Method) -> Option<(Verdict, Question)> {
        if method.name() != BEST {
            return self.of(method).verdict(method.name());
        }
        let (guess, question) = self.encoder.verdict("roberta")?;
        let proof = self.analysis.verdict("prover").filter(|(_, asked)| *asked == question);
        Some((combine(proof.map(|(proof, _)| proof), guess), question))
    }

    /// The verdicts on a pair that is not in the boxes: with RoBERTa's, if that is ready.
    pub async fn judge(self, texts: [String; 2]) -> Result<Verdicts, String> {
        let guesses = self.encoder.errand::<[Guess; 1]>(Errand::Guess(vec![texts.clone()])).await;
        let guess = guesses.and_then(|[guess]| guess).ok();
        self.analysis.errand(Errand::Judge { texts, guess }).await
    }

    /// Whether a method's verdict is on what the boxes hold now. `best` does not wait for a prover
    /// that has failed to load.
    pub fn is_current(self, method: &Method) -> bool {
        let awaits_proof =
            method.name() == BEST && !self.analysis.is_current() && !self.analysis.is_stopped();
        self.of(method).is_current() && !awaits_proof
    }
}

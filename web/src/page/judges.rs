//! All the workers together, and the verdicts that take more than one.

use leptos::prelude::*;
use sequitur::unstable::combine;
use sequitur::{Method, Verdict};

use super::judge::Judge;
use super::pool::{Guess, Pool};
use crate::messages::{BEST, DEBERTA, EQUIVALENCE, Errand, Question, ROBERTA, Station, Verdicts};

#[derive(Clone, Copy)]
pub struct Judges {
    pub rules: Judge,
    pub analysis: Judge,
    pub encoder: Judge,
    pub deberta: Judge,
    pub similarity: Judge,
    pub multilingual: Judge,
    pub portuguese: Judge,
    pub grammar: Judge,
    pub networks: Judge,
    pub pool: Pool,
}

impl Judges {
    pub fn of(self, method: &Method) -> Judge {
        match Station::of(method) {
            _ if [BEST, EQUIVALENCE].contains(&method.name()) => self.leader().0,
            Station::Rules => self.rules,
            Station::Analysis => self.analysis,
            Station::Encoder | Station::Helper => self.encoder,
            Station::Further(DEBERTA) => self.deberta,
            Station::Further("multilingual") => self.multilingual,
            Station::Further(_) => self.grammar,
            Station::Similarity => self.similarity,
            Station::Portuguese => self.portuguese,
            Station::Grammar => self.networks,
        }
    }

    /// The most accurate encoder for English that has answered, and its method.
    pub fn leader(self) -> (Judge, &'static str) {
        if self.deberta.answer.read().is_some() {
            (self.deberta, DEBERTA)
        } else {
            (self.encoder, ROBERTA)
        }
    }

    /// A method's latest verdict, with the question whose texts its spans point into.
    pub fn verdict(self, method: &Method) -> Option<(Verdict, Question)> {
        if method.name() != BEST {
            return self.of(method).verdict(method.name());
        }
        let (judge, encoder) = self.leader();
        let (guess, question) = judge.verdict(encoder)?;
        let proof = self.analysis.verdict("prover").filter(|(_, asked)| *asked == question);
        Some((combine(proof.map(|(proof, _)| proof), encoder, guess), question))
    }

    /// The verdicts on a pair that is not in the boxes: with those of the encoders that are ready.
    pub async fn judge(self, texts: [String; 2]) -> Result<Verdicts, String> {
        let guess = async |judge: Judge| {
            let guesses = judge.errand::<[Guess; 1]>(Errand::Guess(vec![texts.clone()])).await;
            guesses.and_then(|[guess]| guess).ok()
        };
        let errand = Errand::Judge { texts: texts.clone(), guess: guess(self.encoder).await };
        let mut verdicts: Verdicts = self.analysis.errand(errand).await?;
        if let Some(guess) = guess(self.deberta).await {
            let proof =
                verdicts.iter().find(|(name, _)| name == "prover").map(|(_, proof)| proof.clone());
            verdicts.retain(|(name, _)| name != BEST);
            verdicts.insert(0, (BEST.to_owned(), combine(proof, DEBERTA, guess.clone())));
            verdicts.insert(1, (DEBERTA.to_owned(), guess));
        }
        Ok(verdicts)
    }

    /// Whether a method's verdict is on what the boxes hold now. `best` does not wait for a prover
    /// that has failed to load.
    pub fn is_current(self, method: &Method) -> bool {
        let awaits_proof =
            method.name() == BEST && !self.analysis.is_current() && !self.analysis.is_stopped();
        self.of(method).is_current() && !awaits_proof
    }
}

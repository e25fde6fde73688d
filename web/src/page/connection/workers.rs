//! All the workers together, and the verdicts that take more than one.

use leptos::prelude::*;
use sequitur::Verdict;
use sequitur::methods::{Profile, best};

use super::handle::WorkerHandle;
use super::pool::{Guess, Pool};
use crate::protocol::{
    BEST, DEBERTA, EQUIVALENCE, MULTILINGUAL, Question, ROBERTA, Request, Verdicts, WorkerKind,
};

#[derive(Clone, Copy)]
pub struct Workers {
    pub rules: WorkerHandle,
    pub analysis: WorkerHandle,
    pub encoder: WorkerHandle,
    pub deberta: WorkerHandle,
    pub similarity: WorkerHandle,
    pub multilingual: WorkerHandle,
    pub portuguese: WorkerHandle,
    pub grammar: WorkerHandle,
    pub networks: WorkerHandle,
    pub pool: Pool,
}

impl Workers {
    pub fn of(self, method: &Profile) -> WorkerHandle {
        match WorkerKind::of(method) {
            _ if [BEST, EQUIVALENCE].contains(&method.name) => self.leader().0,
            WorkerKind::Rules => self.rules,
            WorkerKind::Analysis | WorkerKind::Files => self.analysis,
            WorkerKind::Encoder | WorkerKind::Helper => self.encoder,
            WorkerKind::Further(DEBERTA) => self.deberta,
            WorkerKind::Further(MULTILINGUAL) => self.multilingual,
            WorkerKind::Further(_) => self.grammar,
            WorkerKind::Similarity => self.similarity,
            WorkerKind::Portuguese => self.portuguese,
            WorkerKind::Grammar => self.networks,
        }
    }

    /// The most accurate encoder for English that has answered, and its method.
    pub fn leader(self) -> (WorkerHandle, &'static str) {
        if self.deberta.answer.read().is_some() {
            (self.deberta, DEBERTA)
        } else {
            (self.encoder, ROBERTA)
        }
    }

    /// A method's latest verdict, with the question whose texts its spans point into.
    pub fn verdict(self, method: &Profile) -> Option<(Verdict, Question)> {
        if method.name != BEST {
            return self.of(method).verdict(method.name);
        }
        let (worker, encoder) = self.leader();
        let (guess, question) = worker.verdict(encoder)?;
        let proof = self.analysis.verdict("prover").filter(|(_, asked)| *asked == question);
        Some((best(proof.map(|(proof, _)| proof), encoder, guess), question))
    }

    /// The verdicts on a pair that is not in the boxes: with those of the encoders that are ready.
    pub async fn judge(self, texts: [String; 2]) -> Result<Verdicts, String> {
        let guess = async |worker: WorkerHandle| {
            let guesses = worker.request::<[Guess; 1]>(Request::Guess(vec![texts.clone()])).await;
            guesses.and_then(|[guess]| guess).ok()
        };
        let guesses =
            [guess(self.deberta).await, guess(self.encoder).await].into_iter().flatten().collect();
        self.analysis.request(Request::Judge { texts: texts.clone(), guesses }).await
    }

    /// Whether a method's verdict is on what the boxes hold now. `best` does not wait for a prover
    /// that has failed to load.
    pub fn is_current(self, method: &Profile) -> bool {
        let awaits_proof =
            method.name == BEST && !self.analysis.is_current() && !self.analysis.is_stopped();
        self.of(method).is_current() && !awaits_proof
    }
}

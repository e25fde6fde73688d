//! All the workers together, and the verdicts that take more than one.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::Verdict;
use sequitur::methods::{Conjecture, Profile, best};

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
    /// The latest search for a proof with an assumed step.
    pub assumed: RwSignal<Option<Assumed>>,
}

#[derive(Clone)]
pub struct Assumed {
    question: Question,
    encoder: &'static str,
    proof: Option<Verdict>,
}

impl Workers {
    /// Keeps [`Self::assumed`] to the pair in the boxes.
    pub fn watch_for_assumptions(self) {
        let unproved = Memo::new(move |_| self.unproved());
        Effect::new(move || {
            let Some((question, encoder)) = unproved.get() else { return };
            let (worker, _) = untrack(|| self.leader());
            spawn_local(async move {
                let answered = self.ask_about_step(question.texts(), worker).await;
                let proof =
                    answered.and_then(|(conjecture, answer)| conjecture.vouched_for(&answer));
                self.assumed.set(Some(Assumed { question, encoder, proof }));
            });
        });
    }

    /// The pair in the boxes, once the prover has abstained and an encoder has answered, with that encoder.
    fn unproved(self) -> Option<(Question, &'static str)> {
        let (worker, encoder) = self.leader();
        let (verdict, question) =
            self.analysis.verdict("prover").filter(|_| self.analysis.is_current())?;
        (verdict.label.is_none() && worker.is_current()).then_some((question, encoder))
    }

    /// What the search has found for a question, if it has ended.
    fn assumed_for(self, question: &Question, encoder: &str) -> Option<Option<Verdict>> {
        self.assumed
            .get()
            .filter(|it| it.question == *question && it.encoder == encoder)
            .map(|it| it.proof)
    }

    /// Any conjecture about a pair, with what the encoder of a `worker` says of its step.
    async fn ask_about_step(
        self,
        texts: [String; 2],
        worker: WorkerHandle,
    ) -> Option<(Conjecture, Verdict)> {
        let conjecture = self
            .analysis
            .request::<Option<Conjecture>>(Request::Conjecture(texts))
            .await
            .ok()??;
        let answer = guess(worker, conjecture.step.clone()).await?;
        Some((conjecture, answer))
    }

    /// What it says of that step, for the analysis to make `best` of.
    pub async fn vouching(self, texts: [String; 2], worker: WorkerHandle) -> Option<Verdict> {
        self.ask_about_step(texts, worker).await.map(|(_, answer)| answer)
    }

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
        let assumed = self.assumed_for(&question, encoder).flatten();
        Some((best(proof.map(|(proof, _)| proof), assumed, encoder, guess), question))
    }

    /// The verdicts on a pair that is not in the boxes: with those of the encoders that are ready.
    pub async fn judge(self, texts: [String; 2]) -> Result<Verdicts, String> {
        let guesses =
            [guess(self.deberta, texts.clone()).await, guess(self.encoder, texts.clone()).await];
        let leader = if guesses[0].is_some() { self.deberta } else { self.encoder };
        let vouching = self.vouching(texts.clone(), leader).await.map(Box::new);
        let guesses = guesses.into_iter().flatten().collect();
        self.analysis.request(Request::Judge { texts, guesses, vouching }).await
    }

    /// Whether a method's verdict is on what the boxes hold now. `best` does not wait for a prover
    /// that has failed to load.
    pub fn is_current(self, method: &Profile) -> bool {
        let awaits_step = || {
            self.unproved()
                .is_some_and(|(question, encoder)| self.assumed_for(&question, encoder).is_none())
        };
        let awaits_proof =
            || !self.analysis.is_current() && !self.analysis.is_stopped() || awaits_step();
        self.of(method).is_current() && !(method.name == BEST && awaits_proof())
    }
}

/// The verdict of a worker's encoder, if that is ready.
pub async fn guess(worker: WorkerHandle, texts: [String; 2]) -> Option<Verdict> {
    let [guess]: [Guess; 1] = worker.request(Request::Guess(vec![texts])).await.ok()?;
    guess.ok()
}

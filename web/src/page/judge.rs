//! The page's end of a worker, as signals.

use leptos::prelude::*;
use sequitur::unstable::combine;
use sequitur::{Method, Verdict};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use crate::messages::{self, Answer, BEST, Question, Report, Station, Status};

/// A worker that is kept answering the current question. It is asked one thing at a time, so
/// whatever is typed while it works is skipped, not queued.
#[derive(Clone, Copy)]
pub struct Judge {
    script: &'static str,
    worker: StoredValue<Option<Worker>, LocalStorage>,
    question: Memo<Option<Question>>,
    busy: RwSignal<bool>,
    pub status: RwSignal<Status>,
    /// The latest answer, which may be to an earlier question.
    pub answer: RwSignal<Option<Answer>>,
}

impl Judge {
    pub fn new(script: &'static str, question: Memo<Option<Question>>) -> Self {
        let judge = Self {
            script,
            worker: StoredValue::new_local(None),
            question,
            busy: RwSignal::new(false),
            status: RwSignal::new(Status::Starting),
            answer: RwSignal::new(None),
        };
        judge.start();
        Effect::new(move || judge.ask());
        judge
    }

    /// Starts the worker, or starts it afresh.
    pub fn start(self) {
        self.status.set(Status::Starting);
        let Ok(worker) = Worker::new(self.script) else {
            return self
                .fail("This browser would not start a worker. Open the page over http.".into());
        };
        let on_message =
            Closure::<dyn Fn(MessageEvent)>::new(move |event| match messages::decode(&event) {
                Some(Report::Status(Status::Failed(cause))) => self.fail(cause),
                Some(Report::Status(status)) => self.status.set(status),
                Some(Report::Answer(answer)) => {
                    self.answer.set(Some(answer));
                    self.busy.set(false);
                }
                None => self.fail("The page has been updated. Reload it.".into()),
            });
        let on_error = Closure::<dyn Fn()>::new(move || {
            self.fail(
                "Its worker did not load, or ran out of memory. Close other tabs, and try again."
                    .into(),
            );
        });
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        self.worker.set_value(Some(worker));
    }

    fn fail(self, cause: String) {
        if let Some(worker) = self.worker.write_value().take() {
            worker.set_onerror(None);
            worker.terminate();
        }
        self.busy.set(false);
        self.answer.set(None);
        self.status.set(Status::Failed(cause));
    }

    fn ask(self) {
        if *self.status.read() != Status::Ready || self.busy.get() || self.is_current() {
            return;
        }
        if let (Some(question), Some(worker)) = (self.question.get(), self.worker.get_value()) {
            worker
                .post_message(&messages::encode(&question))
                .expect_throw("a string can be posted");
            self.busy.set(true);
        }
    }

    /// Whether the answer is to what the boxes hold now.
    pub fn is_current(self) -> bool {
        self.answer.read().as_ref().map(|answer| &answer.question) == self.question.read().as_ref()
    }

    fn verdict(self, method: &str) -> Option<(Verdict, Question)> {
        let answer = self.answer.read();
        let Answer { question, verdicts, .. } = answer.as_ref()?;
        let (_, verdict) = verdicts.iter().find(|(name, _)| name == method)?;
        Some((verdict.clone(), question.clone()))
    }
}

/// All the workers.
#[derive(Clone, Copy)]
pub struct Judges {
    pub rules: Judge,
    pub analysis: Judge,
    pub encoder: Judge,
}

impl Judges {
    pub fn of(self, method: &Method) -> Judge {
        match Station::of(method) {
            Station::Rules => self.rules,
            Station::Analysis => self.analysis,
            Station::Encoder => self.encoder,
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

    /// Whether a method's verdict is on what the boxes hold now. `best` does not wait for a prover
    /// that has failed to load.
    pub fn is_current(self, method: &Method) -> bool {
        let awaits_proof = method.name() == BEST
            && !self.analysis.is_current()
            && !matches!(*self.analysis.status.read(), Status::Failed(_));
        self.of(method).is_current() && !awaits_proof
    }
}

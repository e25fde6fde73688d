//! The page's end of a worker, as signals.

use std::collections::VecDeque;
use std::time::Duration;

use futures::channel::oneshot;
use js_sys::Array;
use leptos::prelude::*;
use sequitur::{Message, Verdict};
use serde::de::DeserializeOwned;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::{File, MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::page::browser::locale::t;
use crate::protocol::{
    Answer, EngineChoice, FILES, GRAMMAR, Guess, HELPER, JobRequest, OWN_MODEL, PORTUGUESE, Post,
    Question, Report, Request, Status, WorkerKind,
};
use crate::transport;

/// A worker that owes a word for this long is taken for dead.
const PATIENCE: Duration = Duration::from_secs(180);

/// A worker that is kept answering the current question. It is asked one at a time, so whatever is
/// typed while it works is skipped, not queued.
#[derive(Clone, Copy)]
pub struct WorkerHandle {
    kind: WorkerKind,
    line: StoredValue<Line, LocalStorage>,
    question: Memo<Option<Question>>,
    busy: RwSignal<bool>,
    pub status: RwSignal<Status>,
    /// The latest answer, which may be to an earlier question.
    pub answer: RwSignal<Option<Answer>>,
}

#[derive(Default)]
struct Line {
    worker: Option<Worker>,
    /// The visitor's own model, if that is what the worker runs.
    bundle: Vec<File>,
    /// Where the reply to each request under way goes.
    waiting: VecDeque<oneshot::Sender<Result<Value, Message>>>,
    /// Each is dropped at the worker's next word.
    watchers: Vec<oneshot::Sender<()>>,
    watchdog: Option<TimeoutHandle>,
    /// Whether the worker has reported anything, so that its own files have arrived.
    has_spoken: bool,
}

impl WorkerHandle {
    pub fn new(kind: WorkerKind, question: Memo<Option<Question>>) -> Self {
        let worker = Self {
            kind,
            line: StoredValue::new_local(Line::default()),
            question,
            busy: RwSignal::new(false),
            status: RwSignal::new(Status::Starting),
            answer: RwSignal::new(None),
        };
        Effect::new(move || worker.ask());
        worker
    }

    /// Starts the worker, or starts it afresh.
    pub fn start(self) {
        self.stop(Status::Starting);
        let options = WorkerOptions::new();
        options.set_name(match self.kind {
            _ if !self.line.read_value().bundle.is_empty() => OWN_MODEL,
            WorkerKind::Helper => HELPER,
            WorkerKind::Further(model) => model.name(),
            WorkerKind::Portuguese => PORTUGUESE,
            WorkerKind::Grammar => GRAMMAR,
            WorkerKind::Files => FILES,
            _ => "",
        });
        let (script, script_type) = match self.kind {
            WorkerKind::Rules => ("rules_loader.js", WorkerType::Module),
            WorkerKind::Analysis | WorkerKind::Files => ("analysis_loader.js", WorkerType::Classic),
            WorkerKind::Documents => ("documents_loader.js", WorkerType::Classic),
            WorkerKind::Similarity | WorkerKind::Portuguese | WorkerKind::Grammar => {
                ("comparison_loader.js", WorkerType::Classic)
            }
            WorkerKind::Encoder | WorkerKind::Helper | WorkerKind::Further(_) => {
                ("encoder_loader.js", WorkerType::Classic)
            }
        };
        options.set_type(script_type);
        let Ok(worker) = Worker::new_with_options(script, &options) else {
            return self.fail(t("worker-refused"));
        };
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            self.hear(transport::decode(&event.data()));
        });
        let on_error = Closure::<dyn Fn()>::new(move || {
            let has_spoken = self.line.read_value().has_spoken;
            self.fail(if has_spoken { t("worker-failed") } else { t("worker-not-downloaded") });
        });
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        let mut line = self.line.write_value();
        line.worker = Some(worker);
        line.has_spoken = false;
    }

    /// Itself, started if nothing has started it yet.
    pub fn started(self) -> Self {
        if self.is_untouched() {
            untrack(|| self.start());
        }
        self
    }

    /// Waits until it is ready. It is started if it is not running.
    pub async fn ready(self) -> Result<(), Message> {
        if self.line.read_value().worker.is_none() {
            untrack(|| self.start());
        }
        loop {
            match self.status.get_untracked() {
                Status::Ready => return Ok(()),
                Status::Failed(cause) => return Err(cause),
                _ => {
                    let (sender, changed) = oneshot::channel();
                    self.line.write_value().watchers.push(sender);
                    changed.await.ok();
                }
            }
        }
    }

    /// Starts it on the files of a bundle.
    pub fn start_on(self, bundle: Vec<File>) {
        self.line.write_value().bundle = bundle;
        self.start();
    }

    fn hear(self, report: Option<Report>) {
        self.line.write_value().has_spoken = true;
        match report {
            Some(Report::Alive(lock)) => {
                let holder = self.line.read_value().worker.clone();
                transport::when_free(&lock, move || {
                    if self.line.with_value(|line| line.worker == holder) {
                        self.fail(t("worker-dead"));
                    }
                    None
                });
            }
            Some(Report::Status(Status::Failed(cause))) => self.stop(Status::Failed(cause)),
            Some(Report::Status(Status::WantsFiles)) => {
                self.post(&Post::Bundle, &self.line.read_value().bundle)
            }
            Some(Report::Status(status)) => self.status.set(status),
            Some(Report::Answer(answer)) => {
                self.answer.set(Some(*answer));
                self.busy.set(false);
            }
            Some(Report::Reply(reply)) => {
                let asker = self.line.write_value().waiting.pop_front();
                asker.map(|asker| asker.send(reply));
            }
            None => self.fail(t("page-updated")),
        }
        self.watch();
    }

    fn post(self, message: &Post, files: &[File]) {
        let parts = [transport::encode(message)].into_iter().chain(files.iter().map(JsValue::from));
        if let Some(worker) = &self.line.read_value().worker {
            worker
                .post_message(&Array::from_iter(parts))
                .expect_throw("text and files can be posted");
        }
    }

    /// Starts the wait for the worker's next word, if it owes one.
    fn watch(self) {
        let mut line = self.line.write_value();
        line.watchers.clear();
        line.watchdog.take().inspect(TimeoutHandle::clear);
        let is_loading = matches!(*self.status.read_untracked(), Status::Loading { .. });
        if is_loading || self.busy.get_untracked() || !line.waiting.is_empty() {
            let is_arriving = matches!(*self.status.read_untracked(), Status::Loading { done, total } if done < total);
            let cause = if is_arriving { t("download-stalled") } else { t("worker-dead") };
            line.watchdog = set_timeout_with_handle(move || self.fail(cause), PATIENCE).ok();
        }
    }

    fn fail(self, cause: &str) {
        self.stop(Status::Failed(cause.into()));
    }

    pub fn stop(self, status: Status) {
        if let Some(worker) = self.line.write_value().worker.take() {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
        self.line.write_value().waiting.clear();
        self.busy.set(false);
        self.answer.set(None);
        self.status.set(status);
        self.watch();
    }

    fn ask(self) {
        if self.is_ready()
            && !self.busy.get()
            && !self.is_current()
            && let Some(question) = self.question.get()
        {
            self.post(&Post::Question(question), &[]);
            self.busy.set(true);
            self.watch();
        }
    }

    pub async fn request<T: DeserializeOwned>(self, request: Request) -> Result<T, Message> {
        self.request_with(request, &[]).await
    }

    pub async fn request_with<T: DeserializeOwned>(
        self,
        request: Request,
        files: &[File],
    ) -> Result<T, Message> {
        self.reply_to(Post::Request(request), files).await
    }

    /// An encoder's verdict on one pair. The outer error is that its worker has stopped.
    pub async fn guess(self, texts: [String; 2]) -> Result<Guess, Message> {
        let [guess]: [Guess; 1] = self.request(Request::Guess(vec![texts])).await?;
        Ok(guess)
    }

    pub async fn job<T: DeserializeOwned>(
        self,
        request: JobRequest,
        engine: EngineChoice,
        files: &[File],
    ) -> Result<T, Message> {
        self.reply_to(Post::Job((request, engine)), files).await
    }

    async fn reply_to<T: DeserializeOwned>(self, post: Post, files: &[File]) -> Result<T, Message> {
        // Through text, since a second reader for each type would add to the page's download.
        let reply = self.send(post, files).await?.to_string();
        serde_json::from_str(&reply).map_err(|error| error.to_string().into())
    }

    async fn send(self, post: Post, files: &[File]) -> Result<Value, Message> {
        if *self.status.read_untracked() != Status::Ready {
            return Err(t("not-loaded").into());
        }
        let (sender, reply) = oneshot::channel();
        self.line.write_value().waiting.push_back(sender);
        self.post(&post, files);
        self.watch();
        reply.await.map_err(|_| t("worker-stopped"))?
    }

    /// Whether nothing has started it or paused it yet.
    pub fn is_untouched(self) -> bool {
        self.line.read_value().worker.is_none() && *self.status.read_untracked() == Status::Starting
    }

    /// What it is to answer.
    pub fn question(self) -> Option<Question> {
        self.question.get()
    }

    pub fn is_ready(self) -> bool {
        *self.status.read() == Status::Ready
    }

    /// Whether it has been started, and is not ready yet.
    pub fn is_loading(self) -> bool {
        let is_early = matches!(*self.status.read(), Status::Starting | Status::Loading { .. });
        is_early && self.line.read_value().worker.is_some()
    }

    /// Whether no answer will come until the visitor asks for it.
    pub fn is_stopped(self) -> bool {
        matches!(*self.status.read(), Status::Paused(_) | Status::Failed(_))
    }

    /// Whether the answer is to what the boxes hold now.
    pub fn is_current(self) -> bool {
        self.answer.read().as_ref().map(|answer| &answer.question) == self.question.read().as_ref()
    }

    pub fn verdict(self, method: &str) -> Option<(Verdict, Question)> {
        let answer = self.answer.read();
        let Answer { question, verdicts, .. } = answer.as_ref()?;
        let (_, verdict) = verdicts.iter().find(|(name, _)| name == method)?;
        Some((verdict.clone(), question.clone()))
    }
}

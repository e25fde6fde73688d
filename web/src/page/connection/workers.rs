//! All the workers together, and the verdicts that take more than one.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::methods::{Profile, Query, best};
use sequitur::models::ModelId;
use sequitur::service::{ClassifyRequest, ClassifyStep};
use sequitur::{Message, Resource, Span, Task, Verdict};
use serde::de::DeserializeOwned;

use super::handle::WorkerHandle;
use super::pool::Pool;
use crate::page::browser::catalogue;
use crate::page::store::Store;
use crate::protocol::turning::Variants;
use crate::protocol::{
    BEST, Classifying, EQUIVALENCE, Guesses, Question, Request, Verdicts, WorkerKind,
};
use crate::state::tab::Tab;

/// The encoder for English that takes over from the first.
pub const LARGER: ModelId = ModelId::Deberta;

#[derive(Clone, Copy)]
pub struct Workers {
    pub rules: WorkerHandle,
    pub analysis: WorkerHandle,
    pub files: WorkerHandle,
    pub similarity: WorkerHandle,
    pub portuguese: WorkerHandle,
    pub networks: WorkerHandle,
    /// In the order of [`ModelId::ALL`].
    encoders: [WorkerHandle; ModelId::ALL.len()],
    pub pool: Pool,
    /// The encoder that heads the pair in the boxes.
    pub leader: Memo<ModelId>,
    /// The words that the headline's verdict rests on, and the texts that they are of.
    pub marks: RwSignal<([String; 2], Vec<Span>)>,
    /// The verdict of `best` on the last pair, for which the encoder has been asked about the steps of any proof.
    reviewed_best: RwSignal<Option<(Question, ModelId, Option<Verdict>)>>,
}

impl Workers {
    /// Only the open task's workers are asked the `question`.
    pub fn new(store: Store, question: Memo<Option<Question>>) -> Self {
        let is_foreign = RwSignal::new(false);
        let is_multilingual = Memo::new(move |_| {
            let is_linked = store.read(|state| state.screen.model == Some(ModelId::Multilingual));
            catalogue::has(ModelId::Multilingual) && (is_foreign.get() || is_linked)
        });
        let worker = |kind, tabs: &'static [Tab]| {
            let is_for_others =
                [WorkerKind::Portuguese, WorkerKind::Further(ModelId::Multilingual)]
                    .contains(&kind);
            let is_asked = move || {
                tabs.contains(&store.tab.get()) && (!is_for_others || is_multilingual.get())
            };
            WorkerHandle::new(kind, Memo::new(move |_| question.get().filter(|_| is_asked())))
        };
        let encoders = ModelId::ALL.map(|model| {
            let tabs: &[Tab] = match model.info().task {
                _ if ModelId::FOR_LABELS.contains(&model) => &[],
                Task::Acceptability => &[Tab::Grammar],
                _ => &[Tab::Entailment, Tab::Similarity],
            };
            worker(
                if model == ModelId::Roberta {
                    WorkerKind::Encoder
                } else {
                    WorkerKind::Further(model)
                },
                tabs,
            )
        });
        let first = catalogue::first();
        let larger = encoders[place(LARGER)];
        // After a reload, the first model's verdict does not stand in for that of the one which gave it.
        let was_loaded = store.peek(|state| state.bench.loaded.contains(&LARGER));
        let leader = Memo::new(move |_| {
            let is_up = larger.answer.read().is_some() || was_loaded && !larger.is_stopped();
            if is_multilingual.get() {
                ModelId::Multilingual
            } else if is_up && store.read(|state| state.screen.model != Some(first)) {
                LARGER
            } else {
                first
            }
        });
        let workers = Self {
            rules: worker(WorkerKind::Rules, &[Tab::Entailment]),
            analysis: worker(WorkerKind::Analysis, &[Tab::Entailment]),
            files: worker(WorkerKind::Files, &[]),
            similarity: worker(WorkerKind::Similarity, &[Tab::Similarity]),
            portuguese: worker(WorkerKind::Portuguese, &[Tab::Entailment]),
            networks: worker(WorkerKind::Grammar, &[Tab::Grammar]),
            encoders,
            pool: Pool::new(encoders[place(first)]),
            leader,
            marks: RwSignal::default(),
            reviewed_best: RwSignal::new(None),
        };
        workers.review_proofs();
        workers.follow_language(is_foreign);
        workers
    }

    pub fn encoder(self, model: ModelId) -> WorkerHandle {
        self.encoders[place(model)]
    }

    pub fn first_encoder(self) -> WorkerHandle {
        self.encoder(catalogue::first())
    }

    pub fn of(self, method: &Profile) -> WorkerHandle {
        match WorkerKind::of(method) {
            _ if [BEST, EQUIVALENCE].contains(&method.name) => self.encoder(self.leader.get()),
            WorkerKind::Rules => self.rules,
            WorkerKind::Analysis | WorkerKind::Files | WorkerKind::Documents => self.analysis,
            WorkerKind::Encoder | WorkerKind::Helper => self.first_encoder(),
            WorkerKind::Further(model) => self.encoder(model),
            WorkerKind::Similarity => self.similarity,
            WorkerKind::Portuguese => self.portuguese,
            WorkerKind::Grammar => self.networks,
        }
    }

    /// The latest verdict of the leading encoder.
    pub fn leading_guess(self) -> Option<(Verdict, Question)> {
        let leader = self.leader.get();
        self.encoder(leader).verdict(leader.method())
    }

    /// A method's latest verdict, with the question whose texts its spans point into.
    pub fn verdict(self, method: &Profile) -> Option<(Verdict, Question)> {
        if method.name != BEST {
            return self.of(method).verdict(method.name);
        }
        let (guess, question) = self.leading_guess()?;
        let proof = self.analysis.verdict("prover").filter(|(_, asked)| *asked == question);
        let reviewed = self.reviewed_best_of(&question);
        // A proof keeps its place while its steps are asked about, and then only against an unsure encoder.
        let excused = guess.label.clone().filter(|_| reviewed.is_none());
        let so_far =
            || best(proof.map(|(proof, _)| proof), excused, self.leader.get().method(), guess);
        Some((reviewed.flatten().unwrap_or_else(so_far), question))
    }

    /// Whether a method's verdict is on what the boxes hold now. `best` does not wait for a prover
    /// that has failed to load.
    pub fn is_current(self, method: &Profile) -> bool {
        let awaits_step =
            || self.to_review().is_some_and(|(_, it)| self.reviewed_best_of(&it).is_none());
        let awaits_proof =
            || !self.analysis.is_current() && !self.analysis.is_stopped() || awaits_step();
        self.of(method).is_current() && !(method.name == BEST && awaits_proof())
    }

    /// The verdicts on a pair that is not in the boxes: with those of the encoders that are ready.
    pub async fn judge(self, texts: [String; 2]) -> Result<Verdicts, Message> {
        let mut loaded = vec![self.leader.get_untracked(), catalogue::first()];
        loaded.dedup();
        loaded.retain(|&model| untrack(|| self.encoder(model).is_ready()));
        let transparent =
            Profile::all().iter().filter(|it| it.is_usual() && !it.needs(Resource::Model));
        let neural =
            loaded.first().map(|_| BEST).into_iter().chain(loaded.iter().map(|it| it.method()));
        let methods =
            Vec::from_iter(neural.chain(transparent.map(|it| it.name)).map(str::to_owned));
        let verdicts = self.classify(texts, methods.clone(), loaded, Guesses::new()).await?;
        Ok(methods.into_iter().zip(verdicts).collect())
    }

    /// Puts a request to the analysis again and again, each time with the encoders' answers to what it needs.
    pub async fn in_steps<T: DeserializeOwned>(
        self,
        mut guesses: Guesses,
        request: impl Fn(Guesses) -> Request,
    ) -> Result<T, Message> {
        loop {
            match self.analysis.request(request(guesses.clone())).await? {
                ClassifyStep::Done(result) => return Ok(result),
                ClassifyStep::Needs(queries) => {
                    for query in queries {
                        let guess = self.encoder(query.model).guess(query.texts.clone()).await?;
                        guesses.push((query, guess));
                    }
                }
            }
        }
    }

    async fn classify(
        self,
        [premise, hypothesis]: [String; 2],
        methods: Vec<String>,
        loaded: Vec<ModelId>,
        guesses: Guesses,
    ) -> Result<Vec<Verdict>, Message> {
        let request = ClassifyRequest {
            premise: Some(premise),
            hypothesis: Some(hypothesis),
            methods,
            ..Default::default()
        };
        let step = |guesses| Classifying {
            request: request.clone(),
            guesses,
            loaded: Some(loaded.clone()),
        };
        self.in_steps(guesses, |guesses| Request::Classify(step(guesses).into())).await
    }

    /// Until a worker has looked at a new pair, it is taken to be in the language of the last one.
    fn follow_language(self, is_foreign: RwSignal<bool>) {
        Effect::new(move || {
            let tells = |worker: WorkerHandle| {
                let answer = worker.answer.read();
                let answer = answer.as_ref().filter(|_| worker.is_current())?;
                // The page's `multilingual` has only the Latin script.
                let is_latin = |text: &String| text.contains(|it: char| it.is_ascii_alphabetic());
                Some(answer.foreign.is_some() && answer.question.texts().iter().all(is_latin))
            };
            let judges = [self.analysis, self.first_encoder()];
            if let Some(found) = judges.into_iter().find_map(tells) {
                is_foreign.set(found && catalogue::first_knows_only_english());
            }
        });
    }

    /// What can be made of the pair in the boxes by a small edit.
    pub async fn variants(self, texts: [String; 2], marks: Vec<Span>) -> Variants {
        if self.leader.get_untracked() == ModelId::Multilingual {
            return Variants::default();
        }
        self.analysis.request(Request::Edit((texts, marks))).await.unwrap_or_default()
    }

    fn review_proofs(self) {
        let to_review = Memo::new(move |_| Some((self.to_review()?, self.leader.get())));
        Effect::new(move || {
            let Some(((guess, question), model)) = to_review.get() else { return };
            let guesses = vec![(Query { model, texts: question.texts() }, Ok(guess))];
            spawn_local(async move {
                let verdicts =
                    self.classify(question.texts(), Vec::new(), vec![model], guesses).await;
                // A pair that takes several steps may end after the next one.
                let is_wanted = |((_, asked), leader)| asked == question && leader == model;
                if to_review.get_untracked().is_some_and(is_wanted) {
                    let verdict = verdicts.ok().and_then(|mut all| all.pop());
                    self.reviewed_best.set(Some((question, model, verdict)));
                }
            });
        });
    }

    /// The leading encoder's verdict on the pair in the boxes, once the prover has answered on that too.
    fn to_review(self) -> Option<(Verdict, Question)> {
        let (_, question) =
            self.analysis.verdict("prover").filter(|_| self.analysis.is_current())?;
        let (guess, asked) = self.leading_guess()?;
        (guess.label.is_some() && asked == question).then_some((guess, question))
    }

    /// It is there once the work on this question has ended, even in failure.
    fn reviewed_best_of(self, question: &Question) -> Option<Option<Verdict>> {
        let (asked, model, verdict) = self.reviewed_best.get()?;
        (asked == *question && model == self.leader.get()).then_some(verdict)
    }
}

fn place(model: ModelId) -> usize {
    ModelId::ALL.iter().position(|&other| other == model).unwrap_or(0)
}

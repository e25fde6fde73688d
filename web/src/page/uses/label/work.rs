//! Doing what the labelling asks of the workers and of the site.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::Message;
use sequitur::models::{ModelId, Readers};
use sequitur::uses::label::{Features, Logits, SentenceVectors};

use crate::page::browser::attachments;
use crate::page::browser::locale::{t, worded};
use crate::page::connection::driver::drive;
use crate::page::connection::workers::Workers;
use crate::page::store::Store;
use crate::page::uses::controls::JudgedExamples;
use crate::protocol::files::FileRequest;
use crate::protocol::labelling::LabelStep;
use crate::protocol::{EngineChoice, JobRequest};
use crate::state::Part;
use crate::state::label::running::{LabelAsk, LabelReply};
use crate::state::label::{Label, LabelEvent, TextFile};

type Vectors = Vec<Vec<f32>>;
/// A model, and the texts that it is to give the vectors of.
type VectorsAsk = (Option<ModelId>, Vec<String>);

#[derive(Clone, Copy)]
struct Work {
    store: Store,
    workers: Workers,
    engine: RwSignal<EngineChoice>,
    /// The vectors of the choices, which are the same for every row.
    wordings: StoredValue<Vec<(VectorsAsk, Vectors)>>,
}

pub fn run(store: Store, workers: Workers, engine: RwSignal<EngineChoice>) {
    let wanted = store.watch(|state| state.label.wanted());
    Effect::new(move || {
        let Some((ticket, LabelAsk::Example(index))) = wanted.get() else { return };
        spawn_local(async move {
            let read =
                JudgedExamples::fetch().await.and_then(|all| all.labels.into_iter().nth(index));
            store.send(LabelEvent::Reply(ticket, Ok(LabelReply::Example(read))));
        });
    });
    let work = Work { store, workers, engine, wordings: StoredValue::default() };
    drive(
        Memo::new(move |_| wanted.get().filter(|(_, ask)| !matches!(ask, LabelAsk::Example(_)))),
        move |ask| match &ask.models()[..] {
            [] => vec![workers.files.started()],
            models => models.iter().map(|&model| workers.encoder(model)).collect(),
        },
        async move |ticket, ask| {
            store.send(LabelEvent::Reply(ticket, work.reply(ask, ticket.row).await))
        },
    );
}

impl Work {
    async fn reply(self, ask: LabelAsk, row: usize) -> Result<LabelReply, Message> {
        let Self { store, workers, engine, .. } = self;
        let engine = engine.get_untracked();
        Ok(match (ask, store.peek(|state| state.label.file().cloned())) {
            (LabelAsk::Read, Some(TextFile { attachment, place })) => {
                let file = attachments::get(Label::NAME, &attachment).ok_or(t("file-not-kept"));
                let read = async {
                    workers.files.job(FileRequest::ReadTexts(place).into(), engine, &[file?]).await
                };
                LabelReply::Read(
                    read.await
                        .map_err(|cause| format!("{}: {}", attachment.name, worded(&cause)))?,
                )
            }
            (LabelAsk::Row(readers), _) => LabelReply::Row(self.read(row, readers).await?),
            (LabelAsk::Vectors(model), _) => {
                LabelReply::Vectors(self.vectors((Some(model), self.parts(row))).await?)
            }
            _ => {
                let plan = |label: &Label| {
                    FileRequest::Label(
                        label.request(),
                        LabelStep::Plan(label.opened_bytes().map(Vec::from)),
                    )
                };
                LabelReply::Plan(
                    workers.files.job(store.peek(|it| plan(&it.label)).into(), engine, &[]).await?,
                )
            }
        })
    }

    /// The state may have moved on meanwhile. It then drops the reply, whatever that is.
    async fn read(self, row: usize, readers: Readers) -> Result<Features, Message> {
        let wordings = self.store.peek(|state| Some(state.label.labeller()?.wordings()));
        let wordings =
            &self.wording_vectors((readers.vectors, wordings.unwrap_or_default())).await?;
        let parts = &self.vectors((readers.vectors, self.parts(row))).await?;
        let begun = self.store.peek(|state| {
            let text = state.label.text(row)?;
            Some(state.label.labeller()?.begin(text, readers, SentenceVectors { wordings, parts }))
        });
        let (mut features, trials) = begun.ok_or(t("not-labelled-yet"))?;
        let pairs = JobRequest::Logits(trials.iter().map(|trial| trial.texts.clone()).collect());
        let worker = self.workers.encoder(readers.entailment);
        let logits: Vec<Option<Logits>> =
            worker.job(pairs, self.engine.get_untracked(), &[]).await?;
        trials.iter().zip(logits).for_each(|(trial, logits)| features.add(trial.choice, logits));
        Ok(features)
    }

    fn parts(self, row: usize) -> Vec<String> {
        let parts = |label: &Label| {
            Some(Vec::from_iter(
                label.labeller()?.parts(label.text(row)?).into_iter().map(str::to_owned),
            ))
        };
        self.store.peek(|state| parts(&state.label)).unwrap_or_default()
    }

    async fn vectors(self, (model, texts): VectorsAsk) -> Result<Vectors, Message> {
        let Some(model) = model else { return Ok(Vec::new()) };
        self.workers.encoder(model).job(JobRequest::Vectors(texts), EngineChoice::Cpu, &[]).await
    }

    async fn wording_vectors(self, ask: VectorsAsk) -> Result<Vectors, Message> {
        self.wordings.write_value().retain(|((_, wordings), _)| *wordings == ask.1);
        let known = self.wordings.read_value().iter().find(|(own, _)| *own == ask).cloned();
        if let Some((_, vectors)) = known {
            return Ok(vectors);
        }
        let vectors = self.vectors(ask.clone()).await?;
        self.wordings.write_value().push((ask, vectors.clone()));
        Ok(vectors)
    }
}

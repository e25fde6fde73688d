//! The Check task: sources and an answer, pasted or dropped.

mod result;

use std::mem::take;
use std::sync::LazyLock;

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::uses::check::{CheckedSentence, Source};
use serde::Deserialize;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DragEvent, File};

use super::job::{Controls, Job, Run};
use crate::page::browser::locale::{say, t};
use crate::page::input::form::{Boxes, Examples, dropped_files, take_files};
use crate::protocol::uses::UseRequest;
use result::{Checked, CheckedView};

#[derive(Deserialize)]
struct Example {
    title: String,
    source: String,
    answer: String,
}

static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../../static/examples-check.json"))
        .expect("the examples are valid")
});

#[derive(Clone, Copy)]
struct Inputs {
    pasted: RwSignal<String>,
    files: RwSignal<Vec<Source>>,
    answer: RwSignal<String>,
}

impl Inputs {
    fn sources(self) -> Vec<Source> {
        let pasted = Some(self.pasted.get_untracked()).filter(|text| !text.trim().is_empty());
        let pasted = pasted.map(|text| Source::new(t("pasted-source"), text));
        pasted.into_iter().chain(self.files.get_untracked()).collect()
    }

    /// The index of the example that it holds, if it holds nothing else.
    fn example(self) -> Option<usize> {
        let typed = [self.pasted, self.answer].map(|text| text.get_untracked());
        let is_it = |example: &Example| typed == [&*example.source, &example.answer];
        EXAMPLES.iter().position(is_it).filter(|_| self.files.read_untracked().is_empty())
    }

    /// A file takes the place of an example's source. Beside another text of its name, it gets a number.
    fn add(self, Source { name, text }: Source) {
        if EXAMPLES.iter().any(|example| example.source == *self.pasted.read_untracked()) {
            self.pasted.set(String::new());
        }
        let others = self.sources();
        let is_free =
            |name: &String| others.iter().all(|other| other.name != *name || other.text == text);
        let mut names =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
        let name = names.find(is_free).unwrap_or_default();
        self.files.write().retain(|other| other.name != name);
        self.files.write().push(Source { name, text });
    }
}

async fn read(file: &File) -> Result<Source, String> {
    if file.size() > (Source::MAX_CHARS * char::MAX.len_utf8()) as f64 {
        return Err(say!("file-too-long", name = file.name()));
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    let text = text.filter(|text| {
        !["%PDF", "{\\rtf"].iter().any(|start| text.starts_with(start))
            && !text.contains(['\0', char::REPLACEMENT_CHARACTER])
    });
    text.map(|text| Source::new(file.name(), text))
        .ok_or_else(|| say!("file-not-text", name = file.name()))
}

#[component]
pub fn CheckView(job: Job, boxes: Boxes) -> impl IntoView {
    let [pasted, answer] = boxes;
    let inputs = Inputs { pasted, files: RwSignal::default(), answer };
    let checked = Checked::default();
    job.on_start(async move |run: Run| {
        let sources = inputs.sources();
        let answer = inputs.answer.get_untracked();
        checked.clear();
        if sources.is_empty() || answer.trim().is_empty() {
            return Err(t("check-needs-both").to_owned());
        }
        let request = UseRequest::Check { answer, sources: sources.clone() };
        let sentences: Vec<CheckedSentence> = run.ask(0, request).await?;
        let count = sentences.len();
        checked.begin(sources, sentences, run.models());
        for index in 0..count {
            run.advance(index, count);
            checked.add(run.ask(0, UseRequest::Sentence(index)).await?);
        }
        run.advance(count, count);
        Ok(())
    });
    let typed = move || boxes.map(|text| text.get());
    let started_on = StoredValue::new(untrack(typed));
    let cases = move || {
        started_on.set_value(untrack(typed));
        vec![(answer.get_untracked(), inputs.sources().into_iter().map(|it| it.text).collect())]
    };
    let start = move || job.start(cases());
    let show_example = move |example: usize| {
        checked.clear();
        job.start_example(cases(), move |mut judged, model| {
            let mut sentences = judged.checks.get_mut(example).map(take).unwrap_or_default();
            let quotes = sentences.iter_mut().flat_map(|it| {
                let differing = it.differences.iter_mut().map(|difference| &mut difference.against);
                it.evidence.iter_mut().chain(&mut it.conflict).chain(differing)
            });
            quotes.for_each(|quote| t("pasted-source").clone_into(&mut quote.source));
            checked.begin(inputs.sources(), sentences.clone(), model.to_owned());
            sentences.into_iter().for_each(|sentence| checked.add(sentence));
        });
    };
    // Verdicts on other texts than those in the boxes would mislead.
    let forget = move || {
        job.reset();
        checked.clear();
    };
    let examples =
        EXAMPLES.iter().map(|it| (it.title.clone(), [it.source.clone(), it.answer.clone()]));
    let examples = Signal::stored(Vec::from_iter(examples));
    // The visitor's files, while an example is shown.
    let aside = StoredValue::new(Vec::new());
    let on_fill = Callback::new(move |is_own: bool| {
        let files = take(&mut *inputs.files.write());
        match is_own {
            true => inputs.files.set(take(&mut aside.write_value())),
            false if files.is_empty() => {}
            false => aside.set_value(files),
        }
        inputs.example().map_or_else(forget, show_example);
    });
    if untrack(typed).concat().is_empty() {
        pasted.set(EXAMPLES[0].source.clone());
        answer.set(EXAMPLES[0].answer.clone());
    }
    inputs.example().into_iter().for_each(show_example);
    Effect::new(move || {
        if typed() != *started_on.read_value() {
            forget();
        }
    });
    let open = move |files: Vec<File>, is_answer: bool| {
        spawn_local(async move {
            for file in files {
                match read(&file).await {
                    Ok(source) if is_answer => inputs.answer.set(source.text),
                    Ok(source) => inputs.add(source),
                    Err(problem) => return job.problem.set(Some(problem)),
                }
                forget();
            }
        });
    };
    let text_box =
        move |id: &'static str, [name, hint]: [&'static str; 2], text: RwSignal<String>| {
            let is_answer = text == inputs.answer;
            view! {
                <label for=id>{name} <span class="hint">{hint}</span></label>
                <textarea
                    id=id
                    rows=7
                    spellcheck="false"
                    bind:value=text
                    on:drop=move |event: DragEvent| open(dropped_files(&event), is_answer)
                ></textarea>
            }
        };
    let file = move |Source { name, .. }: &Source| {
        let own = name.clone();
        let remove = move |_| {
            inputs.files.write().retain(|source| source.name != own);
            forget();
        };
        view! { <button type="button" aria-label=say!("remove-file", name = name) on:click=remove>{name.clone()} " ×"</button> }
    };
    view! {
        <div class="columns form">
            <div>
                {text_box("sources", [t("sources"), t("sources-hint")], inputs.pasted)}
                <div class="row small">
                    <input id="source-files" type="file" multiple aria-label=t("source-files") on:change:target=move |event| open(take_files(&event.target()), false) />
                    {move || inputs.files.read().iter().map(file).collect_view()}
                </div>
            </div>
            <div>
                {text_box("answer", [t("answer"), t("answer-hint")], inputs.answer)}
                <Examples boxes examples on_fill />
            </div>
        </div>
        <Controls job title=t("check-it") start />
        <CheckedView checked job />
    }
}

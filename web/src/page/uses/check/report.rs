//! The report, in the language of the page.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::Message;
use sequitur::uses::check::{Answer, Report, ReportWords, SummaryWords, Support};

use crate::page::browser::download::download;
use crate::page::browser::locale::{is_portuguese, model_title, t};
use crate::page::connection::workers::Workers;
use crate::page::store::Store;
use crate::protocol::EngineChoice;
use crate::protocol::files::FileRequest;
use crate::state::check::{ANSWER, Check, CheckEvent};

pub fn word(label: Support) -> &'static str {
    [t("supported"), t("contradicted"), t("unsupported")][label as usize]
}

/// The pasted source has no name of its own.
pub fn source_name(name: &str) -> &str {
    if name.is_empty() { t("pasted-source") } else { name }
}

pub fn report_words() -> ReportWords {
    ReportWords {
        language: if is_portuguese() { "pt" } else { "en" }.to_owned(),
        title: t("check-report").to_owned(),
        labels: Support::ALL.map(|label| word(label).to_owned()),
        unjudged: t("unjudged").to_owned(),
        closest: t("closest-passage").to_owned(),
        nothing_close: t("nothing-close").to_owned(),
        conflict: t("sources-conflict").to_owned(),
        miscited: t("miscited").to_owned(),
        page: t("quote-page").to_owned(),
        caveat: t("check-caveat").to_owned(),
        summary: SummaryWords {
            answers: t("report-answers").to_owned(),
            sound: t("report-sound").to_owned(),
            faithfulness: t("report-faithfulness").to_owned(),
            interval: t("report-interval").to_owned(),
            failed: t("report-failed").to_owned(),
            chart: t("report-chart").to_owned(),
            worst: t("report-worst").to_owned(),
            others: t("report-others").to_owned(),
            model: t("report-model").to_owned(),
            date: t("report-date").to_owned(),
            sources: t("sources").to_owned(),
            own_sources: t("report-own-sources").to_owned(),
            // The page compares no logs.
            ..ReportWords::default().summary
        },
    }
}

/// That on the answers of a `check` so far.
fn report_of(check: &Check) -> Report {
    let (mut answers, models) = match &check.log {
        Some(log) => (log.checked.clone(), log.models.clone()),
        None => {
            let text = check.draft.texts[ANSWER].clone();
            let answer = Answer {
                id: t("answer").to_owned(),
                question: check.question(),
                text,
                ..Answer::default()
            };
            (vec![answer.checked(Ok(check.sentences()))], check.model().into_iter().collect())
        }
    };
    for sentence in answers.iter_mut().flat_map(|answer| &mut answer.sentences) {
        let differing = sentence.differences.iter_mut().map(|difference| &mut difference.against);
        for quote in sentence.evidence.iter_mut().chain(&mut sentence.conflict).chain(differing) {
            quote.source = source_name(&quote.source).to_owned();
        }
    }
    let sources = if check.log.as_ref().is_none_or(|log| log.uses_sources) {
        check.sources()
    } else {
        Default::default()
    };
    let today = js_sys::Date::new_0();
    Report {
        answers,
        comparison: None,
        models: models.into_iter().map(|model| model_title(model).to_owned()).collect(),
        date: Some(format!(
            "{}-{:02}-{:02}",
            today.get_full_year(),
            today.get_month() + 1,
            today.get_date()
        )),
        sources: sources.names().iter().map(|name| source_name(name).to_owned()).collect(),
        unread: sources.unread.into_iter().map(|it| it.error).collect(),
    }
}

/// Its HTML: a whole file, or else its findings alone.
pub async fn written(store: Store, workers: Workers, is_whole: bool) -> Result<String, Message> {
    let report = store.peek(|state| report_of(&state.check));
    workers.files.ready().await?;
    let request = FileRequest::Report { report, words: report_words().into(), is_whole };
    workers.files.job(request.into(), EngineChoice::default(), &[]).await
}

/// There is none until every answer is checked.
#[component]
pub fn ReportButton(id: &'static str, store: Store, workers: Workers) -> impl IntoView {
    let save = move |_| {
        spawn_local(async move {
            match written(store, workers, true).await {
                Ok(html) => download("check.html", &html),
                Err(cause) => store.send(CheckEvent::Refuse(cause)),
            }
        });
    };
    let is_unfinished = store.watch(|state| !state.check.is_complete());
    view! { <button type="button" id=id class="small" disabled=is_unfinished on:click=save>{t("download-report")}</button> }
}

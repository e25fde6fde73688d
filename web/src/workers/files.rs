//! The worker that reads files, plans checking and labelling, and writes reports.

use futures::StreamExt;
use sequitur::models::Catalogue;
use sequitur::service::BadRequest;
use sequitur::{Idf, Message};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use web_sys::File;

use super::fetch::contents;
use super::{listen, reply, run, site};
use crate::protocol::files::{FileRequest, LogFile, PlainText};
use crate::protocol::texts::Texts;
use crate::protocol::{JobRequest, Post, Status};

pub fn start() {
    run(async {
        let (catalogue, idf) = site::load().await?;
        let mut posts = listen::<Post<IgnoredAny>>(Status::Ready);
        while let Some((Post::Job((request, _)), files)) = posts.next().await {
            reply(answer(request, &files, &catalogue, &idf).await);
        }
        Ok(())
    });
}

async fn answer(
    request: JobRequest,
    files: &[File],
    catalogue: &Catalogue,
    idf: &Idf,
) -> Result<Value, Message> {
    let JobRequest::File(request) = request else {
        return Err("That is for an encoder's worker.".into());
    };
    let file = || files.first().ok_or("No file came.");
    Ok(match serde_json::from_value(request).map_err(BadRequest::malformed)? {
        FileRequest::ReadTexts(place) => {
            json!(Texts::read(&file()?.name(), &contents(file()?).await?, &place))
        }
        FileRequest::ReadPlain { encoding } => {
            json!(PlainText::read(&contents(file()?).await?, &encoding)?)
        }
        FileRequest::ReadLog { encoding } => {
            json!(LogFile::read(&contents(file()?).await?, &encoding)?)
        }
        FileRequest::PlanCheck(input) => {
            let plan = input.plan(catalogue, idf)?;
            input.sources.require_words()?;
            json!(plan)
        }
        FileRequest::PlanLogged(input) => json!(input.plan(catalogue, idf).map_err(Message::from)),
        FileRequest::Label(request, step) => step.take(&request, catalogue, idf)?,
        FileRequest::WriteWorkbook(..) => {
            return Err("That is for the worker for documents.".into());
        }
        FileRequest::Report { report, words, is_whole: true } => report.html(&words).into(),
        FileRequest::Report { report, words, .. } => report.findings(&words).into(),
    })
}

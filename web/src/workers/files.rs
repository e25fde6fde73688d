//! The worker that reads a file of texts, and plans checking and labelling.

use futures::StreamExt;
use sequitur::models::Catalogue;
use sequitur::{Idf, Message};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use web_sys::File;

use super::fetch::contents;
use super::{listen, reply, run, site};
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
    Ok(match request {
        JobRequest::ReadTexts(column) => {
            let file = files.first().ok_or("No file came.")?;
            json!(Texts::read(&file.name(), &contents(file).await?, &column)?)
        }
        JobRequest::PlanCheck(request) => json!(request.plan(catalogue, idf)?),
        JobRequest::PlanLabel(request) => {
            let models = request.plan(catalogue, idf)?.into_iter();
            json!(Vec::from_iter(models.map(|model| model.map_err(Message::from))))
        }
        _ => return Err("That is for an encoder's worker.".into()),
    })
}

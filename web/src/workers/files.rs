//! The worker that reads a file of texts, and says which encoder a text needs.

use futures::StreamExt;
use sequitur::Workbench;
use serde_json::{Value, json};
use web_sys::File;

use super::fetch::contents;
use super::{Failure, listen, reply, run, site};
use crate::protocol::site::Site;
use crate::protocol::uses::Texts;
use crate::protocol::{Message, Request, Status};

pub fn start() {
    run(async {
        let mut messages = listen::<Message>(Status::Ready);
        let mut routing = None;
        while let Some((Message::Request(request), files)) = messages.next().await {
            reply(match request {
                Request::ReadTexts(column) => read(&files, &column).await,
                Request::Route { text, sources } => route(&mut routing, &text, &sources).await,
                _ => Err("That is for the analyser's worker.".into()),
            });
        }
        Ok(())
    });
}

async fn read(files: &[File], column: &str) -> Result<Value, Failure> {
    let file = files.first().ok_or("No file came.")?;
    Ok(json!(Texts::read(&file.name(), &contents(file).await?, column)?))
}

/// What that takes is downloaded at the first request.
async fn route(
    kept: &mut Option<(Site, Workbench)>,
    text: &str,
    sources: &[String],
) -> Result<Value, Failure> {
    let (site, workbench) = match kept {
        Some(kept) => kept,
        None => kept.insert(site::load().await.map(|(site, idf)| (site, Workbench::new(idf)))?),
    };
    site::route(site, workbench, text, sources)
}

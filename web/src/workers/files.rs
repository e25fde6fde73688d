//! The worker that reads a file of texts.

use futures::StreamExt;
use serde_json::{Value, json};
use web_sys::File;

use super::fetch::contents;
use super::{Failure, listen, reply, run};
use crate::protocol::uses::Texts;
use crate::protocol::{Message, Request, Status};

pub fn start() {
    run(async {
        let mut messages = listen::<Message>(Status::Ready);
        while let Some((Message::Request(Request::ReadTexts(column)), files)) =
            messages.next().await
        {
            reply(read(&files, &column).await);
        }
        Ok(())
    });
}

async fn read(files: &[File], column: &str) -> Result<Value, Failure> {
    let file = files.first().ok_or("No file came.")?;
    Ok(json!(Texts::read(&file.name(), &contents(file).await?, column)?))
}

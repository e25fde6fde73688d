//! The worker that reads PDF and the files of office programs, and writes workbooks. Only the first such file downloads it.

use futures::StreamExt;
use sequitur::Message;
use sequitur::corpus::spreadsheet::{Cell, LabelLayout};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::fetch::contents;
use super::{listen, reply, run};
use crate::protocol::{Post, Status};

/// What turns a file into text. No other worker links the readers.
pub type Import = fn(&[u8]) -> Result<Value, Message>;
/// What turns rows into a workbook.
pub type Export = fn(&[Vec<Cell>], LabelLayout) -> Result<Vec<u8>, Message>;

/// A [`FileRequest`](crate::protocol::files::FileRequest) in its [`JobRequest`](crate::protocol::JobRequest), as far as this worker reads it.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Job {
    file: Option<Request>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Request {
    write_workbook: Option<(Vec<Vec<Cell>>, LabelLayout)>,
}

/// Whatever else it is asked, it replies with what `import` makes of the file that comes with that.
pub fn start(import: Import, export: Export) {
    run(async move {
        let mut posts = listen::<Post<IgnoredAny, (Job, IgnoredAny)>>(Status::Ready);
        while let Some((Post::Job((job, _)), files)) = posts.next().await {
            let read = async { import(&contents(files.first().ok_or("No file came.")?).await?) };
            reply(match job.file.and_then(|request| request.write_workbook) {
                Some((rows, layout)) => export(&rows, layout).map(Value::from),
                None => read.await,
            });
        }
        Ok(())
    });
}

//! The worker that reads PDF and the files of office programs. Only the first such file downloads it.

use futures::StreamExt;
use sequitur::Message;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::fetch::contents;
use super::{listen, reply, run};
use crate::protocol::Status;

/// Whatever it is asked, it replies with what `import` makes of the file that comes with that. No other worker links the readers.
pub fn start(import: fn(&[u8]) -> Result<Value, Message>) {
    run(async move {
        let mut posts = listen::<IgnoredAny>(Status::Ready);
        while let Some((_, files)) = posts.next().await {
            reply(async { import(&contents(files.first().ok_or("No file came.")?).await?) }.await);
        }
        Ok(())
    });
}

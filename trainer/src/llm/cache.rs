//! Replies kept on disk, so that a rerun costs nothing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sequitur::unstable::{Format, sha256};
use serde::{Deserialize, Serialize};

use crate::folder::store_in_cache;

const REPLY: Format = Format { name: "sequitur-reply", version: 1, file: "reply.json" };

/// A file for each request, named by its hash. None holds the request, nor the key.
pub struct Cache(PathBuf);

#[derive(Serialize, Deserialize)]
struct Stored {
    reply: String,
}

impl Cache {
    pub fn new(cache: &Path) -> Self {
        Self(cache.join("llm"))
    }

    /// A file that does not open counts as absent.
    pub fn get_or_ask(
        &self,
        url: &str,
        body: &str,
        ask: impl FnOnce() -> Result<String>,
    ) -> Result<String> {
        let path = self.0.join(format!("{}.json", sha256(format!("{url}\n{body}").as_bytes())));
        if let Some(Stored { reply }) =
            fs::read(&path).ok().and_then(|bytes| REPLY.read(&bytes).ok())
        {
            return Ok(reply);
        }
        let stored = Stored { reply: ask()? };
        store_in_cache(&path, &REPLY.write(&stored))?;
        Ok(stored.reply)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_of_version_1_is_found() {
        let cache = Cache(
            concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/formats/replies-1").into(),
        );
        let reply = cache
            .get_or_ask("http://localhost/v1/chat/completions", "{}", || anyhow::bail!("absent"));
        assert_eq!(reply.unwrap(), "neutral");
    }
}

//! Replies kept on disk, so that a rerun costs nothing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sequitur::storage::{Format, sha256};
use serde::{Deserialize, Serialize};
use store::files::store_in_cache;

const REPLY: Format = Format::new("sequitur-reply", 1, "reply.json");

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
    pub fn get(&self, url: &str, body: &str) -> Option<String> {
        let stored: Stored = REPLY.read(&fs::read(self.path(url, body)).ok()?).ok()?;
        Some(stored.reply)
    }

    pub fn put(&self, url: &str, body: &str, reply: &str) -> Result<()> {
        store_in_cache(&self.path(url, body), &REPLY.write(&Stored { reply: reply.to_owned() }))
    }

    fn path(&self, url: &str, body: &str) -> PathBuf {
        self.0.join(format!("{}.json", sha256(format!("{url}\n{body}").as_bytes())))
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
        let reply = cache.get("http://localhost/v1/chat/completions", "{}");
        assert_eq!(reply.unwrap(), "neutral");
    }
}

//! The one text that `analyze` and `ask` take.

use std::io::{self, Read};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::cli::arguments::reading::TextLimit;

#[derive(Args)]
pub struct TextArgument {
    /// English text, or - for standard input
    text: String,

    #[command(flatten)]
    limit: TextLimit,
}

impl TextArgument {
    pub fn read(self) -> Result<String> {
        let limit = self.limit.max_chars;
        let mut bytes = Vec::new();
        let too_long = || {
            format!(
                "The text is over the limit of {limit} characters. Shorten it, or raise --max-chars."
            )
        };
        let text = if self.text == "-" {
            let most_bytes = limit.saturating_mul(char::MAX.len_utf8());
            io::stdin().take((most_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
            ensure!(bytes.len() <= most_bytes, too_long());
            String::from_utf8(bytes).context("Standard input is not UTF-8")?
        } else {
            self.text
        };
        ensure!(text.chars().count() <= limit, too_long());
        ensure!(!text.trim().is_empty(), "The text is empty. Give it a sentence.");
        Ok(text)
    }
}

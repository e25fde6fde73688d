//! A LanguageTool server as a judge: a sentence is ungrammatical if any of its rules matches.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use store::http::agent_for;
use store::terminal::progress::Progress;

pub fn calls<'a>(
    address: &str,
    sentences: impl ExactSizeIterator<Item = &'a str>,
) -> Result<Vec<bool>> {
    let agent = agent_for(address, "--languagetool", Duration::from_secs(120))?;
    ensure!(!address.contains('?'), "--languagetool must have no query, since it is shown.");
    let base = address.trim_end_matches('/').trim_end_matches("/check").trim_end_matches("/v2");
    let url = format!("{base}/v2/check");
    let progress = Progress::counting("Asking LanguageTool", Some(sentences.len()));
    let call = |text| {
        let response = agent.post(&url).send_form([("language", "pt-BR"), ("text", text)]);
        let mut response = response.with_context(|| format!("{url} gave no answer"))?;
        let reply: Value =
            serde_json::from_str(&response.body_mut().read_to_string()?).unwrap_or_default();
        let matches = reply["matches"].as_array().with_context(|| {
            format!(
                "{url} answered {}, and not as LanguageTool does. Check --languagetool.",
                response.status()
            )
        })?;
        progress.advance(1);
        Ok(!matches.is_empty())
    };
    sentences.map(call).collect()
}

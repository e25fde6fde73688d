//! The options of the `llm` method.

use std::env;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sequitur::Task;
use sequitur::methods::{LanguageModel, Prompter};
use store::resources::Resources;

use crate::data::labelled::Labelled;
use crate::llm::KEY_VARIABLE;
use crate::llm::cache::Cache;
use crate::llm::client::Client;
use crate::llm::endpoint::Endpoint;
use crate::llm::gate::Gate;

#[derive(clap::Args)]
#[command(next_help_heading = "The llm method (a key, if one is needed, goes in SEQUITUR_LLM_KEY)")]
pub struct LlmArguments {
    /// The address of an OpenAI-compatible API, such as http://localhost:8080/v1. The pairs are sent there
    #[arg(long, value_name = "URL")]
    pub llm_url: Option<String>,

    /// The model's name there
    #[arg(long, value_name = "NAME")]
    pub llm_model: Option<String>,

    /// A file of labelled pairs to take the examples, and the labels or the scale, from [default: six built in]
    #[arg(long, value_name = "FILE")]
    llm_examples: Option<String>,

    /// How many examples it is shown
    #[arg(long, value_name = "COUNT", default_value_t = 6)]
    llm_shots: u8,

    /// The most tokens in a reply [default: 32, or 8192 for a model that thinks first]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..))]
    llm_max_tokens: Option<u32>,

    /// How long one request may take
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    llm_timeout: u32,

    /// How often a request that failed for a passing reason is sent again
    #[arg(long, value_name = "COUNT", default_value_t = 4)]
    llm_retries: u8,

    /// The most requests at a time
    #[arg(long, value_name = "COUNT", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=64))]
    llm_concurrency: u8,
}

impl LlmArguments {
    /// Checks that the flags are wanted, and makes a thread for each request. It must come before any
    /// parallel work.
    pub fn prepare(&self, is_used: bool) -> Result<()> {
        ensure!(
            is_used
                || [&self.llm_url, &self.llm_model, &self.llm_examples]
                    .iter()
                    .all(|flag| flag.is_none()),
            "The --llm options are for -m llm. Add that, or leave them out."
        );
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        if is_used && usize::from(self.llm_concurrency) > cores {
            rayon::ThreadPoolBuilder::new()
                .num_threads(self.llm_concurrency.into())
                .build_global()?;
        }
        Ok(())
    }

    pub fn open(&self, task: Task, resources: &Resources) -> Result<LanguageModel> {
        let (Some(url), Some(model)) = (&self.llm_url, self.llm_model.clone()) else {
            bail!(
                "llm has no default host. Name one with --llm-url, and its model with --llm-model."
            );
        };
        let key = env::var(KEY_VARIABLE)
            .ok()
            .map(|key| key.trim().to_owned())
            .filter(|key| !key.is_empty());
        let timeout = Duration::from_secs(self.llm_timeout.into());
        let client = Client {
            endpoint: Endpoint::new(url, key, timeout, self.llm_retries)?,
            cache: Cache::new(resources.cache()),
            gate: Gate::new(self.llm_concurrency.into()),
            model,
            max_tokens: self.llm_max_tokens,
            is_offline: resources.offline,
            learnt: Default::default(),
        };
        let prompter = self.prompter(task, resources)?;
        Ok(LanguageModel::new(prompter, move |messages, is_answer| {
            client.reply(messages, is_answer)
        }))
    }

    fn prompter(&self, task: Task, resources: &Resources) -> Result<Prompter> {
        let examples =
            self.llm_examples.as_ref().map(|name| Labelled::open_for(name, task, resources));
        let examples = examples.transpose()?.map(|file| file.pairs);
        Prompter::new(task, examples, self.llm_shots.into()).context("--llm-examples")
    }
}

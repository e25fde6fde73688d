//! The one encoder that `check` or `label` gives a text to.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use anyhow::{Result, ensure};
use sequitur::{Method, Model, Resource, Task, Workbench};

use super::selection::method_parser;
use crate::store::models::{Models, roberta, shipped_model};
use crate::store::resources::Resources;
use crate::store::shipped;

#[derive(clap::Args)]
pub struct EncoderArguments {
    /// The encoder to use. best is deberta for English, and multilingual for any other language
    #[arg(short, long, value_name = "METHOD", default_value = "best", value_parser = method_parser(has_encoder), hide_possible_values = true)]
    method: &'static Method,

    /// A bundle, a run, a Hugging Face folder, a hub name or shipped:roberta, in place of what ships
    #[arg(long, value_name = "MODEL")]
    model: Option<String>,
}

fn has_encoder(method: &Method) -> bool {
    method.tasks() == [Task::Entailment]
        && (method.needs(Resource::Model) || method.needs(Resource::Encoder))
}

/// The encoder that a `method` gives a text and any `sources` of it to, if it uses one.
pub fn encoder_for(
    method: &Method,
    workbench: &Workbench,
    text: &str,
    sources: &[&str],
) -> Option<&'static str> {
    let own = shipped::encoder(method.name()).map(|own| own.name);
    own.or_else(|| method.needs(Resource::Model).then(|| workbench.encoder_for(text, sources)))
}

/// Each is opened, and if need be downloaded, when a text first goes to it.
pub struct Encoders {
    method: &'static Method,
    /// It has no encoder, and only says which suits a text.
    chooser: Workbench,
    open: BTreeMap<&'static str, Model>,
}

impl EncoderArguments {
    pub fn open(&self, resources: &Resources) -> Result<Encoders> {
        Encoders::new(self.method, self.model.as_slice(), resources)
    }
}

impl Encoders {
    pub fn new(method: &'static Method, models: &[String], resources: &Resources) -> Result<Self> {
        let name = method.name();
        ensure!(
            has_encoder(method),
            "This takes an encoder, and {name} is none. Use best, roberta, deberta or multilingual."
        );
        let mut models = Models::open(models)?;
        if let Some((model, user)) = models.unused(&[method]) {
            anyhow::bail!(
                "{name} does not use {model}, which runs as {user}. Leave -m or that --model out."
            );
        }
        let mut open = BTreeMap::new();
        let mut chooser = Workbench::new(shipped::idf()?);
        if let Some(chosen) = &models.chosen {
            chooser = chooser.with_chosen_model(chosen);
            open.insert(roberta().name(), models.take_model(resources)?);
        }
        Ok(Self { method, chooser, open })
    }

    fn name(&self, text: &str, sources: &[&str]) -> &'static str {
        encoder_for(self.method, &self.chooser, text, sources).expect("the method has one")
    }

    /// Opens the one for a text and any `sources` of it.
    pub fn prepare(&mut self, text: &str, sources: &[&str], resources: &Resources) -> Result<()> {
        let name = self.name(text, sources);
        if let Entry::Vacant(entry) = self.open.entry(name) {
            entry.insert(shipped_model(name, resources)?);
        }
        Ok(())
    }

    /// The one that was [prepared](Self::prepare) for them.
    pub fn model(&self, text: &str, sources: &[&str]) -> &Model {
        &self.open[self.name(text, sources)]
    }
}

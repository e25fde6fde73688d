//! What is behind the methods: the user's own models, and word vectors.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sequitur::Method;
use sequitur::service::reading_method;
use store::host::{Service, reading_service};
use store::models::{Named, RelationOptions};
use store::resources::Resources;

#[derive(clap::Args)]
pub struct ModelArguments {
    /// A bundle, a run, a Hugging Face folder, a hub name or shipped:roberta, in place of what ships for its method
    #[arg(long = "model", value_name = "MODEL")]
    pub names: Vec<String>,
}

impl ModelArguments {
    /// All the names or, where several are for one method, a list for each of those with all the others.
    pub fn model_sets(&self) -> Result<Vec<Vec<String>>> {
        if self.names.len() < 2 {
            return Ok(vec![self.names.clone()]);
        }
        let mut by_method = BTreeMap::<_, Vec<_>>::new();
        for name in &self.names {
            by_method.entry(Named::open(name)?.own_method().name()).or_default().push(name.clone());
        }
        let (rivals, others): (Vec<_>, Vec<_>) =
            by_method.into_values().partition(|it| it.len() > 1);
        let Some(first) = rivals.first() else { return Ok(vec![self.names.clone()]) };
        ensure!(rivals.len() == 1, "Compare the models of one method at a time.");
        ensure!(BTreeSet::from_iter(first).len() == first.len(), "A --model is given twice.");
        Ok(first.iter().map(|rival| [vec![rival.clone()], others.concat()].concat()).collect())
    }
}

#[derive(clap::Args)]
pub struct EncoderArguments {
    /// The encoder to use. best takes the most accurate for the job and for the text's language
    #[arg(short, long, value_name = "METHOD", default_value = "best", value_parser = method_parser(|it| reading_method(Some(it.name())).is_ok()), hide_possible_values = true)]
    method: &'static Method,

    /// A bundle, a run, a Hugging Face folder, a hub name or shipped:roberta, in place of what ships. For label, also a saved labeller
    #[arg(long, value_name = "MODEL")]
    pub model: Option<String>,
}

impl EncoderArguments {
    pub fn open(&self, resources: &Resources) -> Result<Service> {
        reading_service(self.method.name(), self.model.as_slice(), resources)
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Word vectors, and the relations method")]
pub struct RelationArguments {
    /// A GloVe or word2vec file (text, or .bin; either may be .gz), or an encoder's folder or hub name
    #[arg(long, value_name = "FILE|ENCODER")]
    pub vectors: Option<String>,

    /// Take each word's vector from the encoder's last layer, and not from its word table
    #[arg(long)]
    contextual: bool,

    /// How much relations count, as in agent=8,is=4,word=0
    #[arg(long, value_name = "NAME=WEIGHT", value_delimiter = ',', value_parser = weight)]
    relation_weights: Vec<(String, f64)>,
}

impl RelationArguments {
    pub fn options(&self) -> RelationOptions {
        let Self { vectors, contextual, relation_weights } = self.clone();
        RelationOptions { vectors, contextual, relation_weights }
    }
}

fn weight(text: &str) -> Result<(String, f64), &'static str> {
    let (name, weight) = text.split_once('=').ok_or("write NAME=WEIGHT, as in agent=8")?;
    let weight = weight.trim().parse().ok().filter(|weight| (0.0..=1e6).contains(weight));
    Ok((name.trim().to_lowercase(), weight.ok_or("a weight is a number from 0 to 1000000")?))
}

/// It takes the names of the methods that are `possible`.
pub fn method_parser(
    possible: fn(&Method) -> bool,
) -> impl TypedValueParser<Value = &'static Method> {
    let value = |method: &Method| PossibleValue::new(method.name()).help(method.description());
    PossibleValuesParser::new(Method::all().iter().filter(|method| possible(method)).map(value))
        .map(|name| Method::named(&name).expect("only a method's name is possible"))
}

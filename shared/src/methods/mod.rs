//! The methods, and what it takes to be one.

pub(crate) mod acceptability;
pub(crate) mod bayes;
mod best;
pub(crate) mod cascade;
pub(crate) mod context;
pub(crate) mod encoders;
mod equivalence;
#[cfg(test)]
mod example;
mod glassbox;
mod list;
mod llm;
pub(crate) mod method;
mod neural;
mod parameters;
mod profile;
pub(crate) mod prover;
mod relations;
mod rules;
pub(crate) mod svm;

pub use acceptability::{Network, NetworkKind, SentenceModel};
pub use best::best;
pub use encoders::{Answers, Query};
pub use equivalence::both_ways;
pub use llm::{IsAnswer, LanguageModel, Message, Prompter};
pub use method::Method;
pub use parameters::Parameters;
pub use profile::Profile;
pub use sequitur_prover::{Doubt, Review};

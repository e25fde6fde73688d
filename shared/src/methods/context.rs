//! What a method is given: the resources that were loaded, with one pair or with many to learn from.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rayon::prelude::*;
use sequitur_language::lexicon::{Idf, Taxonomy, WordNet};
use sequitur_language::{Analysis, Parsing, Preprocessing};
use sequitur_prover::{Attempt, Review};
use sequitur_types::{Error, Label, Pair, Resource, Result, Verdict};

use super::encoders::{EncoderCalls, LoadedEncoders};
use super::parameters::Parameters;
use super::profile::Profile;
use crate::models::{ModelId, Reading};
use crate::vectors::Vectors;

type Classifier = dyn Fn(&Pair) -> Result<Verdict> + Send + Sync;

pub(crate) struct LoadedResources {
    pub idf: Idf,
    pub parameters: Parameters,
    pub wordnet: Option<WordNet>,
    pub taxonomy: Option<Taxonomy>,
    pub vectors: Option<Vectors>,
    // These are behind closures, so that a wasm module links only those that it loads.
    pub parser: Option<Parsing>,
    pub encoders: LoadedEncoders,
    /// The models that are no encoders, by the name of the method that each serves.
    pub classifiers: BTreeMap<&'static str, Box<Classifier>>,
}

/// All that a method may read of one pair.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub analysis: &'a Analysis<'a>,
    pub encoders: &'a EncoderCalls<'a>,
    pub resources: &'a LoadedResources,
    /// The prover's work, which three methods read.
    pub attempt: &'a OnceCell<Attempt>,
    /// Plain, and the loaded ones, but inside a cascade.
    pub preprocessing: Preprocessing,
    pub parameters: &'a Parameters,
}

pub(crate) struct TrainingSet<'a> {
    pub resources: &'a LoadedResources,
    pub pairs: &'a [(Pair, Label)],
}

impl LoadedResources {
    /// Of what a method needs, its parameters and its models are missed only when it asks for them.
    pub fn check(&self, method: &Profile) -> Result<()> {
        let held = [
            (Resource::Analyser, self.parser.is_some()),
            (Resource::WordNet, self.wordnet.is_some()),
            (Resource::Taxonomy, self.taxonomy.is_some()),
            (Resource::Vectors, self.vectors.is_some()),
        ];
        match held.into_iter().find(|&(resource, is_held)| method.needs(resource) && !is_held) {
            Some((resource, _)) => Err(Error::missing(method.name, resource)),
            None => Ok(()),
        }
    }

    /// Does `work` on a pair, with the encoders that were loaded.
    pub fn with_context<T>(&self, pair: &Pair, work: impl FnOnce(&Context<'_>) -> T) -> T {
        self.with_calls(pair, &EncoderCalls::local(&self.encoders), work)
    }

    pub fn with_calls<T>(
        &self,
        pair: &Pair,
        encoders: &EncoderCalls<'_>,
        work: impl FnOnce(&Context<'_>) -> T,
    ) -> T {
        work(&Context {
            analysis: &Analysis::new(pair, self.parser.as_ref()),
            encoders,
            resources: self,
            attempt: &OnceCell::new(),
            preprocessing: Preprocessing::Plain,
            parameters: &self.parameters,
        })
    }
}

impl<'a> Context<'a> {
    pub fn wordnet(&self) -> &'a WordNet {
        self.resources.wordnet.as_ref().expect("the method lists WordNet among its needs")
    }

    /// The encoder that a `method` gives the pair to.
    pub fn encoder_for(&self, method: &'static str) -> Result<ModelId> {
        let reading = Reading::Pair(self.analysis.pair);
        self.encoders.catalogue.choose(method, reading, &self.resources.idf)
    }

    pub fn proof_attempt(&self) -> &'a Attempt {
        self.attempt
            .get_or_init(|| Attempt::new(self.analysis, self.wordnet(), &self.resources.idf))
    }

    pub fn proof(&self) -> Verdict {
        self.proof_attempt().verdict(self.wordnet())
    }

    pub fn review(&self) -> Option<Review> {
        self.proof_attempt().review(self.wordnet())
    }

    /// The verdict of the model that a `method` needs as this `resource`.
    pub fn classify(&self, method: &'static str, resource: Resource) -> Result<Verdict> {
        self.resources.classifiers.get(method).ok_or(Error::missing(method, resource))?(
            self.analysis.pair,
        )
    }
}

impl TrainingSet<'_> {
    /// What `see` makes of each pair and its gold, on every core.
    pub fn map<T: Send>(&self, see: impl Fn(&Context<'_>, &Label) -> T + Sync) -> Vec<T> {
        let one = |(pair, gold): &(Pair, Label)| {
            self.resources.with_context(pair, |context| see(context, gold))
        };
        self.pairs.par_iter().map(one).collect()
    }

    pub fn check_has_both_kinds(&self) -> Result<()> {
        let entailed = self.pairs.iter().filter(|(_, gold)| *gold == Label::Entailment).count();
        if entailed == 0 || entailed == self.pairs.len() {
            let cause = format!(
                "{entailed} of {} are entailments, and it takes both kinds",
                self.pairs.len()
            );
            return Err(Error::Unfittable(cause.into()));
        }
        Ok(())
    }
}

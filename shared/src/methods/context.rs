//! What a method is given: the resources that were loaded, with one pair or with many to learn from.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::consultation::{Answers, Classifier, Consultation, Encoders};
use super::parameters::Parameters;
use super::profile::Profile;
use crate::language::{Analysis, Parsing, Preprocessing};
use crate::lexicon::{Idf, Taxonomy, WordNet};
use crate::types::{Error, Label, Pair, Resource, Result, Verdict};
use crate::vectors::Vectors;

pub(crate) struct LoadedResources {
    pub idf: Idf,
    pub parameters: Parameters,
    pub wordnet: Option<WordNet>,
    pub taxonomy: Option<Taxonomy>,
    pub vectors: Option<Vectors>,
    // These are behind closures, so that a wasm module links only those that it loads.
    pub parser: Option<Parsing>,
    pub encoders: Encoders,
    /// The models that are no encoders, by the name of the method that each serves.
    pub classifiers: BTreeMap<&'static str, Box<Classifier>>,
}

/// All that a method may read of one pair.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub analysis: &'a Analysis<'a>,
    pub consultation: &'a Consultation<'a>,
    pub resources: &'a LoadedResources,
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

    /// Does `work` on a pair, of which encoders may have given some `answers` already.
    pub fn with_context<T>(
        &self,
        pair: &Pair,
        answers: Answers,
        work: impl FnOnce(&Context<'_>) -> T,
    ) -> T {
        work(&Context {
            analysis: &Analysis::new(pair, self.parser.as_ref()),
            consultation: &Consultation { encoders: &self.encoders, pair, answers: answers.into() },
            resources: self,
            preprocessing: Preprocessing::Plain,
            parameters: &self.parameters,
        })
    }
}

impl<'a> Context<'a> {
    pub fn wordnet(&self) -> &'a WordNet {
        self.resources.wordnet.as_ref().expect("the method lists WordNet among its needs")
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
            self.resources.with_context(pair, Answers::new(), |context| see(context, gold))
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
            return Err(Error::Unfittable(cause));
        }
        Ok(())
    }
}

//! The trait that a method implements, and the handle to one.

use std::any::Any;

use sequitur_language::Language;
use sequitur_types::{Error, Pair, Resource, Result, Task, Verdict};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::context::{Context, TrainingSet};
use super::parameters::Parameters;
use super::profile::Profile;

/// All that the rest of Sequitur knows of a method.
pub(crate) trait Definition {
    const PROFILE: Profile;

    /// What it learns, or `()`.
    type Learnt: Serialize + DeserializeOwned + Any + Send + Sync;

    /// The key under which `parameters.json` has that.
    const KEY: &'static str = Self::PROFILE.name;

    /// The context has all that the profile [needs](Profile::needs) of analyser, lexicons and vectors.
    fn judge(context: &Context<'_>) -> Result<Verdict>;

    fn fit(_: &TrainingSet<'_>) -> Result<Parameters> {
        Err(Error::Unfittable(format!("{} has no thresholds or tables", Self::PROFILE.name).into()))
    }

    fn learnt(parameters: &Parameters) -> Result<&Self::Learnt> {
        parameters.get(Self::KEY)?.ok_or(Error::missing(Self::PROFILE.name, Resource::Parameters))
    }

    fn stored(learnt: Self::Learnt) -> Parameters {
        Parameters::of(Self::KEY, learnt)
    }
}

/// A method that learns nothing and cannot fail.
pub(crate) trait Rule {
    const PROFILE: Profile;

    fn judge(context: &Context<'_>) -> Verdict;
}

impl<R: Rule> Definition for R {
    const PROFILE: Profile = <R as Rule>::PROFILE;
    type Learnt = ();

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        Ok(<R as Rule>::judge(context))
    }
}

/// A way to turn a pair into a verdict. [`Workbench::judge`](crate::Workbench::judge) applies it.
#[derive(Debug, Clone, Copy)]
pub struct Method {
    profile: &'static Profile,
    pub(crate) judge: fn(&Context<'_>) -> Result<Verdict>,
}

impl Method {
    pub(crate) const fn of<D: Definition>() -> Self {
        Self { profile: &D::PROFILE, judge: D::judge }
    }

    /// All that it says of itself.
    pub const fn profile(&self) -> &'static Profile {
        self.profile
    }

    /// Its name on the command line and in JSON.
    pub const fn name(&self) -> &'static str {
        self.profile.name
    }

    /// What it does, in a sentence or two.
    pub fn description(&self) -> &'static str {
        self.profile.description
    }

    /// The questions that it answers as it ships.
    pub fn tasks(&self) -> &'static [Task] {
        self.profile.tasks
    }

    /// The language that it knows as it ships, if that is one.
    pub fn language(&self) -> Option<Language> {
        self.profile.language
    }

    pub(crate) fn can_read(&self, pair: &Pair) -> bool {
        self.profile.reads_single_texts || !pair.is_single()
    }

    /// Whether it cannot judge without `resource`.
    pub fn needs(&self, resource: Resource) -> bool {
        self.profile.needs(resource)
    }
}

//! The method whose verdict is the prover's.

use sequitur_types::{Resource, Verdict};

use super::context::Context;
use super::method::Rule;
use super::profile::Profile;

pub struct Prover;

impl Rule for Prover {
    const PROFILE: Profile = Profile::new(
        "prover",
        "Natural logic and arithmetic. Edits the premise step by step into the hypothesis or its denial, or abstains.",
    )
    .needing(&[Resource::Analyser, Resource::WordNet]);

    fn judge(context: &Context<'_>) -> Verdict {
        context.proof()
    }
}

//! The methods that are one encoder's verdict.

use super::consultation::{DEBERTA, GRAMMAR, MULTILINGUAL, Query, ROBERTA};
use super::context::{Context, LoadedResources};
use super::method::Definition;
use super::profile::Profile;
use crate::types::{Language, Pair, Resource, Result, Task, Verdict};

macro_rules! encoder {
    ($method:ident, $profile:expr) => {
        pub struct $method;

        impl Definition for $method {
            const PROFILE: Profile = Profile { reads_single_texts: true, ..$profile };
            type Learnt = ();

            fn judge(context: &Context<'_>) -> Result<Verdict> {
                context.consultation.ask(Query::to(Self::PROFILE.name))
            }

            fn queries(_: &Pair, _: &LoadedResources) -> Vec<Query> {
                vec![Query::to(Self::PROFILE.name)]
            }
        }
    };
}

encoder!(
    Roberta,
    Profile::new(ROBERTA, "A RoBERTa network, fine-tuned for entailment. It reads both texts together, word order included.")
        .needing(&[Resource::Model])
);
encoder!(
    Deberta,
    Profile::new(DEBERTA, "A larger network than RoBERTa, and the most accurate in English.")
        .needing(&[Resource::Encoder])
);
encoder!(
    Multilingual,
    Profile::new(MULTILINGUAL, "A DeBERTa network for entailment in a hundred languages.")
        .needing(&[Resource::Encoder])
        .knowing(None)
);
encoder!(
    Grammar,
    Profile::new(GRAMMAR, "A multilingual network, fine-tuned to find errors of agreement, crase and spelling in Portuguese.")
        .needing(&[Resource::Encoder])
        .answering(&[Task::Acceptability])
        .knowing(Some(Language::Portuguese))
);

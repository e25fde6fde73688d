//! The methods that are one encoder's verdict.

use sequitur_types::{Resource, Result, Verdict};

use super::context::Context;
use super::encoders::Query;
use super::method::Definition;
use super::profile::Profile;
use crate::models::ModelId;

macro_rules! encoder {
    ($model:ident, $resource:ident) => {
        pub struct $model;

        impl Definition for $model {
            const PROFILE: Profile = Profile {
                reads_single_texts: true,
                ..Profile::new(ModelId::$model.name(), ModelId::$model.info().purpose)
                    .needing(&[Resource::$resource])
                    .answering(&[ModelId::$model.info().task])
                    .knowing(ModelId::$model.info().language)
            };
            type Learnt = ();

            fn judge(context: &Context<'_>) -> Result<Verdict> {
                let model = context.encoder_for(Self::PROFILE.name)?;
                match model.objection_to(context.analysis.pair) {
                    Some(cause) => Ok(Verdict::abstained(cause).given_by(model.name())),
                    None => context.encoders.ask(Query::new(model, context.analysis.pair)),
                }
            }
        }
    };
}

encoder!(Roberta, Model);
encoder!(Deberta, Encoder);
encoder!(Large, Encoder);
encoder!(Multilingual, Encoder);
encoder!(Grammar, Encoder);

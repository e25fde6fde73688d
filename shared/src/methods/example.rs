//! A hedge in the premise that the hypothesis drops.

use sequitur_types::{Verdict, message};

use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

pub struct DroppedHedge;

impl Rule for DroppedHedge {
    const PROFILE: Profile =
        Profile::new("dropped-hedge", "Says no when only the premise says may, might or perhaps.");

    fn judge(context: &Context<'_>) -> Verdict {
        let words = &context.analysis.bag(context.preprocessing).words;
        let hedges = words.each_ref().map(|text| {
            text.iter().find(|word| ["may", "might", "perhaps"].contains(&word.text.as_str()))
        });
        match hedges {
            [Some(hedge), None] => {
                Verdict::no(message!("dropped-hedge", "Only the premise hedges."), [hedge.span])
            }
            _ => Verdict::abstained(message!("no-dropped-hedge", "The hypothesis drops no hedge.")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::judged;

    #[test]
    fn fires_only_where_the_hedge_is_gone() {
        assert_eq!(judged::<DroppedHedge>("It might rain.", "It will rain.").marked, ["might"]);
        assert_eq!(judged::<DroppedHedge>("It might rain.", "It may rain.").label, None);
    }
}

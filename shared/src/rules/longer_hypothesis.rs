//! A hypothesis that says more than it was given (Souza 2020, Algorithm 4.3).

use crate::method::{Context, Method};
use crate::{Evidence, EvidenceKind, Label, Span, Verdict};

pub const METHOD: Method = Method::transparent(
    "longer-hypothesis",
    "Says no when the hypothesis has more words than the premise.",
    judge,
);

fn judge(context: &Context<'_>) -> Verdict {
    let (given, claimed) = (&context.analysis.premise.tokens, &context.analysis.hypothesis.tokens);
    let lengths =
        format!("The hypothesis has {} words to the premise's {}", claimed.len(), given.len());
    let (Some(first_extra), Some(last)) = (claimed.get(given.len()), claimed.last()) else {
        return Verdict::abstained(format!("{lengths}."));
    };
    let note = format!("{lengths}, so it probably adds something.");
    let excess = Span { end: last.span.end, ..first_extra.span };
    Verdict::decided(
        Label::NotEntailment,
        vec![Evidence::new(EvidenceKind::Opposes, note, [excess])],
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::method::trial;

    #[test]
    fn fires_on_added_words() {
        let trial = trial(&METHOD, "Ana plays chess.", "Ana plays chess for Brazil.");
        assert_eq!(trial.label, Some(Label::NotEntailment));
        assert_eq!(trial.marked, ["for Brazil."]);
    }

    #[test]
    fn abstains_at_equal_length() {
        assert_eq!(trial(&METHOD, "Ana plays chess.", "Anastasia teaches backgammon.").label, None);
    }
}

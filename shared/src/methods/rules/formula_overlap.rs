//! Logical forms with many atoms in common (Souza 2020, Algorithm 4.12).

use std::collections::{BTreeSet, HashSet};

use sequitur_language::logic::LogicalForm;
use sequitur_types::{Evidence, EvidenceKind, Resource, Side, Verdict, message};

use super::phrasing::read_both;
use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

const THRESHOLD: f64 = 0.6;

pub struct FormulaOverlap;

impl Rule for FormulaOverlap {
    const PROFILE: Profile = Profile::new("formula-overlap", "Says yes when most atoms of the premise's logical form are also in the hypothesis's. It counts, and proves nothing.")
.needing(&[Resource::Analyser]);

    fn judge(context: &Context<'_>) -> Verdict {
        let forms = match read_both(context.analysis.parses(), LogicalForm::new) {
            Ok(forms) => forms,
            Err(abstention) => return abstention,
        };
        let atoms = forms.each_ref().map(|form| {
            form.formula
                .atoms()
                .into_iter()
                .map(|atom| (form.spelt(atom), atom.span))
                .collect::<Vec<_>>()
        });
        let [given, claimed]: [HashSet<_>; 2] =
            atoms.each_ref().map(|atoms| atoms.iter().map(|(atom, _)| atom).collect());
        let shared = &given & &claimed;
        let note = message!(
            "shared-atoms",
            "The hypothesis has {shared} of the premise's {all} atoms ({share}%); the rule asks for {least}%.",
            shared = shared.len(),
            all = given.len(),
            share = 100 * shared.len() / given.len(),
            least = format!("{:.0}", 100.0 * THRESHOLD)
        );
        let mut verdict = if (shared.len() as f64) / (given.len() as f64) < THRESHOLD {
            Verdict::abstained(note)
        } else {
            let spans = atoms
                .iter()
                .flatten()
                .filter(|(atom, _)| shared.contains(atom))
                .map(|&(_, span)| span);
            Verdict::yes(note, spans.collect::<BTreeSet<_>>())
        };
        let reading = |(side, form): (Side, &LogicalForm)| {
            Evidence::new(
                EvidenceKind::Reading,
                message!(
                    "logical-form",
                    "The {side}'s form: {formula}",
                    side,
                    formula = form.formula.to_string()
                ),
                [],
            )
        };
        verdict.evidence.extend(Side::BOTH.into_iter().zip(&forms).map(reading));
        verdict
    }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

    fn chases(agent: &str, theme: &str) -> String {
        format!("{agent}:NNS:nsubj:chase chase:VBP {theme}:NNS:dobj:chase")
    }

    #[test]
    fn fires_on_a_dropped_adjective() {
        let outcome = judged::<FormulaOverlap>(
            &format!("Big:JJ:amod:dogs {}", chases("dogs", "cats")),
            &chases("dogs", "cats"),
        );
        assert_eq!(outcome.label, Some(Label::Entailment));
        assert!(outcome.notes.contains("5 of the premise's 6 atoms"), "{}", outcome.notes);
    }

    #[test]
    fn abstains_when_a_role_has_another_filler_and_little_else_is_shared() {
        let premise = format!("Big:JJ:amod:dogs {}", chases("dogs", "cats"));
        assert_eq!(judged::<FormulaOverlap>(&premise, &chases("cats", "dogs")).label, None);
    }
}

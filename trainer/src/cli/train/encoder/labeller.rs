//! What `label --examples` makes of a run's labels, which takes seconds, and which the run has to beat.

use anyhow::Result;
use sequitur::eval::{Outcome, Outcomes};
use sequitur::uses::label::{Choice, Example, Labeller, Origin};
use sequitur::{Gold, Label, Pair, Side};
use store::host::reading_service;
use store::resources::Resources;
use store::terminal::progress::Progress;

/// On the `held_out` texts, after learning from those for `training`. As the trained model must, it gives each a label.
pub fn outcomes(
    training: &[(Pair, Gold)],
    held_out: &[(Pair, Gold)],
    resources: &Resources,
) -> Result<Outcomes> {
    let example = |(text, label): (&str, &Label)| {
        Example::new(text, vec![label.name().to_owned()], Origin::Given)
    };
    let examples = Vec::from_iter(labelled(training).map(example).take(Labeller::MOST_EXAMPLES));
    let (texts, golds): (Vec<_>, Vec<_>) = labelled(held_out).unzip();
    let mut choices = Vec::new();
    Choice::add_labels(&mut choices, &examples);

    let service = reading_service("best", &[], resources)?;
    let mut job = service.labelling(Labeller::new(choices.clone(), false)?, None)?;
    let has_foreign_texts = texts.iter().any(|text| job.is_foreign(text));
    let readings = job.languages(&examples, has_foreign_texts).len() * examples.len();
    let progress = Progress::counting("Comparing with a labeller", Some(readings + texts.len()));
    job.learn(&examples, has_foreign_texts, &progress)?;
    let mut outcomes = Vec::new();
    for (labelling, gold) in job.label(&texts, &progress)?.into_iter().zip(golds) {
        let labelling = labelling?;
        let given =
            &choices[labelling.chosen.first().or(labelling.ranked().first()).map_or(0, |&at| at)];
        let given =
            if given.is_named(gold.name()) { gold.clone() } else { given.name.clone().into() };
        outcomes.push(Outcome::bare(gold.clone(), given));
    }
    Ok(Outcomes(outcomes))
}

fn labelled(pairs: &[(Pair, Gold)]) -> impl Iterator<Item = (&str, &Label)> {
    pairs.iter().filter_map(|(pair, gold)| Some((pair.text(Side::Hypothesis), gold.label()?)))
}

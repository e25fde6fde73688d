//! Pairs that say what a text is about. A corpus's sentence gets a topic by the cue words in it.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use fastrand::Rng;
use sequitur::{Label, Pair, Side};
use serde::Deserialize;

use super::{Case, Maker};

const TOPICS: &str = include_str!("../../../templates/english/topics.toml");
/// In bytes, of a sentence that may be given a topic.
const LENGTHS: Range<usize> = 50..240;
/// A sentence is about a topic if it has so many of its cues, and more than of any other.
const LEAST_CUES: usize = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    frames: Vec<String>,
    topics: Vec<Topic>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Topic {
    /// A text about one topic of a field may well be about another, so none is denied of it.
    fields: String,
    names: String,
    #[serde(default)]
    cues: String,
    #[serde(default)]
    texts: String,
}

fn rows(text: &str) -> Vec<&str> {
    text.split(';').map(str::trim).filter(|row| !row.is_empty()).collect()
}

/// Each call gives a text with a topic that it has, and with one that it lacks. The second is a
/// contradiction, as the scores of zero-shot labelling assume.
pub fn generator<'a>(corpus: impl Iterator<Item = &'a Case>) -> Maker<'a> {
    let File { frames, topics } = toml::from_str(TOPICS).expect("the topics are valid");
    let cues = Vec::from_iter(
        topics
            .iter()
            .map(|it| HashSet::<String>::from_iter(it.cues.split_whitespace().map(str::to_owned))),
    );
    let counts = move |text: &str| {
        let lowered = text.to_lowercase();
        let words = BTreeSet::from_iter(lowered.split(|c: char| !c.is_alphanumeric()));
        Vec::from_iter(
            cues.iter().map(|cues| words.iter().filter(|word| cues.contains(**word)).count()),
        )
    };
    let mut texts = Vec::from_iter(
        topics.iter().map(|it| Vec::from_iter(rows(&it.texts).into_iter().map(str::to_owned))),
    );
    let premises = BTreeSet::from_iter(corpus.map(|(pair, _)| pair.text(Side::Premise)));
    let sentences =
        premises.into_iter().flat_map(str::lines).flat_map(|line| line.split_inclusive(". "));
    for sentence in sentences.filter(|it| {
        LENGTHS.contains(&it.len())
            && it.starts_with(char::is_uppercase)
            && !it.contains(['{', '}'])
    }) {
        let counts = counts(sentence);
        let most = counts.iter().copied().max().unwrap_or(0);
        if let [only] = Vec::from_iter((0..counts.len()).filter(|&at| counts[at] == most))[..]
            && most >= LEAST_CUES
        {
            texts[only].push(sentence.trim().to_owned());
        }
    }
    Box::new(move |rng| {
        let own = rng.usize(..topics.len());
        let text = rng.choice(&texts[own])?;
        let counts = counts(text);
        let is_apart = |&other: &usize| {
            counts[other] == 0
                && topics[other].fields.split(' ').all(|field| !topics[own].fields.contains(field))
        };
        // Users choose among labels of one kind.
        let is_alike =
            |&other: &usize| topics[other].cues.is_empty() == topics[own].cues.is_empty();
        let other =
            rng.choice(Vec::from_iter((0..topics.len()).filter(is_apart).filter(is_alike)))?;
        let frame = rng.choice(&frames)?;
        let case = |(topic, label): (usize, Label)| {
            let hypothesis = frame.replace("{}", &name(&topics[topic], rng)?);
            Some((Pair::new(text, hypothesis).ok()?, label))
        };
        [(own, Label::Entailment), (other, Label::Contradiction)].into_iter().map(case).collect()
    })
}

/// One of a topic's names, at times with the capital that a column's value has.
fn name(topic: &Topic, rng: &mut Rng) -> Option<String> {
    let name = rng.choice(rows(&topic.names))?;
    let (first, rest) = name.split_at_checked(1)?;
    Some(if rng.usize(..4) == 0 { first.to_uppercase() + rest } else { name.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_is_about_the_topic_whose_cues_it_has() {
        let text = "The pianist and her band played songs from the album at a concert.";
        let corpus = [(Pair::new(text, "x").unwrap(), Label::Neutral)];
        let mut next = generator(corpus.iter());
        let mut rng = Rng::with_seed(0);
        let cases = (0..2000).filter_map(|_| next(&mut rng)).flatten();
        let cases = Vec::from_iter(cases.filter(|(pair, _)| pair.text(Side::Premise) == text));
        let of_music =
            cases.iter().filter(|(pair, _)| pair.text(Side::Hypothesis).contains("music"));
        assert_eq!(
            BTreeSet::from_iter(of_music.map(|(_, label)| label)),
            [&Label::Entailment].into()
        );
        assert!(cases.iter().any(|(_, label)| *label == Label::Contradiction));
    }
}

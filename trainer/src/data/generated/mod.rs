//! Pairs that no corpus has, made from templates or from other pairs, or written out.

mod answers;
mod documents;
mod edits;
mod portuguese_errors;
mod remarks;
mod templates;
mod topics;

use std::collections::HashSet;
use std::fmt;

use anyhow::{Result, ensure};
use clap::ValueEnum;
pub use documents::is_of_document;
use fastrand::Rng;
use sequitur::{Corpus, Label, Pair, ReadOptions, Record};
use templates::Templates;

use super::written::Languages;

/// A generator gives up after this many tries for each pair that is wanted.
const TRIES: usize = 50;

const WORDS: &str = include_str!("../../../templates/english/words.toml");
const QUANTITIES: &str = include_str!("../../../templates/english/quantities.toml");
const SCOPE: &str = include_str!("../../../templates/english/scope.toml");
const STRUCTURE: &str = include_str!("../../../templates/english/structure.toml");
const SOURCES: &str = include_str!("../../../templates/english/sources.toml");
const PORTUGUESE: &str = include_str!("../../../templates/portuguese.toml");

const EVERYDAY: &str = include_str!("../../../written/pairs/train.tsv");

/// A text, or two, with the right answer.
pub type Case = (Pair, Label);

/// Those with templates come first, so that the others can work on their pairs too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Generator {
    /// Numbers, units, signs, dates, sums, shares, ranges and tables
    Quantities,
    /// Conditions, reports, exceptions, tense, and modifiers that cancel
    Scope,
    /// Swapped roles, coordination and quantifiers
    Structure,
    /// Everyday pairs in Portuguese
    Portuguese,
    /// One pair's premise with another's hypothesis, as neutral
    Unrelated,
    /// A long text against itself, or against one of its sentences
    Repeated,
    /// A text against itself with one number or word changed
    Changed,
    /// Portuguese sentences, each with and without an error
    PortugueseErrors,
    /// Chats, e-mails, tables and records, against what a summary says of them
    Sources,
    /// Claims about long documents, each with the passage that a check would read
    Passages,
    /// Such claims that hold, each with a twin that has one error
    Errors,
    /// What a text is about, and what it is not
    Topics,
    /// Everyday pairs that were written out, most of which differ in a word or two
    Everyday,
    /// Chatbots' sentences with their questions and sources, written out in English
    Answers,
    /// The same in five other languages, and across languages
    ForeignAnswers,
    /// Talk, claims of silence and other claims, with no source, written out in English
    Remarks,
    /// The same in five other languages
    ForeignRemarks,
}

/// Each call tries to make a few cases.
type Maker<'a> = Box<dyn FnMut(&mut Rng) -> Option<Vec<Case>> + 'a>;

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("none is hidden").get_name())
    }
}

impl Generator {
    pub fn has_templates(self) -> bool {
        self <= Self::Portuguese
    }

    /// Up to `count` different pairs. Some generators make theirs from those of `corpus`, or from
    /// the claims about `documents`.
    pub fn generate(
        self,
        count: usize,
        corpus: &[Case],
        documents: &[Case],
        rng: &mut Rng,
    ) -> Result<Vec<Case>> {
        let english = |text| Templates::new(&[WORDS, text]).with_clauses(edits::clauses(corpus));
        let mut next: Maker<'_> = match self {
            Self::Quantities => english(QUANTITIES).generator(),
            Self::Scope => english(SCOPE).generator(),
            Self::Structure => english(STRUCTURE).generator(),
            Self::Portuguese => Templates::new(&[PORTUGUESE]).generator(),
            Self::Unrelated => Box::new(|rng| edits::unrelated(corpus, rng)),
            Self::Repeated => Box::new(|rng| edits::repeated(corpus, rng)),
            Self::Changed => Box::new(|rng| edits::changed(corpus, rng)),
            Self::PortugueseErrors => Box::new(|rng| portuguese_errors::twins(corpus, rng)),
            Self::Sources => english(SOURCES).generator(),
            Self::Passages => documents::passages(documents, rng),
            Self::Errors => documents::errors(documents),
            Self::Topics => topics::generator(corpus.iter().chain(documents)),
            Self::Everyday => in_turn(cases_of(EVERYDAY), rng),
            Self::Answers => in_turn(answers::cases(Languages::English, rng), rng),
            Self::ForeignAnswers => in_turn(answers::cases(Languages::Others, rng), rng),
            Self::Remarks => in_turn(remarks::cases(Languages::English, rng), rng),
            Self::ForeignRemarks => in_turn(remarks::cases(Languages::Others, rng), rng),
        };
        let mut seen = HashSet::new();
        let made = (0..count.saturating_mul(TRIES)).filter_map(|_| next(rng)).flatten();
        let is_new = |(pair, _): &Case| {
            seen.insert(sequitur::Side::BOTH.map(|side| pair.text(side).to_owned()))
        };
        let pairs = Vec::from_iter(made.filter(is_new).take(count));
        ensure!(
            count == 0 || !pairs.is_empty(),
            "it makes its pairs from those of files, and found none to use"
        );
        Ok(pairs)
    }
}

/// The pairs of a file that is built in.
pub fn cases_of(file: &str) -> Vec<Case> {
    let corpus = Corpus::read(file.as_bytes(), &ReadOptions::default()).expect("it has pairs");
    let case = |record: Record| Some((record.pair().ok()?, record.gold?));
    corpus.records.into_iter().filter_map(case).collect()
}

/// Gives each of some `cases` once, in random order.
fn in_turn(mut cases: Vec<Case>, rng: &mut Rng) -> Maker<'static> {
    rng.shuffle(&mut cases);
    Box::new(move |_| Some(vec![cases.pop()?]))
}

#[cfg(test)]
mod tests {
    use sequitur::Side;

    use super::Generator::*;
    use super::*;

    #[test]
    fn templates_give_whole_sentences_and_every_label() {
        for generator in [Quantities, Scope, Structure, Portuguese, Sources] {
            let pairs = generator.generate(3000, &[], &[], &mut Rng::with_seed(0)).unwrap();
            assert_eq!(pairs.len(), 3000, "{generator:?}");
            for text in pairs.iter().flat_map(|(pair, _)| Side::BOTH.map(|side| pair.text(side))) {
                assert!(
                    !text.contains(['{', '}', '[', ']', '|']) && !text.contains("  "),
                    "{text}"
                );
                assert!(!text.starts_with(char::is_lowercase), "{text}");
            }
            let labels: HashSet<_> = pairs.iter().map(|(_, label)| label).collect();
            assert_eq!(labels.len(), 3, "{generator:?}");
        }
    }

    #[test]
    fn every_written_pair_can_be_drawn_and_none_twice() {
        let pairs = Everyday.generate(5000, &[], &[], &mut Rng::with_seed(0)).unwrap();
        assert_eq!(pairs.len(), EVERYDAY.lines().count() - 1);
    }

    #[test]
    fn written_answers_are_read_with_their_questions_and_sums_and_remarks_with_no_source() {
        let all = |generator: Generator| {
            generator.generate(9999, &[], &[], &mut Rng::with_seed(0)).unwrap()
        };
        let answers = all(Answers);
        let count = |side, part: &str| {
            answers.iter().filter(|(pair, _)| pair.text(side).contains(part)).count()
        };
        assert!(answers.len() > 4000 && count(Side::Hypothesis, " A: ") > 3000);
        assert!(count(Side::Premise, ") = ") > 400);
        assert_eq!(count(Side::Hypothesis, "⟦") + count(Side::Hypothesis, "[2]"), 0);
        let remarks = all(ForeignRemarks);
        let premises =
            HashSet::<_>::from_iter(remarks.iter().map(|(pair, _)| pair.text(Side::Premise)));
        let labels = HashSet::<_>::from_iter(remarks.iter().map(|(_, label)| label));
        assert_eq!((premises.len(), labels.len()), (1, 3));
    }

    #[test]
    fn a_seed_decides_the_pairs() {
        let pairs = |seed| Scope.generate(50, &[], &[], &mut Rng::with_seed(seed)).unwrap();
        assert!(pairs(1) == pairs(1) && pairs(1) != pairs(2));
    }

    #[test]
    fn a_generator_with_nothing_to_work_on_says_so() {
        assert!(Unrelated.generate(5, &[], &[], &mut Rng::with_seed(0)).is_err());
    }
}

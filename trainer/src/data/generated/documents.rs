//! Pairs from claims about long documents: each claim with the passage that a model would be given,
//! and with the errors that summaries make.

use fastrand::Rng;
use rayon::prelude::*;
use sequitur::unstable::closest_statements;
use sequitur::uses::check::Claim;
use sequitur::{Label, Pair, Side};

use super::edits::{EXCLUSIVE, is_hedged};
use super::{Case, Maker, TRIES};

/// A premise of more bytes is a document.
const SHORTEST_DOCUMENT: usize = 600;
/// The tokens of a passage with a claim's own label, and of one with a made error. Training is
/// slow in proportion, and an error needs less of the document.
const PASSAGE_TOKENS: usize = 130;
const ERROR_TOKENS: usize = 75;
/// The share of a claim's words that a passage must have, to be taken for its whole evidence.
const WELL_COVERED: f32 = 0.7;
/// The share that it must lose with one statement, for the claim to need that one.
const NEEDED: f32 = 0.3;

const PRONOUNS: [[&str; 2]; 4] = [["he", "she"], ["He", "She"], ["his", "her"], ["His", "Her"]];
const AUXILIARIES: [&str; 9] =
    ["is", "are", "was", "were", "will", "can", "should", "would", "has been"];
/// Where a sentence's second fact begins.
const JOINTS: [&str; 9] = [
    ", and ", ", which ", ", with ", " after ", " because ", " due to ", " while ", " during ",
    " despite ",
];
const OPPOSITES: &str = "\
    increase decrease
    increases decreases
    higher lower
    before after
    first last
    positive negative
    praised criticized
    approved rejected
    allowed banned
    support oppose
    guilty innocent
    improve worsen
    rise fall
    success failure
    safe dangerous
    open closed
    killed injured
    arrested released
    confirmed denied
    agreed refused
    former current
    mother father
    son daughter
    all some
    many few";

pub fn is_of_document((pair, _): &Case) -> bool {
    pair.text(Side::Premise).len() > SHORTEST_DOCUMENT
}

/// What a check would ask of a pair's hypothesis, if that is one claim.
fn claim(pair: &Pair) -> Option<String> {
    match &Claim::all_in(pair.text(Side::Hypothesis)).ok()?[..] {
        [only] => only.hypothesis().map(str::to_owned),
        _ => None,
    }
}

fn joined<'a>(statements: impl IntoIterator<Item = &'a (String, f32)>) -> String {
    Vec::from_iter(statements.into_iter().map(|(text, _)| text.as_str())).join(" ")
}

/// Claims with their own labels: as many that hold as that do not, until one kind runs out.
pub fn passages<'a>(documents: &'a [Case], rng: &mut Rng) -> Maker<'a> {
    let mut all = Vec::from_iter(documents);
    rng.shuffle(&mut all);
    let (supported, others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|case| case.1 == Label::Entailment);
    let narrowed = |(pair, label): &Case| {
        let claim = claim(pair)?;
        let (statements, _) = closest_statements(pair.text(Side::Premise), &claim, PASSAGE_TOKENS);
        Some((Pair::new(joined(&statements), claim).ok()?, label.clone()))
    };
    let mut kinds = [supported, others].map(|cases| cases.into_iter().filter_map(narrowed));
    Box::new(move |_| Some(kinds.iter_mut().filter_map(Iterator::next).collect()))
}

/// A claim that holds, with all its evidence.
struct Supported<'a> {
    document: &'a str,
    claim: String,
    statements: Vec<(String, f32)>,
    closeness: f32,
}

impl<'a> Supported<'a> {
    /// Records are left to the templates, since these errors are made for prose.
    fn of((pair, label): &'a Case) -> Option<Self> {
        let document = pair.text(Side::Premise);
        let claim =
            claim(pair).filter(|_| *label == Label::Entailment && !document.starts_with('{'))?;
        let (statements, closeness) = closest_statements(document, &claim, ERROR_TOKENS);
        (closeness >= WELL_COVERED).then_some(Self { document, claim, statements, closeness })
    }

    /// Its twin with an error of this `kind`, if it can have one. `all` are the other claims.
    fn twin(&self, kind: usize, all: &[Self], rng: &mut Rng) -> Option<Case> {
        let Self { document, claim, statements, closeness } = self;
        let mut passage = joined(statements);
        let (wrong, label) = match kind % 9 {
            0 => (other_number(claim, &passage, rng)?, Label::Contradiction),
            1 | 2 => (other_name(claim, &passage, document, rng)?, Label::NotEntailment),
            3 => (other_pronoun(claim, &passage)?, Label::NotEntailment),
            4 => (negated(claim, rng)?, Label::Contradiction),
            5 => (opposite(claim, &passage, rng)?, Label::NotEntailment),
            6 => {
                let other = rng.choice(Vec::from_iter(
                    all.iter().filter(|other| other.document == *document),
                ))?;
                let merged = merged(claim, &other.claim)?;
                passage = joined(&closest_statements(document, &merged, PASSAGE_TOKENS).0);
                (merged, Label::NotEntailment)
            }
            7 => (extended(claim, &rng.choice(all)?.claim, document)?, Label::Neutral),
            _ => {
                let needed = rng.choice(Vec::from_iter(
                    statements.iter().filter(|it| it.1 <= closeness - NEEDED),
                ))?;
                passage = joined(statements.iter().filter(|other| other.0 != needed.0));
                (claim.clone(), Label::Neutral)
            }
        };
        Some((Pair::new(passage, wrong).ok()?, label))
    }
}

/// Each call gives a supported claim, and its twin with one error. The kinds of error take turns,
/// though some fit far fewer claims than others.
pub fn errors(documents: &[Case]) -> Maker<'_> {
    let mut unused: Vec<_> = documents.par_iter().filter_map(Supported::of).collect();
    let mut kind = 0;
    Box::new(move |rng| {
        kind += 1;
        let (at, twin) = (0..TRIES).find_map(|_| {
            let at = rng.choice(0..unused.len())?;
            Some((at, unused[at].twin(kind, &unused, rng)?))
        })?;
        let Supported { claim, statements, .. } = unused.swap_remove(at);
        Some(vec![(Pair::new(joined(&statements), claim).ok()?, Label::Entailment), twin])
    })
}

fn words(text: &str) -> Vec<&str> {
    text.split(' ').map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).collect()
}

/// The text with the first occurrence of a whole `word` replaced.
fn replaced(text: &str, word: &str, other: &str) -> Option<String> {
    let is_whole = |&(at, _): &(usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    let (at, _) = text.match_indices(word).find(is_whole)?;
    Some(format!("{}{other}{}", &text[..at], &text[at + word.len()..]))
}

/// A figure of the passage becomes another of it, or one that is near.
fn other_number(claim: &str, passage: &str, rng: &mut Rng) -> Option<String> {
    let numbers = |text| {
        Vec::from_iter(
            words(text)
                .into_iter()
                .filter(|it| it.starts_with(|c: char| c.is_ascii_digit()) && !it.contains(':')),
        )
    };
    let (shared, unused): (Vec<_>, Vec<_>) =
        numbers(passage).into_iter().partition(|it| numbers(claim).contains(it));
    let number = rng.choice(shared).filter(|_| !is_hedged(claim))?;
    let digit =
        rng.choice(Vec::from_iter(number.match_indices(|c: char| c.is_ascii_digit()).take(4)))?;
    let near = format!("{}{}{}", &number[..digit.0], rng.u8(1..=9), &number[digit.0 + 1..]);
    let other =
        rng.choice(unused).filter(|other| other.len() == number.len()).map_or(near, str::to_owned);
    replaced(claim, number, &other).filter(|_| other != number)
}

/// Runs of capitalised words that open no sentence, each with whether it stands where a place would.
fn names(text: &str) -> Vec<(String, bool)> {
    let typed = Vec::from_iter(text.split_whitespace());
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase) && word.len() > 2;
    let runs = Vec::from_iter(typed.chunk_by(|a, b| {
        is_capitalised(a) && is_capitalised(b) && a.ends_with(char::is_alphabetic)
    }));
    let name = |two: &[&[&str]]| {
        let before = two[0].last().filter(|word| word.ends_with(char::is_lowercase))?;
        let name = two[1].join(" ").trim_end_matches(|c: char| !c.is_alphabetic()).to_owned();
        let is_name =
            is_capitalised(&name) && two[1].len() <= 3 && !text.contains(&name.to_lowercase());
        is_name.then(|| (name, ["in", "at", "from", "near", "of", "the", "on"].contains(before)))
    };
    runs.windows(2).filter_map(name).collect()
}

/// A name becomes another like it from the passage, or else from the document.
fn other_name(claim: &str, passage: &str, document: &str, rng: &mut Rng) -> Option<String> {
    let known = names(document);
    let is_whole =
        |name: &str| claim.starts_with(name) || names(claim).iter().any(|(own, _)| own == name);
    let shared = known.iter().filter(|(name, _)| passage.contains(name) && is_whole(name));
    let (name, is_place) = rng.choice(Vec::from_iter(shared))?;
    let others = known.iter().filter(|(other, kind)| {
        kind == is_place && words(other).iter().all(|word| !claim.contains(word))
    });
    let (near, far): (Vec<_>, Vec<_>) = others.partition(|(other, _)| passage.contains(other));
    replaced(claim, name, &rng.choice(near).or(rng.choice(far))?.0)
}

fn other_pronoun(claim: &str, passage: &str) -> Option<String> {
    let has = |side: usize| PRONOUNS.iter().any(|both| words(passage).contains(&both[side]));
    let side = (has(0) != has(1)).then_some(usize::from(has(1)))?;
    PRONOUNS.iter().find_map(|both| replaced(claim, both[side], both[1 - side]))
}

fn negated(claim: &str, rng: &mut Rng) -> Option<String> {
    if claim.contains(" not ") {
        return Some(claim.replacen(" not ", " ", 1));
    }
    let verb = AUXILIARIES[rng.usize(..AUXILIARIES.len())];
    let (first, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
    replaced(claim, verb, &format!("{first} not{rest}")).filter(|_| !claim.contains(" no "))
}

fn opposite(claim: &str, passage: &str, rng: &mut Rng) -> Option<String> {
    let rows = OPPOSITES
        .lines()
        .chain(EXCLUSIVE.lines())
        .map(|row| Vec::from_iter(row.split_whitespace()));
    let shared =
        |row: &Vec<&'static str>| row.iter().copied().find(|word| words(claim).contains(word));
    let (word, row) =
        rng.choice(Vec::from_iter(rows.filter_map(|row| Some((shared(&row)?, row)))))?;
    let other = rng.choice(Vec::from_iter(
        row.into_iter().filter(|other| !words(passage).contains(other) && *other != word),
    ))?;
    replaced(claim, word, other)
}

/// One claim's first fact with another's second, which the document has both but does not join.
fn merged(claim: &str, other: &str) -> Option<String> {
    let joint =
        |text: &str, joints: &[&str]| joints.iter().filter_map(|joint| text.find(joint)).min();
    let head = &claim[..joint(claim, &JOINTS).unwrap_or(claim.trim_end_matches('.').len())];
    // After "and" the second fact would still be true.
    let tail = &other[joint(other, &JOINTS[3..])?..];
    let is_new = words(tail).iter().filter(|word| word.len() > 4).all(|word| !claim.contains(word));
    (is_new && words(head).len() > 4).then(|| format!("{head}{tail}"))
}

/// A claim with a few words more, from one about another document.
fn extended(claim: &str, other: &str, document: &str) -> Option<String> {
    let tail = &other[JOINTS.iter().filter_map(|joint| other.rfind(joint)).max()?..];
    let is_absent =
        words(tail).iter().filter(|word| word.len() > 4 && !document.contains(*word)).count() > 1;
    (is_absent && words(tail).len() <= 10).then(|| format!("{}{tail}", claim.trim_end_matches('.')))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_twin_has_one_error_and_the_passage_that_bears_on_it() {
        let fact = "In 2019 the mayor Ana Lind said she was paying 40 fitters.";
        let filler = "Rain fell on the hills all week, as Rui Costa had feared. ".repeat(12);
        let claim = "The mayor Ana Lind said she was paying 40 fitters.";
        let documents =
            vec![(Pair::new(format!("{filler}{fact}"), claim).unwrap(), Label::Entailment); 40];
        let mut next = errors(&documents);
        let mut rng = Rng::with_seed(0);
        let mut wrong = BTreeSet::new();
        for twins in (0..100).filter_map(|_| next(&mut rng)) {
            assert_eq!(twins[0], (Pair::new(fact, claim).unwrap(), Label::Entailment));
            assert_ne!(twins[1].1, Label::Entailment);
            wrong.insert(twins[1].0.text(Side::Hypothesis).to_owned());
        }
        for error in ["mayor Rui Costa said", "said he was", "was not paying"] {
            assert!(wrong.iter().any(|text| text.contains(error)), "{error}: {wrong:?}");
        }
        assert!(wrong.iter().any(|text| !text.contains("40")) && !wrong.contains(claim));
    }
}

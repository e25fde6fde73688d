//! "Tom ran 3 km on Monday and 4 km on Tuesday." "The class has 12 boys and 14 girls."

use crate::lexicon::WordNet;
use crate::methods::prover::arithmetic::amount::Relation;
use crate::methods::prover::arithmetic::clause::Clause;
use crate::methods::prover::arithmetic::frame::is_alike;
use crate::methods::prover::arithmetic::piece::{Piece, VALUE, has, words};
use crate::methods::prover::arithmetic::statement::{Statement, TOTAL};
use crate::methods::prover::arithmetic::sum::{Operator, Sum};
use crate::methods::prover::arithmetic::unit::Dimension;

/// What one may call some things together, where WordNet does not say so.
const GATHERED: &[(&str, &str)] = &[
    ("boy girl", "child kid pupil student"),
    ("cat dog rabbit hamster", "pet"),
    ("man woman boy girl adult child", "people"),
    ("son daughter", "child"),
    ("brother sister", "sibling"),
];

/// What a thing has, it has once: two weights of it do not add up.
const OF_STATES: &str = "is was weighs weighed costs cost measures measured";

pub fn total(story: &[Clause], hypothesis: &[Piece], wordnet: &WordNet) -> Option<Vec<Statement>> {
    let (first, others) = story.split_first().filter(|(_, others)| !others.is_empty())?;
    let is_one_subject = others.iter().all(|it| it.has_subject_of(first));
    let is_plain = |clause: &Clause| {
        clause.has_verb_of(first)
            && !has(&clause.pieces(), "each every per")
            && !has(&clause.subject, VALUE)
    };
    if !story.iter().all(is_plain) || is_one_subject && first.does(OF_STATES) {
        return None;
    }
    let mut parts: Vec<Piece> = story
        .iter()
        .map(|it| it.measure().filter(|it| it.key == VALUE).cloned())
        .collect::<Option<_>>()?;
    let nouns = Vec::from_iter(parts.iter().filter_map(noun).map(str::to_owned));
    let mut counted = Vec::from_iter(
        first
            .rest
            .iter()
            .skip_while(|it| !it.is_measure())
            .skip(1)
            .find(|it| nouns.first().is_some_and(|noun| it.key.get(..3) == noun.get(..3)))
            .cloned(),
    );
    let is_mixed = nouns.iter().any(|noun| *noun != nouns[0]);
    // "Six apples and two green apples" may be six.
    let is_qualified = |clause: &Clause| {
        let mut words = clause.rest.iter().skip_while(|it| !it.is_measure()).skip(1);
        words.next().is_some_and(|word| !counted.iter().any(|it| is_alike(it, word)))
            && words.any(|word| counted.iter().any(|it| is_alike(it, word)))
    };
    if !is_mixed && story.iter().any(is_qualified) && !story.iter().all(is_qualified) {
        return None;
    }
    if is_mixed {
        let at = hypothesis.iter().position(|it| noun(it).is_some())?;
        let class = noun(&hypothesis[at])?;
        let is_among = |noun: &String| {
            let is_listed = |(kinds, classes): &(&str, &str)| {
                Piece::word(noun).is(kinds) && Piece::word(class).is(classes)
            };
            noun != class && (GATHERED.iter().any(is_listed) || wordnet.is_kind_of([noun, class]))
        };
        // Ten dogs and three poodles may be ten animals.
        let overlap = |one: &String| {
            nouns.iter().any(|other| one != other && wordnet.has_sense_under([one, other]))
        };
        if !nouns.iter().all(is_among) || nouns.iter().any(overlap) {
            return None;
        }
        for amount in parts.iter_mut().flat_map(|part| &mut part.amount) {
            amount.unit.dimension = Dimension::Count(class.to_owned());
        }
        counted = vec![hypothesis.get(at + 1)?.clone()];
    }
    let mut sums: Vec<Sum> = Vec::new();
    for part in &parts[1..] {
        sums.push(Sum::adding(
            sums.last().map_or(&parts[0], |sum| &sum.result),
            Operator::Plus,
            part,
        )?);
    }
    let subjects = story
        .iter()
        .take(if is_one_subject { 1 } else { story.len() })
        .map(|it| it.subject.clone());
    let subject = Vec::from_iter(subjects).join(&Piece::word("and"));
    // Unless it says so, a hypothesis may be about one of the parts: by its words, or by its number.
    let is_shared = |word: &Piece| story.iter().all(|clause| has(&clause.pieces(), &word.key));
    let own_words =
        Vec::from_iter(story.iter().flat_map(|it| &it.rest).filter(|it| !is_shared(it)));
    let is_named = |word: &Piece| {
        own_words
            .iter()
            .any(|own| own.key == word.key && !counted.iter().any(|it| it.key == word.key))
    };
    let may_be_true = |word: &Piece| {
        let amounts =
            parts.iter().filter_map(|part| part.amount.as_ref().zip(word.amount.as_ref()));
        amounts.into_iter().any(|(part, claim)| part.relation(claim) != Some(Relation::Excludes))
    };
    let is_of_part = hypothesis
        .iter()
        .any(|word| word.key != VALUE && is_named(word) || word.is_time() || may_be_true(word));
    let is_asked = has(hypothesis, TOTAL) || is_one_subject && !is_of_part;
    let before = Vec::from_iter(
        first.rest.iter().take_while(|it| !it.is_measure()).filter(|it| it.is("for")).cloned(),
    );
    let total = [sums.last()?.result.clone()];
    let statement = Statement::derived(
        "total",
        &sums,
        &[&subject, &first.verb, &before, &total, &counted, &words("in total")],
    );
    is_asked
        .then(|| vec![statement.allowing("in a of total altogether together combined overall all")])
}

fn noun(piece: &Piece) -> Option<&str> {
    match piece.amount.as_ref()?.dimension() {
        Dimension::Count(noun) => Some(noun),
        _ => None,
    }
}

//! "Tom ran 3 km on Monday and 4 km on Tuesday." "The class has 12 boys and 14 girls."

use sequitur_language::lexicon::WordNet;

use crate::arithmetic::clause::Clause;
use crate::arithmetic::statement::{Statement, TOTAL};
use crate::arithmetic::sum::{Operator, Sum};
use crate::lexicon::{ADDING_UP, GATHERED, SHARED};
use crate::quantity::{Amount, Dimension, Piece, Relation, VALUE, Words, has, words};

/// What a thing has, it has once: two weights of it do not add up.
const OF_STATES: &str = "is was weighs weighed costs cost measures measured";

pub fn total(story: &[Clause], hypothesis: &[Piece], wordnet: &WordNet) -> Option<Vec<Statement>> {
    let (first, others) = story.split_first().filter(|(_, others)| !others.is_empty())?;
    let is_one_subject = others.iter().all(|it| it.has_subject_of(first));
    let is_plain = |clause: &Clause| {
        clause.has_verb_of(first)
            && clause.does(&ADDING_UP)
            && !has(&clause.pieces(), "each every per")
            && !has(&clause.subject, VALUE)
    };
    if !story.iter().all(is_plain) || is_one_subject && first.does(OF_STATES) {
        return None;
    }
    let measure = |clause: &Clause| clause.measure().filter(|it| it.key == VALUE).cloned();
    let mut parts: Vec<Piece> = story.iter().map(measure).collect::<Option<_>>()?;
    let counted = counted(story, &mut parts, hypothesis, wordnet)?;
    let is_shared = story.iter().any(|it| has(&it.subject, "its their") && !is_one_subject)
        || first.does("had has have") && !is_one_subject && may_be_shared(&parts[0], wordnet);
    let is_of_part = !is_one_subject || may_mean_a_part(hypothesis, story, &parts, &counted);
    if is_shared || is_of_part && !has(hypothesis, TOTAL) {
        return None;
    }
    let mut sums: Vec<Sum> = Vec::new();
    for part in &parts[1..] {
        let so_far = sums.last().map_or(&parts[0], |sum| &sum.result);
        sums.push(Sum::adding(so_far, Operator::Plus, part)?);
    }
    let owners = &story[..if is_one_subject { 1 } else { story.len() }];
    let subject =
        Vec::from_iter(owners.iter().map(|it| it.subject.clone())).join(&Piece::word("and"));
    let before = first.rest.iter().take_while(|it| !it.is_measure()).filter(|it| it.is("for"));
    let rest = Vec::from_iter(before.chain([&sums.last()?.result]).chain(&counted).cloned());
    let statement =
        Statement::derived("total", &sums, &[&subject, &first.verb, &rest, &words("in total")]);
    Some(vec![statement.allowing("in a of total altogether together combined overall all")])
}

/// The noun for all the `parts`, if they are counts. Where they have several, it is the hypothesis's,
/// and they become counts of that.
fn counted(
    story: &[Clause],
    parts: &mut [Piece],
    hypothesis: &[Piece],
    wordnet: &WordNet,
) -> Option<Vec<Piece>> {
    let nouns = Vec::from_iter(parts.iter().filter_map(noun).map(str::to_owned));
    let Some(first) = nouns.first() else { return Some(Vec::new()) };
    if nouns.iter().all(|noun| noun == first) {
        // By its first letters, which "child" and "children" share.
        let place = |clause: &Clause| {
            clause.after_measure().iter().position(|it| it.key.get(..3) == first.get(..3))
        };
        let is_qualified = |clause: &Clause| place(clause).is_some_and(|place| place > 0);
        // "Six apples and two green apples" may be six.
        let are_apart = story.iter().all(is_qualified) || !story.iter().any(is_qualified);
        let word = place(&story[0]).map(|place| story[0].after_measure()[place].clone());
        return are_apart.then(|| Vec::from_iter(word));
    }
    let at = hypothesis.iter().position(|it| noun(it).is_some())?;
    let class = noun(&hypothesis[at])?;
    let is_among = |noun: &String| {
        let is_listed = |it: &Vec<&str>| it[0].include(noun) && it[1].include(class);
        noun != class && (GATHERED.iter().any(is_listed) || wordnet.is_kind_of([noun, class]))
    };
    // Ten dogs and three poodles may be ten animals.
    let overlaps = |one: &String| {
        nouns.iter().any(|other| one != other && wordnet.has_sense_under([one, other]))
    };
    if !nouns.iter().all(is_among) || nouns.iter().any(overlaps) {
        return None;
    }
    for amount in parts.iter_mut().flat_map(|part| &mut part.amount) {
        amount.unit.dimension = Dimension::Count(class.to_owned());
    }
    Some(vec![hypothesis.get(at + 1)?.clone()])
}

/// Whether the hypothesis has a time, a word of one clause alone, or a figure that one part may make true.
fn may_mean_a_part(
    hypothesis: &[Piece],
    story: &[Clause],
    parts: &[Piece],
    counted: &[Piece],
) -> bool {
    let is_of_one = |word: &Piece| {
        let has_it = |clause: &Clause| has(&clause.pieces(), &*word.key);
        story.iter().any(has_it) && !story.iter().all(has_it) && !has(counted, &*word.key)
    };
    let may_be_true = |claim: &Amount| {
        parts
            .iter()
            .flat_map(|it| &it.amount)
            .any(|part| part.relation(claim) != Some(Relation::Excludes))
    };
    hypothesis.iter().any(|word| {
        word.amount
            .as_ref()
            .map_or_else(|| is_of_one(word), |claim| claim.is_time() || may_be_true(claim))
    })
}

fn noun(piece: &Piece) -> Option<&str> {
    match piece.dimension()? {
        Dimension::Count(noun) => Some(noun),
        _ => None,
    }
}

/// Whether it counts what two can have at once, or one can give away and keep: children, ideas, games.
pub fn may_be_shared(count: &Piece, wordnet: &WordNet) -> bool {
    noun(count).is_some_and(|noun| SHARED.iter().any(|class| wordnet.is_kind_of([noun, class])))
}

//! Finds the one small step that a failed search lacked.
//!
//! As in NeuralLog, an encoder is asked about the phrase alone, and the logic stays with the prover. So
//! the step is put to it in a plain affirmative clause, even if it stands under "no" in the pair.

use std::collections::HashSet;
use std::mem::discriminant;

use sequitur_types::Polarity;

use super::checker::check;
use super::conjecture::Conjecture;
use super::knowledge::Knowledge;
use super::lines::capitalised;
use super::rules::Rule;
use super::search::{Failure, Search};
use super::term::{Form, Term};
use super::{english, evidence, vocabulary};

/// The most content words that a step may take away, and bring in.
const MOST_LOST: usize = 5;
const MOST_GAINED: usize = 4;
/// How many steps are tried, the smallest first.
const ATTEMPTS: usize = 24;

/// The `failures` are those of the searches for a proof and for a refutation.
pub fn conjecture(
    hypothesis: &Term,
    failures: &[Failure; 2],
    knowledge: &Knowledge,
) -> Option<Conjecture> {
    let mut steps = Vec::new();
    for (failure, refutes) in failures.iter().zip([false, true]) {
        let sized = |step: &[Term; 2]| Some((size(step, knowledge)?, step.clone(), refutes));
        steps.extend(failure.steps.iter().filter_map(sized));
    }
    steps.sort_by_key(|(size, ..)| *size);
    let steps = steps.into_iter().map(|(_, step, refutes)| (step, refutes));
    let mut tried = HashSet::new();
    steps.filter(|step| tried.insert(step.clone())).take(ATTEMPTS).find_map(|(step, refutes)| {
        let knowledge = knowledge.assuming(step);
        let proof = Search::new(&knowledge).prove(hypothesis, refutes)?;
        let sites = check(&proof, hypothesis, &knowledge)?;
        let steps = proof.chains.iter().flat_map(|chain| &chain.steps).zip(sites.iter().flatten());
        let [site] = Vec::from_iter(
            steps.filter(|(step, _)| step.rule == Rule::Assumption).map(|(_, site)| site),
        )[..] else {
            return None;
        };
        let [narrow, wide] = site.narrow_and_wide();
        // An encoder takes a bat for an animal wherever it stands. Only under "no" is there a gain in asking.
        let is_of_sense = nouns_beyond(narrow, wide).any(|noun| {
            nouns_beyond(wide, narrow).any(|class| {
                knowledge.wordnet.has_sense_under([noun, class])
                    && !knowledge.wordnet.has_sense_under([class, noun])
            })
        });
        let clauses = site.affirmative();
        let is_plain = clauses
            .iter()
            .all(|clause| has_no_logic(clause) && english::opens_with_its_subject(clause))
            && !(is_of_sense && site.polarity == Polarity::Up);
        let step = clauses.each_ref().map(|term| format!("{}.", capitalised(&english::text(term))));
        (is_plain && step[0] != step[1])
            .then(|| Conjecture::new(step, evidence::lines(&proof, &sites, &knowledge)))
    })
}

/// The nouns of a term that another lacks.
fn nouns_beyond<'a>(term: &'a Term, other: &Term) -> impl Iterator<Item = &'a str> {
    let nouns = term
        .subterms()
        .into_iter()
        .filter(|it| it.form() == Form::Kind)
        .map(|it| &*it.word().lemma);
    nouns.filter(|noun| !words(other).contains(noun))
}

fn words(term: &Term) -> Vec<&str> {
    let lexical = term.subterms().into_iter().filter(|it| it.form().is_lexical());
    lexical.flat_map(|it| it.word().lemma.split(' ')).collect()
}

/// How many words a step brings in, takes away and has in all, if it only rewords a phrase. What is
/// only added is a new claim.
fn size([narrow, wide]: &[Term; 2], knowledge: &Knowledge) -> Option<[usize; 3]> {
    let [ours, theirs] = [words(narrow), words(wide)];
    let missing =
        |these: &[&str], those: &[&str]| these.iter().filter(|word| !those.contains(word)).count();
    let [lost, gained] = match narrow.form() {
        // In a whole clause, a word that has moved has changed.
        Form::Sentence(_) => {
            let before = ours.iter().zip(&theirs).take_while(|(one, other)| one == other).count();
            let backwards = ours[before..].iter().rev().zip(theirs[before..].iter().rev());
            let shared = before + backwards.take_while(|(one, other)| one == other).count();
            [ours.len() - shared, theirs.len() - shared]
        }
        _ => [missing(&ours, &theirs), missing(&theirs, &ours)],
    };
    let is_reordering = narrow.form() == Form::Link
        && [narrow, wide].iter().any(|it| it.word().is(vocabulary::OPAQUE_LINKS));
    let is_small = discriminant(&narrow.form()) == discriminant(&wide.form())
        && (1..=MOST_LOST).contains(&lost)
        && gained <= MOST_GAINED
        && narrow.gaps() == wide.gaps()
        && has_no_logic(narrow)
        && has_no_logic(wide)
        && !is_reordering
        && !knowledge.opposes([narrow, wide]);
    is_small.then_some([gained, lost, ours.len() + theirs.len()])
}

/// Negation, quantity and order are never left to an encoder.
fn has_no_logic(term: &Term) -> bool {
    let is_plain = |term: &&Term| match term.form() {
        Form::Sentence(quantifier) | Form::Nominal(quantifier) => quantifier.is_existential(),
        form => !matches!(form, Form::Not | Form::If | Form::Or | Form::Comparison),
    };
    term.subterms().iter().all(is_plain)
        && !words(term).into_iter().any(|word| {
            vocabulary::is_negative(word) || word == "than" || word.contains(char::is_numeric)
        })
}

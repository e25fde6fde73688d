//! Finds the one small step that a failed search lacked, for an encoder to vouch for.
//!
//! The step must stand in a downward place. Anywhere else it would be all that the pair asks, and the
//! proof would add nothing to the encoder's word.

use std::collections::HashSet;
use std::mem::discriminant;

use sequitur_language::lexicon::WordNet;
use sequitur_types::Polarity;

use super::checker::check;
use super::knowledge::Knowledge;
use super::reading::Reading;
use super::review::Review;
use super::rules::Rule;
use super::search::{Failure, Search};
use super::site::Site;
use super::term::{Form, Term};
use super::{english, lexicon};

/// The most content words that a step may take away, and bring in.
const MOST_LOST: usize = 5;
const MOST_GAINED: usize = 4;
/// How many steps are tried, the smallest first.
const ATTEMPTS: usize = 24;

/// The `failures` are those of the searches for a proof and for a refutation.
pub fn conjecture(reading: &Reading, failures: &[Failure; 2], wordnet: &WordNet) -> Option<Review> {
    let knowledge = reading.knowledge(wordnet);
    let mut steps = Vec::new();
    for (failure, refutes) in failures.iter().zip([false, true]) {
        let sized = |step: &[Term; 2]| Some((size(step, &knowledge)?, step.clone(), refutes));
        steps.extend(failure.steps.iter().filter_map(sized));
    }
    steps.sort_by_key(|(size, ..)| *size);
    let steps = steps.into_iter().map(|(_, step, refutes)| (step, refutes));
    let mut tried = HashSet::new();
    steps.filter(|step| tried.insert(step.clone())).take(ATTEMPTS).find_map(|(step, refutes)| {
        let knowledge = knowledge.assuming(step);
        let proof = Search::new(&knowledge).prove(&reading.hypothesis, refutes)?;
        let sites = check(&proof, &reading.hypothesis, &knowledge)?;
        let steps = proof.chains.iter().flat_map(|chain| &chain.steps).zip(sites.iter().flatten());
        let assumed = Vec::from_iter(steps.filter(|(step, _)| step.rule == Rule::Assumption));
        matches!(assumed[..], [(_, site)] if may_ask(site))
            .then(|| reading.review(&proof, &knowledge))?
    })
}

/// The words that differ must stand where a wider word would do: not after "because" or "regret".
fn may_ask(site: &Site) -> bool {
    let clauses = site.affirmative();
    let [ours, theirs] = clauses.each_ref().map(english::sentence);
    let is_shared = |word: &english::Said| {
        [&ours, &theirs].iter().all(|it| it.iter().any(|it| it.text == word.text))
    };
    let mut differing = ours.iter().chain(&theirs).filter(|it| !is_shared(it)).peekable();
    site.polarity == Polarity::Down
        && clauses
            .iter()
            .all(|clause| has_no_logic(clause) && english::opens_with_its_subject(clause))
        && differing.peek().is_some()
        && differing.all(|it| it.polarity.is_none_or(|it| it == Polarity::Up))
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
    let [lost, gained] = [missing(&ours, &theirs), missing(&theirs, &ours)];
    let is_downward =
        [narrow, wide].iter().any(|it| it.subterms().iter().any(|it| it.word().is_downward));
    let is_small = is_downward
        && discriminant(&narrow.form()) == discriminant(&wide.form())
        && (1..=MOST_LOST).contains(&lost)
        && gained <= MOST_GAINED
        && narrow.gaps() == wide.gaps()
        && has_no_logic(narrow)
        && has_no_logic(wide)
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
            lexicon::is_negative(word) || word == "than" || word.contains(char::is_numeric)
        })
}

//! What holds of every proof, tried on random sentences.

mod author;
mod world;

use author::{Author, TOPICS};
use fastrand::Rng;
use sequitur_language::lexicon::WordNet;
use world::World;

use super::checker::check;
use super::counterexample::counterexample;
use super::english;
use super::knowledge::Knowledge;
use super::proof::Proof;
use super::rules::{REWRITES, Rule};
use super::search::Search;
use super::term::{Form, Term};
use super::word::Word;

/// Premises and a hypothesis: two sentences that are nearly the same.
fn edits() -> impl Iterator<Item = (Vec<Term>, Term)> {
    (0..3000).map(|seed| {
        let [premise, hypothesis] = [1, 2].map(|side| {
            Author { shared: Rng::with_seed(seed), own: Rng::with_seed(side << 32 | seed) }
                .sentence()
        });
        (vec![premise], hypothesis)
    })
}

/// Or up to three sentences and a fourth, on one topic.
fn arguments() -> impl Iterator<Item = (Vec<Term>, Term)> {
    (0..5000).map(|seed| {
        let mut author = Author { shared: Rng::with_seed(seed), own: Rng::with_seed(!seed) };
        if seed >= 4900 {
            return author.two_conditions();
        }
        let topic = seed as usize % TOPICS;
        (
            Vec::from_iter((0..=seed / TOPICS as u64 % 3).map(|_| author.claim(topic))),
            author.claim(topic),
        )
    })
}

/// Each proof that the search finds for some `problems`, with what it was found from.
fn for_each_proof(
    problems: impl Iterator<Item = (Vec<Term>, Term)>,
    mut examine: impl FnMut(&Proof, &Term, &Knowledge),
) {
    let wordnet = WordNet::small();
    let mut found = 0;
    for (premises, hypothesis) in problems {
        let knowledge = Knowledge::new(premises, &wordnet);
        for refutes in [false, true] {
            let proof = Search::new(&knowledge).prove(&hypothesis, refutes);
            if let Some(proof) = proof.filter(|proof| !proof.chains[0].steps.is_empty()) {
                examine(&proof, &hypothesis, &knowledge);
                found += 1;
            }
        }
    }
    assert!(found > 300, "only {found} proofs");
}

fn worlds() -> Vec<World> {
    let mut random = Rng::with_seed(1);
    (0..200).map(|_| World::new(&mut random)).collect()
}

fn problem(knowledge: &Knowledge, hypothesis: &Term) -> String {
    Vec::from_iter(knowledge.premises.iter().chain([hypothesis]).map(english::text)).join(" / ")
}

fn written(proof: &Proof) -> String {
    let steps = proof.chains.iter().flat_map(|chain| &chain.steps);
    String::from_iter(
        steps.map(|step| format!("\n{:?}: {}", step.rule, english::text(&step.result))),
    )
}

#[test]
fn every_proof_passes_the_checker() {
    for_each_proof(edits().chain(arguments()), |proof, hypothesis, knowledge| {
        assert!(
            check(proof, hypothesis, knowledge).is_some(),
            "{}",
            problem(knowledge, hypothesis)
        );
    });
}

#[test]
fn a_tampered_proof_fails_the_checker() {
    let mut random = Rng::with_seed(1);
    for_each_proof(edits().chain(arguments()), |proof, hypothesis, knowledge| {
        let index = random.usize(..proof.chains[0].steps.len());
        let stray = Term::leaf(Form::Quality, Word::new("stray")).predicate();
        let tamperings: [&dyn Fn(&mut Proof); 6] = [
            &|proof| proof.refutes ^= true,
            &|proof| proof.chains[0].premise = knowledge.premises.len(),
            &|proof| {
                let rule = &mut proof.chains[0].steps[index].rule;
                *rule = if *rule == Rule::Converse { Rule::Quantifier } else { Rule::Converse };
            },
            &|proof| proof.chains[0].steps[index].rule = Rule::Assumption,
            &|proof| {
                proof.chains[0].steps[index].result = proof.chains[0].steps[index].result.negated()
            },
            &|proof| {
                let step = &mut proof.chains[0].steps[index];
                step.result = step.result.adding([stray.clone()]);
            },
        ];
        for tamper in tamperings {
            let mut tampered = proof.clone();
            tamper(&mut tampered);
            assert!(
                check(&tampered, hypothesis, knowledge).is_none(),
                "{}: {}",
                problem(knowledge, hypothesis),
                written(&tampered)
            );
        }
    });
}

#[test]
fn no_world_makes_the_premises_true_and_what_was_proved_false() {
    let worlds = worlds();
    let mut tried = Vec::new();
    for_each_proof(edits().chain(arguments()), |proof, hypothesis, knowledge| {
        let steps = || proof.chains.iter().flat_map(|chain| &chain.steps);
        let sentences = || knowledge.premises.iter().chain(steps().map(|step| &step.result));
        // Of a name, that one rule is a law of logic. Otherwise it is a convention of speech.
        let is_of_names = || {
            sentences()
                .flat_map(Term::subterms)
                .all(|it| !matches!(it.form(), Form::Sentence(_)) || it.is_named())
        };
        if steps().all(|step| step.rule != Rule::SameScene) || is_of_names() {
            let is_model = |world: &&World| {
                knowledge.premises.iter().all(|it| world.holds(it, 0))
                    && sentences().all(|it| world.has_all_that_is_meant_by(it))
            };
            for world in worlds.iter().filter(is_model) {
                assert_eq!(
                    world.holds(hypothesis, 0),
                    !proof.refutes,
                    "{}: {}",
                    problem(knowledge, hypothesis),
                    written(proof)
                );
                tried.extend(
                    steps()
                        .map(|step| step.rule)
                        .filter(|rule| !tried.contains(rule))
                        .collect::<Vec<_>>(),
                );
            }
        }
    });
    let rewrite = |name| Rule::Rewrite(REWRITES.iter().position(|it| it.name == name).unwrap());
    for rule in ["contraposition", "only", "transitivity"].map(rewrite) {
        assert!(tried.contains(&rule), "{rule:?} was never tried");
    }
    for rule in [Rule::Law, Rule::Detachment, Rule::Adjunction] {
        assert!(
            (0..3).any(|premise| tried.contains(&rule(premise))),
            "{:?} was never tried",
            rule(0)
        );
    }
}

#[test]
fn a_proof_with_an_assumed_step_holds_wherever_that_step_does() {
    let worlds = worlds();
    let wordnet = WordNet::small();
    let step = ["dog", "poodle"].map(|noun| Term::leaf(Form::Kind, Word::new(noun)));
    let mut tried = 0;
    for (premises, hypothesis) in edits() {
        let plain = Knowledge::new(premises, &wordnet);
        let knowledge = plain.assuming(step.clone());
        let Some(proof) = Search::new(&knowledge).prove(&hypothesis, false) else { continue };
        if proof.chains[0].steps.iter().any(|step| step.rule == Rule::Assumption) {
            assert!(
                check(&proof, &hypothesis, &knowledge).is_some()
                    && check(&proof, &hypothesis, &plain).is_none()
            );
            for world in
                worlds.iter().filter(|it| it.bears_out(&step) && it.holds(&plain.premises[0], 0))
            {
                assert!(world.holds(&hypothesis, 0), "{}", problem(&plain, &hypothesis));
                tried += 1;
            }
        }
    }
    assert!(tried > 300, "only {tried} worlds");
}

#[test]
fn a_counterexample_is_given_only_where_some_world_is_one() {
    let worlds = worlds();
    let wordnet = WordNet::small();
    let mut given = 0;
    for (premises, hypothesis) in edits() {
        let knowledge = Knowledge::new(premises, &wordnet);
        let is_unproved = [false, true]
            .iter()
            .all(|&refutes| Search::new(&knowledge).prove(&hypothesis, refutes).is_none());
        if is_unproved && counterexample(&hypothesis, &knowledge).is_some() {
            let is_one = |world: &World| {
                world.holds(&knowledge.premises[0], 0) && !world.holds(&hypothesis, 0)
            };
            let mut random = Rng::with_seed(given);
            let more = (0..20_000).map(|_| World::new(&mut random));
            assert!(
                worlds.iter().any(is_one) || more.into_iter().any(|it| is_one(&it)),
                "{}",
                problem(&knowledge, &hypothesis)
            );
            given += 1;
        }
    }
    assert!(given > 100, "only {given} counter-examples");
}

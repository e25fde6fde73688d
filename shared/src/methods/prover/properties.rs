//! What holds of every proof, tried on random sentences.

use fastrand::Rng;

use super::checker::check;
use super::english;
use super::knowledge::Knowledge;
use super::proof::Proof;
use super::quantifier::Quantifier::{self, AtLeast, Between, Every, Most};
use super::rules::Rule;
use super::search::Search;
use super::term::{Form, Role, Term};
use super::word::Word;
use crate::lexicon::WordNet;

const NOUNS: [&str; 3] = ["poodle", "dog", "animal"];
const QUANTIFIERS: [Quantifier; 7] =
    [Quantifier::Some, Quantifier::Some, Every, Most, AtLeast(2), AtLeast(3), Between(1, 1)];

/// A random sentence. Each choice is drawn from `shared`, or now and then from `own`, so that two
/// sentences with one `shared` seed are nearly the same.
struct Author {
    shared: Rng,
    own: Rng,
}

impl Author {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        let usual = self.shared.usize(..options.len());
        options[if self.own.u8(..6) == 0 { self.own.usize(..options.len()) } else { usual }]
    }

    fn description(&mut self) -> Vec<Term> {
        let noun = Term::leaf(Form::Kind, Word::new(self.pick(&NOUNS)));
        let red = Term::leaf(Form::Quality, Word::new("red"));
        self.pick(&[true, false]).then_some(red).into_iter().chain([noun]).collect()
    }

    fn perhaps_negated(&mut self, term: Term) -> Term {
        if self.pick(&[true, false, false]) { term.negated() } else { term }
    }

    fn sentence(&mut self) -> Term {
        let object = Term::joining(Form::Nominal(self.pick(&QUANTIFIERS)), self.description());
        let arguments = vec![Term::gap(Role::Subject), object.playing(Role::Object)];
        let event = Term::new(Form::Event, Word::verb("see", "sees"), arguments);
        let sentence = Term::joining(Form::Sentence(self.pick(&QUANTIFIERS)), self.description());
        let sentence = sentence.adding([self.perhaps_negated(event).predicate()]);
        self.perhaps_negated(sentence)
    }
}

/// Each proof that the search finds between two random sentences, with what it was found from.
fn for_each_proof(mut examine: impl FnMut(&Proof, &Term, &Knowledge)) {
    let wordnet = WordNet::small();
    let mut found = 0;
    for seed in 0..3000 {
        let [premise, hypothesis] = [1, 2].map(|side| {
            Author { shared: Rng::with_seed(seed), own: Rng::with_seed(side << 32 | seed) }
                .sentence()
        });
        let knowledge = Knowledge::new(vec![premise], &wordnet);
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

#[test]
fn every_proof_passes_the_checker() {
    for_each_proof(|proof, hypothesis, knowledge| {
        assert!(check(proof, hypothesis, knowledge).is_some(), "{}", english::text(hypothesis));
    });
}

#[test]
fn a_tampered_proof_fails_the_checker() {
    let mut random = Rng::with_seed(1);
    for_each_proof(|proof, hypothesis, knowledge| {
        let index = random.usize(..proof.chains[0].steps.len());
        let stray = Term::leaf(Form::Quality, Word::new("stray")).predicate();
        let tamperings: [&dyn Fn(&mut Proof); 5] = [
            &|proof| proof.refutes ^= true,
            &|proof| proof.chains[0].premise = 1,
            &|proof| proof.chains[0].steps[index].rule = Rule::Containment,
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
            assert!(check(&tampered, hypothesis, knowledge).is_none(), "{tampered:#?}");
        }
    });
}

/// A few animals, in which any sentence of an [`Author`] is true or false.
struct World {
    /// For each, the index of its narrowest noun, and whether it is red.
    animals: Vec<(usize, bool)>,
    sees: Vec<Vec<bool>>,
}

impl World {
    /// It has a red poodle, so that "every" is always said of something.
    fn new(random: &mut Rng) -> Self {
        let others =
            Vec::from_iter((0..random.usize(..5)).map(|_| (random.usize(..3), random.bool())));
        let animals = [vec![(0, true)], others].concat();
        let chance = random.f64();
        let row = |_| animals.iter().map(|_| random.f64() < chance).collect();
        Self { sees: animals.iter().map(row).collect(), animals }
    }

    /// Whether a sentence is true, or a property is true of `it`.
    fn holds(&self, term: &Term, it: usize) -> bool {
        let all = |parts: &[Term], it| parts.iter().all(|part| self.holds(part, it));
        match term.form() {
            Form::Kind => NOUNS[self.animals[it].0..].contains(&term.word().lemma.as_str()),
            Form::Quality => self.animals[it].1,
            Form::Not => !all(term.parts(), it),
            Form::Event => {
                self.quantifies(term.part(Role::Object).unwrap(), |seen| self.sees[it][seen])
            }
            _ => self.quantifies(term, |it| all(&term.halves().1, it)),
        }
    }

    fn quantifies(&self, term: &Term, is_true_of: impl Fn(usize) -> bool) -> bool {
        let is_described = |&it: &usize| term.halves().0.iter().all(|part| self.holds(part, it));
        let described: Vec<usize> = (0..self.animals.len()).filter(is_described).collect();
        let count = described.iter().filter(|&&it| is_true_of(it)).count();
        match term.quantifier().unwrap() {
            Every => count == described.len(),
            Most => 2 * count > described.len(),
            AtLeast(least) => count as u64 >= least,
            Between(least, most) => (least..=most).contains(&(count as u64)),
            _ => count > 0,
        }
    }
}

#[test]
fn no_world_makes_the_premise_true_and_what_was_proved_false() {
    let mut random = Rng::with_seed(1);
    let worlds: Vec<World> = (0..200).map(|_| World::new(&mut random)).collect();
    for_each_proof(|proof, hypothesis, knowledge| {
        // That one rule is a convention of speech, not a law of logic.
        if proof.chains[0].steps.iter().all(|step| step.rule != Rule::SameScene) {
            for world in worlds.iter().filter(|world| world.holds(&knowledge.premises[0], 0)) {
                let [premise, claim] = [&knowledge.premises[0], hypothesis].map(english::text);
                assert_eq!(world.holds(hypothesis, 0), !proof.refutes, "{premise} / {claim}");
            }
        }
    });
}

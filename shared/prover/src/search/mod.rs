//! Looks for a proof. Nothing here is trusted: the checker has the last word.

mod bridge;
mod parts;

use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::knowledge::Knowledge;
use super::proof::{Chain, Proof, Step, goals};
use super::rules::{Rule, premises, same_scene};
use super::term::{Form, Role, Term};

/// How many pairs of terms a search may compare. It bounds the work, so that the verdict does not
/// depend on the machine.
const BUDGET: usize = 20_000;

/// Steps from one term to another that it implies.
type Path = Vec<Step>;

/// By a term's identity, and whether only reversible rules were wanted. The term is kept alive beside its rewritings.
type Rewritings = HashMap<((usize, Role), bool), (Term, Rc<[Step]>), FixedState>;

pub struct Search<'a> {
    knowledge: &'a Knowledge<'a>,
    /// The premise that the chain starts from, which is no law for itself.
    premise: usize,
    spent: usize,
    /// By the two terms, and whether they had to be equivalent.
    known: HashMap<(Term, Term, bool), Option<Path>, FixedState>,
    rewritten: Rewritings,
    /// How many parts the match had paired that found the obstacle.
    furthest: usize,
    pub failure: Failure,
}

/// What a search that found no proof has learnt.
#[derive(Default)]
pub struct Failure {
    /// The part that nothing led to, or that could not be left out.
    pub obstacle: Option<Term>,
    /// Each term that did not lead to another, with that other.
    pub steps: Vec<[Term; 2]>,
}

impl<'a> Search<'a> {
    pub fn new(knowledge: &'a Knowledge<'a>) -> Self {
        let (known, rewritten, failure) = Default::default();
        Self { knowledge, premise: 0, spent: 0, known, rewritten, furthest: 0, failure }
    }

    fn is_exhausted(&self) -> bool {
        self.spent >= BUDGET
    }

    pub fn prove(&mut self, hypothesis: &Term, refutes: bool) -> Option<Proof> {
        let is_one_scene = refutes && suggests_one_scene(hypothesis, self.knowledge);
        let starts = self.starts(is_one_scene);
        let chain = |goal: Term| {
            ends(&goal, is_one_scene).into_iter().find_map(|(end, last)| {
                let chains = starts.iter().filter_map(|start| self.extend(start, &end));
                let mut chain = chains.min_by_key(|chain| chain.steps.len())?;
                chain.steps.extend(last);

                Some(chain)
            })
        };
        let chains = goals(hypothesis, refutes).into_iter().map(chain).collect::<Option<_>>()?;
        Some(Proof { refutes, chains })
    }

    /// Each premise, and what conditionals add to them.
    fn starts(&mut self, is_one_scene: bool) -> Vec<Chain> {
        let all = &self.knowledge.premises;
        let mut starts: Vec<_> =
            (0..all.len()).map(|premise| Chain { premise, steps: Vec::new() }).collect();
        let rules = |index: usize| {
            premises::conditionals(&all[index]).into_iter().map(move |it| (index, it))
        };
        let mut unused = Vec::from_iter((0..all.len()).flat_map(rules));
        // A condition may have several parts, which several premises give.
        if unused.iter().any(|(_, [condition, _])| condition.form() == Form::And) {
            starts.extend(self.conjunction());
        }
        let mut visited = 0;
        while let Some(start) = starts.get(visited).cloned() {
            unused.retain(|(index, [condition, consequence])| {
                let Some(mut chain) = self.extend(&start, condition) else { return true };
                chain.steps.push(Rule::Detachment(*index).giving(consequence));
                starts.push(chain);
                false
            });
            visited += 1;
        }
        for (premise, sentence) in all.iter().enumerate().filter(|_| is_one_scene) {
            for conjunct in sentence.conjuncts() {
                let Some(opposite) = same_scene(&conjunct) else { continue };
                let picked = (conjunct != *sentence).then(|| Rule::Connective.giving(&conjunct));
                let steps = picked.into_iter().chain([Rule::SameScene.giving(&opposite.negated())]);
                starts.push(Chain { premise, steps: steps.collect() });
            }
        }
        starts
    }

    /// All the premises that are no conditionals, joined.
    fn conjunction(&self) -> Option<Chain> {
        let all = &self.knowledge.premises;
        let mut facts =
            (0..all.len()).filter(|&it| all[it].is_sentence() && all[it].form() != Form::If);
        let mut chain = Chain { premise: facts.next()?, steps: Vec::new() };
        for rule in facts.map(Rule::Adjunction) {
            chain.steps.push(rule.giving(rule.results(chain.last(all), self.knowledge).first()?));
        }
        Some(chain)
    }

    fn extend(&mut self, start: &Chain, end: &Term) -> Option<Chain> {
        if self.premise != start.premise {
            self.premise = start.premise;
            self.known.clear();
        }
        let mut path = self.bridge(start.last(&self.knowledge.premises), end, false)?;
        end_on(&mut path, end);
        Some(Chain { premise: start.premise, steps: [start.steps.clone(), path].concat() })
    }
}

/// "A man is sitting" and "A man is standing" may be about two men. A negation answers the other
/// text, and "the" points back to it. Outside a scene, "the red door" need not be "the door".
fn suggests_one_scene(hypothesis: &Term, knowledge: &Knowledge) -> bool {
    let texts = || knowledge.premises.iter().chain([hypothesis]);
    let subject = |term: &Term| term.with_parts(term.halves().0);
    let mut given = knowledge.premises.iter().flat_map(Term::conjuncts);
    let is_same =
        |term: Term| hypothesis.conjuncts().iter().any(|own| subject(own) == subject(&term));
    let denies = texts().flat_map(Term::subterms).any(|term| term.form() == Form::Not);
    (hypothesis.is(&["the"]) || denies && !hypothesis.is(&["another"]))
        && (texts().any(Term::is_scene) || given.any(is_same))
}

/// The terms that it is enough to reach, each with the steps from there to the goal.
fn ends(goal: &Term, is_one_scene: bool) -> Vec<(Term, Path)> {
    let mut ends = vec![(goal.clone(), Vec::new())];
    if is_one_scene && goal.form() == Form::Not {
        // To deny one conjunct is to deny them all.
        for conjunct in goal.parts() {
            let Some(opposite) = same_scene(conjunct) else { continue };
            let mut denied = goal.with_parts(vec![conjunct.clone()]);
            let mut steps = vec![Rule::SameScene.giving(&denied)];
            for other in goal.parts().iter().filter(|other| !std::ptr::eq(*other, conjunct)) {
                denied = denied.adding([other.clone()]);
                steps.push(Rule::Part.giving(&denied));
            }
            ends.push((opposite, steps));
        }
    }
    ends
}

/// The same path, walked from its end to `start`.
fn reversed(start: &Term, path: &[Step]) -> Path {
    let before = |index: usize| index.checked_sub(1).map_or(start, |index| &path[index].result);
    let steps = path.iter().enumerate().rev();
    steps.map(|(index, step)| step.rule.giving(before(index))).collect()
}

/// Gives the last step the wording of `end`, which it is equal to.
fn end_on(path: &mut Path, end: &Term) {
    if let Some(last) = path.last_mut() {
        last.result = end.clone();
    }
}

//! Looks for a proof. Nothing here is trusted: the checker has the last word.

mod bridge;
mod parts;

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::knowledge::Knowledge;
use super::proof::{Chain, Proof, Step, goals};
use super::rules::{Rule, premises, same_scene};
use super::term::{Form, Term};

/// How many pairs of terms a search may compare. It bounds the work, so that the verdict does not
/// depend on the machine.
const BUDGET: usize = 20_000;

/// Steps from one term to another that it implies.
type Path = Vec<Step>;

pub struct Search<'a> {
    knowledge: &'a Knowledge<'a>,
    /// The premise that the chain starts from, which is no law for itself.
    premise: usize,
    spent: usize,
    /// By the two terms, and whether they had to be equivalent.
    known: HashMap<(Term, Term, bool), Option<Path>, FixedState>,
    /// The part that stopped the match that had come furthest, and how far that was.
    obstacle: Option<(usize, Term)>,
    /// Each term that did not lead to another, with that other.
    failures: Vec<[Term; 2]>,
}

/// What a search that found no proof has learnt.
pub struct Failure {
    /// The part that nothing led to, or that could not be left out.
    pub obstacle: Option<Term>,
    /// Each term that did not lead to another, with that other.
    pub steps: Vec<[Term; 2]>,
    pub is_exhausted: bool,
}

impl<'a> Search<'a> {
    pub fn new(knowledge: &'a Knowledge<'a>) -> Self {
        Self {
            knowledge,
            premise: 0,
            spent: 0,
            known: HashMap::default(),
            obstacle: None,
            failures: Vec::new(),
        }
    }

    fn is_exhausted(&self) -> bool {
        self.spent >= BUDGET
    }

    pub fn into_failure(self) -> Failure {
        let is_exhausted = self.is_exhausted();
        Failure {
            obstacle: self.obstacle.map(|(_, part)| part),
            steps: self.failures,
            is_exhausted,
        }
    }

    pub fn prove(&mut self, hypothesis: &Term, refutes: bool) -> Option<Proof> {
        let is_one_scene = refutes && suggests_one_scene(hypothesis, self.knowledge);
        let starts = self.starts(is_one_scene);
        let chain = |goal: Term| {
            let ends = ends(&goal, is_one_scene);
            let mut pairs =
                ends.iter().flat_map(|end| starts.iter().map(move |start| (start, end)));
            pairs.find_map(|(start, (end, last))| {
                let mut chain = self.extend(start, end)?;
                chain.steps.extend_from_slice(last);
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
        let mut unused: Vec<_> = (all.iter().enumerate())
            .flat_map(|(index, premise)| {
                premises::conditionals(premise).into_iter().map(move |terms| (index, terms))
            })
            .collect();
        // A condition may have several parts, which several premises give.
        if unused.iter().any(|(_, [condition, _])| condition.form() == Form::And) {
            starts.extend(self.conjunction());
        }
        let mut visited = 0;
        while let Some(start) = starts.get(visited).cloned() {
            unused.retain(|(index, [condition, consequence])| {
                let Some(mut chain) = self.extend(&start, condition) else { return true };
                chain
                    .steps
                    .push(Step { rule: Rule::Detachment(*index), result: consequence.clone() });
                starts.push(chain);
                false
            });
            visited += 1;
        }
        for (premise, sentence) in all.iter().enumerate().filter(|_| is_one_scene) {
            for (mut steps, conjunct) in conjuncts(sentence) {
                let Some(opposite) = same_scene(&conjunct) else { continue };
                steps.push(Step { rule: Rule::SameScene, result: opposite.negated() });
                starts.push(Chain { premise, steps });
            }
        }
        starts
    }

    /// All the premises that are no conditionals, joined.
    fn conjunction(&self) -> Option<Chain> {
        let mut facts = self
            .knowledge
            .premises
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_sentence() && it.form() != Form::If);
        let (premise, first) = facts.next()?;
        let mut steps: Path = Vec::new();
        for (index, _) in facts {
            let rule = Rule::Adjunction(index);
            let result = rule
                .results(steps.last().map_or(first, |step| &step.result), self.knowledge)
                .pop()?;
            steps.push(Step { rule, result });
        }
        Some(Chain { premise, steps })
    }

    fn extend(&mut self, start: &Chain, end: &Term) -> Option<Chain> {
        if self.premise != start.premise {
            self.premise = start.premise;
            self.known.clear();
        }
        let first = &self.knowledge.premises[start.premise];
        let mut path =
            self.bridge(start.steps.last().map_or(first, |step| &step.result), end, false)?;
        end_on(&mut path, end);
        Some(Chain { premise: start.premise, steps: [start.steps.clone(), path].concat() })
    }
}

/// "A man is sitting" and "A man is standing" may be about two men. A negation answers the other
/// text, and "the" points back to it.
fn suggests_one_scene(hypothesis: &Term, knowledge: &Knowledge) -> bool {
    let mut terms = knowledge.premises.iter().chain([hypothesis]).flat_map(Term::subterms);
    hypothesis.word().is(&["the"]) || terms.any(|term| term.form() == Form::Not)
}

/// Each conjunct of a term, with the step that leads there.
fn conjuncts(term: &Term) -> Vec<(Path, Term)> {
    let pick =
        |part: &Term| (vec![Step { rule: Rule::Connective, result: part.clone() }], part.clone());
    match term.form() == Form::And {
        true => term.parts().iter().map(pick).collect(),
        false => vec![(Vec::new(), term.clone())],
    }
}

/// The terms that it is enough to reach, each with the steps from there to the goal.
fn ends(goal: &Term, is_one_scene: bool) -> Vec<(Term, Path)> {
    let mut ends = vec![(goal.clone(), Vec::new())];
    if is_one_scene && goal.form() == Form::Not {
        // To deny one conjunct is to deny them all.
        for conjunct in goal.parts() {
            let Some(opposite) = same_scene(conjunct) else { continue };
            let mut denied = goal.with_parts(vec![conjunct.clone()]);
            let mut steps = vec![Step { rule: Rule::SameScene, result: denied.clone() }];
            for other in goal.parts().iter().filter(|other| !std::ptr::eq(*other, conjunct)) {
                denied = denied.adding([other.clone()]);
                steps.push(Step { rule: Rule::Part, result: denied.clone() });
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
    steps.map(|(index, step)| Step { rule: step.rule, result: before(index).clone() }).collect()
}

/// Gives the last step the wording of `end`, which it is equal to.
fn end_on(path: &mut Path, end: &Term) {
    if let Some(last) = path.last_mut() {
        last.result = end.clone();
    }
}

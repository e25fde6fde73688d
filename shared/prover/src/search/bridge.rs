//! From one term to another: a few rewrites of each, and then head against head.

use std::mem::discriminant;
use std::rc::Rc;

use super::{Path, Search, reversed};
use crate::knowledge::Knowledge;
use crate::proof::Step;
use crate::rules::{REWRITES, Rule, swapped};
use crate::term::{Form, Term};

/// How many rewritings are tried of the term that is given, and of the one that is wanted.
const VARIANTS: [usize; 2] = [32, 8];

impl Search<'_> {
    /// Steps from `narrow` to `wide`. If `is_flat`, each must hold backwards too.
    pub(super) fn bridge(&mut self, narrow: &Term, wide: &Term, is_flat: bool) -> Option<Path> {
        if narrow == wide {
            return Some(Vec::new());
        }
        if !is_flat && self.knowledge.assumes([narrow, wide]) {
            return Some(vec![Rule::Assumption.giving(wide)]);
        }
        let key = (narrow.clone(), wide.clone(), is_flat);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        // A search that comes back to this pair has gone in a circle.
        self.known.insert(key.clone(), None);
        let path = self.meet(narrow, wide, is_flat).or_else(|| {
            let starts = self.variants(narrow, is_flat, VARIANTS[0]);
            let ends = self.variants(wide, true, VARIANTS[1]);
            let pairs = ends.iter().flat_map(|end| starts.iter().map(move |start| (start, end)));
            pairs.skip(1).find_map(|((start, first), (end, last))| {
                let middle = self.meet(start, end, is_flat)?;
                Some([first.clone(), middle, reversed(wide, last)].concat())
            })
        });
        if path.is_none() && !is_flat {
            self.failure.steps.push([narrow.clone(), wide.clone()]);
        }
        self.known.insert(key, path.clone());
        path
    }

    /// The term and what rewrites make of it, the nearest first.
    fn variants(&mut self, term: &Term, reversibly: bool, most: usize) -> Vec<(Term, Path)> {
        let others = (0..self.knowledge.premises.len()).filter(|&index| index != self.premise);
        let laws = others.flat_map(|index| [Rule::Law(index), Rule::Detachment(index)]);
        let laws = Vec::from_iter(laws.filter(|rule| !reversibly || rule.is_reversible()));
        let mut found = vec![(term.clone(), Vec::new())];
        let mut visited = 0;
        while visited < found.len() && found.len() < most && !self.is_exhausted() {
            self.spent += 1;
            let (term, path) = found[visited].clone();
            let rewritings = self.rewritings(&term, reversibly);
            let by_laws = laws.iter().flat_map(|&rule| steps(rule, &term, self.knowledge));
            for step in rewritings.iter().cloned().chain(by_laws) {
                if found.iter().all(|(known, _)| *known != step.result) {
                    found.push((step.result.clone(), path.iter().cloned().chain([step]).collect()));
                }
            }
            visited += 1;
        }
        found
    }

    /// What each [rewrite](REWRITES) makes of a term. A search meets the same terms again and again.
    fn rewritings(&mut self, term: &Term, reversibly: bool) -> Rc<[Step]> {
        let rules =
            (0..REWRITES.len()).map(Rule::Rewrite).filter(|it| !reversibly || it.is_reversible());
        let rewrite =
            || (term.clone(), rules.flat_map(|rule| steps(rule, term, self.knowledge)).collect());
        self.rewritten.entry((term.identity(), reversibly)).or_insert_with(rewrite).1.clone()
    }

    /// Steps between two terms as they stand.
    fn meet(&mut self, narrow: &Term, wide: &Term, is_flat: bool) -> Option<Path> {
        if narrow == wide {
            return Some(Vec::new());
        }
        if self.is_exhausted() {
            return None;
        }
        self.spent += 1;
        let aligned = self.head(narrow, wide, is_flat).and_then(|mut path| {
            let start = path.last().map_or(narrow, |step| &step.result).clone();
            path.extend(self.parts(&start, wide, is_flat)?);
            Some(path)
        });
        if aligned.is_some() || is_flat {
            return aligned;
        }
        self.connective(narrow, wide).or_else(|| self.exclusion(narrow, wide))
    }

    /// The step, if one is needed, that gives `narrow` the head of `wide`.
    fn head(&self, narrow: &Term, wide: &Term, is_flat: bool) -> Option<Path> {
        if narrow.has_head_of(wide) {
            return Some(Vec::new());
        }
        let is_alike = discriminant(&narrow.form()) == discriminant(&wide.form());
        let (rule, result) = match narrow.form() {
            Form::Quality | Form::Event | Form::Name | Form::Kind if !is_alike => {
                (Rule::Word, wide.clone())
            }
            _ if !is_alike => return None,
            Form::Sentence(_) | Form::Nominal(_) => (Rule::Quantifier, narrow.with_head_of(wide)),
            Form::Comparison if self.knowledge.opposes([narrow, wide]) => {
                (Rule::Converse, swapped(narrow)?.with_head_of(wide))
            }
            _ => (Rule::Word, narrow.with_head_of(wide)),
        };
        let holds = |from, to| rule.holds(from, to, self.knowledge);
        (holds(narrow, &result) && (!is_flat || holds(&result, narrow)))
            .then(|| vec![Step { rule, result: result.clone() }])
    }

    fn connective(&mut self, narrow: &Term, wide: &Term) -> Option<Path> {
        let step = |result: &Term| vec![Rule::Connective.giving(result)];
        let copies = |of: &Term, like: &Term| {
            like.with_parts(vec![of.clone().modifier(); like.parts().len()])
        };
        let knowledge = self.knowledge;
        let is_conjunct = |it: &&Term| {
            narrow.form() == Form::And && Rule::Connective.holds(narrow, it, knowledge)
        };
        let mut conjuncts = narrow.parts().iter().filter(is_conjunct);
        let picked =
            conjuncts.find_map(|it| Some([step(it), self.bridge(it, wide, false)?].concat()));
        let mut disjuncts = wide.parts().iter().filter(|_| wide.form() == Form::Or);
        let widened = || {
            disjuncts.find_map(|it| Some([self.bridge(narrow, it, false)?, step(wide)].concat()))
        };
        picked.or_else(widened).or_else(|| match (narrow.form(), wide.form()) {
            (Form::Or, _) => {
                Some([self.parts(narrow, &copies(wide, narrow), false)?, step(wide)].concat())
            }
            (_, Form::And) => {
                let repeated = copies(narrow, wide);
                Some([step(&repeated), self.parts(&repeated, wide, false)?].concat())
            }
            _ => None,
        })
    }

    /// To the denial of something that `narrow` excludes, and from there to `wide`.
    fn exclusion(&mut self, narrow: &Term, wide: &Term) -> Option<Path> {
        let is_alike = |it: &&Term| {
            wide.form() == Form::Not && discriminant(&narrow.form()) == discriminant(&it.form())
        };
        wide.parts().iter().filter(is_alike).find_map(|denied| {
            let candidates =
                [Some(denied.with_head_of(narrow)), swapped(denied), Some(narrow.clone())];
            let denial = denied.negated();
            let opposite = (candidates.into_iter().flatten())
                .find(|opposite| Rule::Exclusion.holds(opposite, &denial, self.knowledge))?;
            let first = self.bridge(narrow, &opposite, false)?;
            let last = self.parts(&denial, wide, false)?;
            Some([first, vec![Step { rule: Rule::Exclusion, result: denial }], last].concat())
        })
    }
}

fn steps(rule: Rule, term: &Term, knowledge: &Knowledge) -> impl Iterator<Item = Step> + use<> {
    rule.results(term, knowledge).into_iter().map(move |result| Step { rule, result })
}

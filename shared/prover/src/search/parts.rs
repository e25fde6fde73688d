//! Between two terms with the same head: pairs their parts, and drops or adds the rest.

use sequitur_types::Polarity;

use super::{Path, Search, end_on, reversed};
use crate::proof::Step;
use crate::rules::Rule;
use crate::term::Term;

/// The index of a part on each side, and the steps from the first part to the second.
type Match = ([usize; 2], Path);

impl Search<'_> {
    pub(super) fn parts(&mut self, narrow: &Term, wide: &Term, is_flat: bool) -> Option<Path> {
        let mut matches = Vec::new();
        if !self.pair_up([narrow, wide], is_flat, &mut matches) {
            return None;
        }
        let unmatched = |side: usize, term: &Term| -> Vec<usize> {
            let is_free = |index: &usize| matches.iter().all(|(pair, _)| pair[side] != *index);
            (0..term.parts().len()).filter(is_free).collect()
        };
        let lost = unmatched(0, narrow);
        let gained = unmatched(1, wide);

        let mut path = Vec::new();
        let mut term = narrow.clone();
        let mut step = |rule, result: Term| {
            path.push(Step { rule, result: result.clone() });
            result
        };
        for &index in lost.iter().rev() {
            term = step(Rule::Part, term.without(index));
        }
        matches.sort_by_key(|([index, _], _)| *index);
        for (index, (_, inner)) in matches.into_iter().enumerate() {
            for Step { rule, result } in inner {
                term = step(rule, term.replacing(index, result));
            }
        }
        for index in gained {
            term = step(Rule::Part, term.adding([wide.parts()[index].clone()]));
        }
        end_on(&mut path, wide);
        Some(path)
    }

    /// Finds a partner for every part that cannot be dropped or added.
    fn pair_up(&mut self, terms: [&Term; 2], is_flat: bool, matches: &mut Vec<Match>) -> bool {
        let [narrow, wide] = terms;
        let free = |side: usize| {
            let is_free = |index: &usize| matches.iter().all(|(pair, _)| pair[side] != *index);
            (0..terms[side].parts().len()).filter(is_free).collect::<Vec<_>>()
        };
        let [ours, theirs] = [free(0), free(1)];
        let wanted = theirs.iter().find(|&&j| is_flat || !wide.may_gain(&wide.parts()[j]));
        let kept = ours.iter().find(|&&i| is_flat || !narrow.may_lose(&narrow.parts()[i]));
        let (needy, mut candidates): (&Term, Vec<[usize; 2]>) = match (wanted, kept) {
            (Some(&j), _) => (&wide.parts()[j], ours.iter().map(|&i| [i, j]).collect()),
            (_, Some(&i)) => (&narrow.parts()[i], theirs.iter().map(|&j| [i, j]).collect()),
            (None, None) => return true,
        };
        candidates.sort_by_key(|&[i, j]| narrow.parts()[i] != wide.parts()[j]);
        for pair in candidates {
            let Some(path) = self.part(terms, pair, is_flat) else { continue };
            matches.push((pair, path));
            if self.pair_up(terms, is_flat, matches) {
                return true;
            }
            matches.pop();
        }
        if self.failure.obstacle.is_none() || matches.len() > self.furthest {
            self.furthest = matches.len();
            self.failure.obstacle = Some(needy.clone());
        }
        false
    }

    /// Steps from a part of one term to a part of the other, in the direction that its place allows.
    fn part(&mut self, terms: [&Term; 2], [i, j]: [usize; 2], is_flat: bool) -> Option<Path> {
        let [narrow, wide] = terms;
        let ours = &narrow.parts()[i];
        let theirs = &wide.parts()[j];
        if self.is_exhausted() || narrow.form().place(ours) != wide.form().place(theirs) {
            return None;
        }
        self.spent += 1;
        match narrow.polarity_of(ours) {
            Polarity::Up => self.bridge(ours, theirs, is_flat),
            Polarity::Down => Some(reversed(theirs, &self.bridge(theirs, ours, is_flat)?)),
            Polarity::Flat => self.bridge(ours, theirs, true),
        }
    }
}

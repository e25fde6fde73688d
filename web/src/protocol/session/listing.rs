//! The pairs of a corpus that pass a filter.

use sequitur::uses::Quiz;
use sequitur::{Label, Side, Verdict};

use super::{CorpusSession, Entry};
use crate::protocol::corpus::{Filter, Listing, PAGE, Row};

impl CorpusSession {
    pub(super) fn list(&self, filter: &Filter, pairs: usize) -> Listing {
        let index = |name: &String| self.methods.iter().position(|method| method.name() == name);
        let Some(method) = index(&filter.method) else { return Listing::default() };
        let against = filter.against.as_ref().and_then(index);

        let mut outcomes = self.outcomes(method, pairs).0.into_iter();
        let mut passing = Vec::new();
        for (entry, verdicts) in self.judged(pairs) {
            let outcome = entry.gold.as_ref().and_then(|_| outcomes.next());
            let cell = outcome.map(|outcome| (outcome.gold, outcome.predicted));
            if (filter.cell.is_none() || filter.cell == cell)
                && against.is_none_or(|other| disagree([&verdicts[method], &verdicts[other]]))
            {
                passing.push((entry, verdicts));
            }
        }
        let row = |&(entry, verdicts): &(&Entry, &Vec<Verdict>)| {
            let answer = |index: usize| {
                // Under a cell, the answer is the one that was counted there.
                let counted = filter.cell.as_ref().and_then(|(_, answer)| answer.as_ref());
                let word = match counted.filter(|_| index == method) {
                    Some(label) => label.name(),
                    None => Quiz::word_for(&verdicts[index]),
                };
                (self.methods[index].name().to_owned(), word.to_owned())
            };
            Row {
                texts: Side::BOTH.map(|side| entry.pair.text(side).to_owned()),
                gold: entry.gold.clone(),
                answers: [method].into_iter().chain(against).map(answer).collect(),
            }
        };
        let rows = passing.iter().skip(filter.page * PAGE).take(PAGE).map(row).collect();
        Listing { total: passing.len(), rows }
    }
}

/// To abstain is not to disagree, and "not entailment" agrees with both of its kinds.
fn disagree(verdicts: [&Verdict; 2]) -> bool {
    match verdicts.map(|verdict| verdict.label.as_ref()) {
        [Some(&Label::NotEntailment), Some(other)] | [Some(other), Some(&Label::NotEntailment)] => {
            *other == Label::Entailment
        }
        [Some(one), Some(other)] => one != other,
        _ => false,
    }
}

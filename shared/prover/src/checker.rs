//! Verifies a proof. It trusts the rules and the polarities, and nothing that the search says: it
//! finds for itself where each step changes the sentence, and what may be done there.

use sequitur_types::Polarity;

use super::knowledge::Knowledge;
use super::proof::{Proof, goals};
use super::rules::Rule;
use super::site::Site;
use super::term::Term;

/// The site of each step of each chain, if the proof holds.
pub fn check(proof: &Proof, hypothesis: &Term, knowledge: &Knowledge) -> Option<Vec<Vec<Site>>> {
    let goals = goals(hypothesis, proof.refutes);
    if goals.len() != proof.chains.len() {
        return None;
    }
    let chains = proof.chains.iter().zip(&goals).map(|(chain, goal)| {
        let mut sentence = knowledge.premises.get(chain.premise)?;
        let mut sites = Vec::new();
        for step in &chain.steps {
            if step.rule == Rule::SameScene && !proof.refutes {
                return None;
            }
            sites.push(site(step.rule, [sentence, &step.result], Polarity::Up, knowledge)?);
            sentence = &step.result;
        }
        (sentence == goal).then_some(sites)
    });
    chains.collect()
}

fn site(rule: Rule, terms: [&Term; 2], polarity: Polarity, knowledge: &Knowledge) -> Option<Site> {
    let [before, after] = terms;
    let widens = || rule.holds(before, after, knowledge);
    let narrows = || rule.holds(after, before, knowledge);
    let applies_here = match polarity {
        Polarity::Up => widens(),
        Polarity::Down => narrows(),
        Polarity::Flat => widens() && narrows(),
    };
    let [old, new] = before.difference(after);
    if applies_here {
        // What comes or goes after "every" stands in the opposite place.
        let mut changed = (old.iter().map(|&it| &before.parts()[it]))
            .chain(new.iter().map(|&it| &after.parts()[it]));
        let part = changed.next().filter(|_| rule == Rule::Part && before.quantifier().is_some());
        let polarity = part.map_or(polarity, |part| polarity.times(before.polarity_of(part)));
        let [before, after] = terms.map(Term::clone);
        return Some(Site { before, after, polarity, above: Vec::new() });
    }
    // Otherwise the step may have changed one part, and nothing else.
    let (&[index], &[new]) = (&old[..], &new[..]) else { return None };
    let old = &before.parts()[index];
    let new = &after.parts()[new];
    if !before.has_head_of(after) || before.form().place(old) != after.form().place(new) {
        return None;
    }
    let mut site = site(rule, [old, new], polarity.times(before.polarity_of(old)), knowledge)?;
    site.above.insert(0, (before.clone(), index));
    Some(site)
}

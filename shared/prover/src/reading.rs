//! A pair as terms, and a proof over those as its reader gets it.

use sequitur_language::Parse;
use sequitur_language::lexicon::WordNet;
use sequitur_types::{Label, ProofWord, Span};

use super::checker::check;
use super::knowledge::Knowledge;
use super::lines::{Lines, as_read, capitalised};
use super::proof::Proof;
use super::review::{Doubt, Review};
use super::rules::Rule;
use super::site::Site;
use super::term::{Form, Term};
use super::translation::read;
use super::{english, evidence};

pub struct Reading {
    /// As they are written.
    pub texts: [String; 2],
    pub parses: [Parse; 2],
    /// One for each sentence.
    pub premises: Vec<Term>,
    pub hypothesis: Term,
}

impl Reading {
    pub fn new(texts: [String; 2], parses: [Parse; 2], wordnet: &WordNet) -> Self {
        let [premises, hypotheses] = parses.each_ref().map(|parse| read(parse, wordnet));
        Self { texts, parses, premises, hypothesis: Term::all(hypotheses) }
    }

    pub fn knowledge<'a>(&self, wordnet: &'a WordNet) -> Knowledge<'a> {
        Knowledge::new(self.premises.clone(), wordnet)
    }

    /// A proof with its doubts, if the checker passes it.
    pub fn review(&self, proof: &Proof, knowledge: &Knowledge) -> Option<Review> {
        let sites = check(proof, &self.hypothesis, knowledge)?;
        let rules = proof.chains.iter().flat_map(|chain| &chain.steps).map(|step| step.rule);
        let steps = Vec::from_iter(rules.zip(sites.iter().flatten()));
        let mut doubts = Vec::from_iter(steps.iter().filter_map(|&(rule, site)| doubt(rule, site)));
        // Only the whole pair shows whether it is about one scene.
        let is_of_scene = steps.iter().any(|(rule, _)| *rule == Rule::SameScene);
        if is_of_scene {
            doubts.retain(|doubt| doubt.is_assumed);
            let texts = self.texts.clone();
            doubts.push(Doubt { texts, label: Label::Contradiction, is_assumed: false });
        }
        // An encoder loses its way under "no", "every" and "if", and seldom joins two premises.
        let is_hard = steps.iter().any(|(rule, site)| rule.joins() || site.is_under_logic());
        let blind_spot = (is_hard && !is_of_scene).then_some(Label::Neutral);
        Some(Review { proof: self.lines(proof, &sites, knowledge).verdict(), doubts, blind_spot })
    }

    /// It starts from the premise's own words, and an entailment ends in those of the hypothesis.
    fn lines(&self, proof: &Proof, sites: &[Vec<Site>], knowledge: &Knowledge) -> Lines {
        let mut lines = Lines::new(proof.refutes);
        let word = |english::Said { text, polarity, .. }| ProofWord { text, polarity };
        for (chain, sites) in proof.chains.iter().zip(sites) {
            let words = written(&self.parses[0], chain.premise, &self.premises[chain.premise]);
            lines.push("premise", words, as_read(evidence::premise(chain.premise, knowledge)), []);
            for (step, site) in chain.steps.iter().zip(sites) {
                let words =
                    match step.result == self.hypothesis && self.parses[1].roots().count() == 1 {
                        true => written(&self.parses[1], 0, &self.hypothesis),
                        false => english::sentence(&step.result).into_iter().map(word).collect(),
                    };
                let (rule, note, spans) = evidence::explain(step.rule, site, knowledge);
                lines.push(rule, words, note, spans);
            }
        }
        lines
    }
}

/// As in NeuralLog, an encoder is asked about the phrase alone, and the logic stays with the prover. So
/// a step is put to it in a plain affirmative clause, even if it stands under "no" in the pair.
fn doubt(rule: Rule, site: &Site) -> Option<Doubt> {
    let is_of_sense = match rule {
        Rule::Part => !matches!(site.before.form(), Form::And | Form::Not | Form::Or),
        _ => matches!(rule, Rule::Word | Rule::Exclusion | Rule::Assumption),
    };
    let said = |clause: Term| format!("{}.", capitalised(&english::text(&clause)));
    let is_assumed = rule == Rule::Assumption;
    let texts = is_of_sense.then(|| site.affirmative().map(said))?;
    Some(Doubt { texts, label: Label::Entailment, is_assumed })
}

/// A sentence of a text as it is written, with the polarity that its `term` gives each word.
fn written(parse: &Parse, sentence: usize, term: &Term) -> Vec<ProofWord> {
    let said = english::sentence(term);
    let mut words: Vec<ProofWord> = Vec::new();
    let mut nodes =
        parse.roots().nth(sentence).map_or_else(Vec::new, |root| root.subtree(|_| true));
    nodes.pop_if(|last| last.text == ".");
    for node in nodes {
        let is_own = |it: Span| (it.start..it.end).contains(&node.span.start);
        let polarity =
            said.iter().find(|it| it.span.is_some_and(is_own)).and_then(|it| it.polarity);
        match words.last_mut().filter(|_| !parse.node(node.index - 1).has_space_after()) {
            Some(last) => last.text += &node.text,
            None => words.push(ProofWord { text: node.text.clone(), polarity }),
        }
    }
    words
}

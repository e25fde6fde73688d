//! Fitting the transparent methods on labelled pairs.

use rayon::prelude::*;

use super::Workbench;
use crate::cascade::{Design, Observation};
use crate::language::Analysis;
use crate::{
    Error, Label, Method, Pair, Parameters, Resource, Result, glassbox, relations, similarity,
};

impl Workbench {
    /// Fits `svm`, `glassbox`, `bayes`, `bcbi` or `bacbi` on labelled pairs, among which some are entailments
    /// and some are not, or `relations` on paraphrases and others. `bayes` and `lexical-overlap` are fitted
    /// together.
    pub fn fit(&self, method: &Method, pairs: &[(Pair, Label)]) -> Result<Parameters> {
        if method.name() == relations::METHOD.name() {
            return self.fit_relations(pairs);
        }
        let is_linear =
            [glassbox::METHOD.name(), similarity::METHOD.name()].contains(&method.name());
        let design = (!is_linear).then(|| Design::of(method)).transpose()?;
        let entailed = pairs.iter().filter(|(_, gold)| *gold == Label::Entailment).count();
        if entailed == 0 || entailed == pairs.len() {
            let cause =
                format!("{entailed} of {} are entailments, and it takes both kinds", pairs.len());
            return Err(Error::Unfittable(cause));
        }
        let Some(design) = design else {
            let is_svm = method.name() == similarity::METHOD.name();
            return if is_svm { self.fit_svm(pairs) } else { self.fit_glassbox(pairs) };
        };
        let [observations] = self.observe(pairs, [design])?;
        Ok(Parameters::fit(design, &observations))
    }

    fn fit_relations(&self, pairs: &[(Pair, Label)]) -> Result<Parameters> {
        self.check(&relations::METHOD)?;
        let start = self.parameters.relations.clone().unwrap_or_default();
        let row = |(pair, gold): &(Pair, Label)| {
            let analysis = Analysis::new(pair, self.parser.as_ref());
            let score = start.score(&self.context(&analysis))?;
            Ok(score.map(|score| (score, *gold == Label::Paraphrase)))
        };
        let rows = pairs.par_iter().filter_map(|pair| row(pair).transpose());
        let rows = rows.collect::<Result<Vec<_>>>()?;
        let vectors = self.vectors.as_ref().expect("it was checked");
        Ok(Parameters { relations: Some(start.fitted(&rows, vectors)?), ..Parameters::default() })
    }

    fn fit_svm(&self, pairs: &[(Pair, Label)]) -> Result<Parameters> {
        let taxonomy = self.taxonomy.as_ref().ok_or(Error::missing("svm", Resource::Taxonomy))?;
        let example = |(pair, gold): &(Pair, Label)| {
            let values = similarity::features(pair, taxonomy)?;
            Some(similarity::Example { values, is_entailed: *gold == Label::Entailment })
        };
        let examples: Vec<_> = pairs.par_iter().filter_map(example).collect();
        if examples.windows(2).all(|two| two[0].is_entailed == two[1].is_entailed) {
            return Err(Error::Unfittable("every pair of one kind is too long to compare".into()));
        }
        Ok(Parameters { svm: Some(similarity::Weights::fit(&examples)), ..Parameters::default() })
    }

    fn fit_glassbox(&self, pairs: &[(Pair, Label)]) -> Result<Parameters> {
        self.check(&glassbox::METHOD)?;
        let row = |(pair, gold): &(Pair, Label)| {
            let analysis = Analysis::new(pair, self.parser.as_ref());
            Some((glassbox::values(&self.context(&analysis))?, *gold == Label::Entailment))
        };
        let rows: Vec<_> = pairs.par_iter().filter_map(row).collect();
        if rows.is_empty() {
            return Err(Error::Unfittable("every pair is too long to align".into()));
        }
        Ok(Parameters { glassbox: Some(glassbox::Weights::fit(&rows)), ..Parameters::default() })
    }

    /// What each design would see of each pair.
    #[doc(hidden)]
    pub fn observe<const N: usize>(
        &self,
        pairs: &[(Pair, Label)],
        designs: [&Design; N],
    ) -> Result<[Vec<Observation>; N]> {
        self.check(&crate::bayes::METHOD)?;
        designs.iter().flat_map(|design| design.rules).try_for_each(|rule| self.check(rule))?;
        let observe = |(pair, gold): &(Pair, Label)| {
            let analysis = Analysis::new(pair, self.parser.as_ref());
            designs.map(|design| Observation::new(design, &self.context(&analysis), gold))
        };
        let mut by_design = [(); N].map(|()| Vec::new());
        for observations in pairs.par_iter().map(observe).collect::<Vec<_>>() {
            by_design.iter_mut().zip(observations).for_each(|(all, one)| all.push(one));
        }
        Ok(by_design)
    }
}

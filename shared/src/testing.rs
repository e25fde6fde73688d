//! For tests: a method applied to two annotated texts.

use sequitur_language::annotated_pair;
use sequitur_language::lexicon::{Idf, WordNet};
use sequitur_types::{Label, Pair, Resource, Verdict};

use crate::methods::method::{Definition, Method};
use crate::workbench::Workbench;

pub struct Judged {
    pub label: Option<Label>,
    /// The text under each span of the evidence.
    pub marked: Vec<String>,
    /// The notes of the evidence, one after another.
    pub notes: String,
    pub verdict: Verdict,
}

/// Applies a transparent method, fitted on a few pairs that put every threshold near one half.
pub fn judged<D: Definition>(premise: &str, hypothesis: &str) -> Judged {
    let method = &Method::of::<D>();
    let (pair, parser) = annotated_pair(premise, hypothesis);
    let idf = Idf::from_bytes(b"sequitur-idf 1").unwrap();
    let workbench = Workbench::new(idf).with_parser(parser).with_wordnet(WordNet::small());
    let training = [
        (Pair::new("x y", "x y").unwrap(), Label::Entailment),
        (Pair::new("x y", "z w").unwrap(), Label::NotEntailment),
        (Pair::new("x 1", "z 2").unwrap(), Label::NotEntailment),
    ];
    let is_fitted = method.needs(Resource::Parameters);
    let parameters =
        if is_fitted { workbench.fit(method, &training).unwrap() } else { Default::default() };
    let verdict = workbench.with_parameters(parameters).judge(&pair, &[method]).remove(0).unwrap();
    let spans = verdict.evidence.iter().flat_map(|evidence| &evidence.spans);
    Judged {
        label: verdict.label.clone(),
        marked: spans.map(|span| span.text(&pair)).collect(),
        notes: verdict.evidence.iter().map(|evidence| evidence.note.as_str()).collect(),
        verdict,
    }
}

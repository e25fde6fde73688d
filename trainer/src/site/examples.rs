//! The page's examples, judged ahead so that a visitor has something to read while it loads.

use anyhow::Result;
use maud::html;
use rayon::prelude::*;
use sequitur::{Evidence, Label, Method, Pair, Verdict, Workbench};
use serde::Deserialize;
use store::terminal::output;

/// Where `index.html` takes the worked pair.
const PLACE: &str = r#"<div id="worked"></div>"#;

#[derive(Deserialize)]
struct PairExample {
    premise: String,
    hypothesis: String,
}

fn examples() -> Vec<PairExample> {
    serde_json::from_str(include_str!("../../../static/examples.json"))
        .expect("the examples are valid")
}

/// What `best` and `roberta` say of an example, and the words that `roberta` went by.
type Judged = (Vec<Verdict>, Vec<Evidence>);

fn judged(example: &PairExample, workbench: &Workbench) -> Result<Judged> {
    let methods = Vec::from_iter(["best", "roberta"].into_iter().filter_map(Method::named));
    let pair = Pair::new(&example.premise, &example.hypothesis)?;
    let verdicts =
        workbench.judge(&pair, &methods).into_iter().collect::<sequitur::Result<Vec<_>>>()?;
    let reason = workbench.explain(&pair, &verdicts[1])?;
    Ok((verdicts, reason))
}

/// That of each example, in their order.
pub fn verdicts(workbench: &Workbench) -> Result<Vec<Judged>> {
    examples().par_iter().map(|example| judged(example, workbench)).collect()
}

/// `index.html` with the first example and its verdict, which need no script.
pub fn with_worked_pair(index: &[u8], judged: &[Judged]) -> Result<Vec<u8>> {
    let example = &examples()[0];
    let (verdicts, reason) = &judged[0];
    let verdict = &verdicts[0];
    let ruling = match verdict.label {
        Some(Label::Entailment) => "It follows.".to_owned(),
        _ => output::summary(verdict),
    };
    let worked = html! {
        #worked.ask {
            dl.pair {
                dt { "Premise" } dd { (example.premise) }
                dt { "Hypothesis" } dd { (example.hypothesis) }
            }
            .outcome { .card {
                p.ruling data-label=[verdict.label.as_ref()] { (ruling) }
                p.hint { @for reason in reason.iter().filter(|_| verdict.label == verdicts[1].label).chain(&verdict.evidence).take(1) { (reason.note) } " Precomputed." }
            } }
        }
    };
    Ok(str::from_utf8(index)?.replacen(PLACE, &worked.into_string(), 1).into_bytes())
}

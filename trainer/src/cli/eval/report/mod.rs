//! Assessments as a report.

mod errors;
mod plots;

use errors::MOST_ERRORS;
use maud::{Markup, html};

use super::assessment::{Assessed, Assessment};
use crate::report::html::{page, table};

pub fn html(assessments: &[Assessment<'_>]) -> String {
    let body = html! {
        p.hint {
            "Every figure is over the pairs that a method decided. The majority is the accuracy of always giving "
            "those pairs' commonest label. Precision, recall and F1 are those of entailment, paraphrase or "
            "unacceptable. ECE is the expected calibration error."
        }
        @for assessment in assessments { (file(assessment)) }
    };
    page("Evaluation", body)
}

fn file(assessment: &Assessment<'_>) -> Markup {
    html! {
        h2 { (assessment.file.name) }
        @for warning in assessment.overlap_warnings() { p.warning { (warning) } }
        (plots::accuracies(&assessment.methods))
        @for each in [Some(assessment.summary()), assessment.breakdown(), assessment.comparison(), assessment.differences(MOST_ERRORS)].iter().flatten() {
            (table(each))
        }
        @for assessed in &assessment.methods { (method(assessment, assessed)) }
    }
}

fn method(assessment: &Assessment<'_>, assessed: &Assessed<'_>) -> Markup {
    html! {
        section {
            h3 { (assessed.name) }
            .beside { (table(&assessed.confusion())) (plots::calibration(&assessed.evaluation.calibration)) }
            (errors::errors(assessment.file, assessed))
        }
    }
}

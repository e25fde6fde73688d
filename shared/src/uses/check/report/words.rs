//! The words of a report, so that it can be in any language.

use serde::{Deserialize, Serialize};

use super::super::Support;

/// What a report says in its own voice. The default is English.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ReportWords {
    /// The tag of their language.
    pub language: String,
    /// The report's heading.
    pub title: String,
    /// For each of [`Support::ALL`].
    pub labels: [String; 3],
    /// For a sentence that has none of those.
    pub unjudged: String,
    /// Before the quote that comes closest to an unsupported sentence.
    pub closest: String,
    /// In its place, where there is none.
    pub nothing_close: String,
    /// Before a quote that is in conflict with the evidence.
    pub conflict: String,
    /// Before the numbers that a sentence should have cited.
    pub miscited: String,
    /// Before the number of a quote's page.
    pub page: String,
    /// At the foot.
    pub caveat: String,
    /// Those of the summary.
    pub summary: SummaryWords,
}

/// The names of a summary's figures and parts.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the default of each shows what it is for")]
pub struct SummaryWords {
    pub answers: String,
    pub sound: String,
    pub faithfulness: String,
    pub interval: String,
    pub failed: String,
    pub chart: String,
    pub worst: String,
    pub others: String,
    pub model: String,
    pub date: String,
    pub sources: String,
    pub own_sources: String,
    pub baseline: String,
    pub better: String,
    pub worse: String,
}

impl Default for ReportWords {
    fn default() -> Self {
        Self {
            language: "en".into(),
            title: "Checked against the sources".into(),
            labels: Support::ALL.map(|label| label.name().into()),
            unjudged: "not judged".into(),
            closest: "The closest passage".into(),
            nothing_close: "No passage is about this.".into(),
            conflict: "The sources conflict".into(),
            miscited: "It cites the wrong source. Its support is in".into(),
            page: "page".into(),
            caveat: "A model made these judgements, and it can be wrong. Read the quotes.".into(),
            summary: SummaryWords {
                answers: "Answers".into(),
                sound: "With no fault".into(),
                faithfulness: "Faithfulness".into(),
                interval: "95% interval".into(),
                failed: "Not checked".into(),
                chart: "Answers, by the share of their claims that is supported".into(),
                worst: "Answers with faults, the worst first".into(),
                others: "The other answers".into(),
                model: "Model".into(),
                date: "Date".into(),
                sources: "Sources".into(),
                own_sources: "Each answer’s own, from the log".into(),
                baseline: "Against the baseline".into(),
                better: "Better".into(),
                worse: "Worse".into(),
            },
        }
    }
}

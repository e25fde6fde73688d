//! Checking an answer against its sources, sentence by sentence, and a whole log of answers.

mod checker;
mod claims;
mod comparison;
mod differences;
mod faulty_words;
mod limits;
mod log;
mod nature;
mod numbering;
mod report;
mod sentence;
mod sources;
mod summary;
mod training;

pub use checker::Checker;
pub use claims::Claim;
pub use comparison::{Comparison, Worse};
pub use log::{Answer, CheckedAnswer};
pub use report::{Formatted, Report, ReportWords, SummaryWords, report};
pub use sentence::{CheckedSentence, Citation, Difference, FaultyWords, Quote, Support};
use sequitur_encoder::Model;
use sequitur_types::{Error, Result, message};
pub use sources::{Source, Sources, Unread};
pub use summary::Summary;

pub(super) fn require_entailment(model: &Model) -> Result<()> {
    let reads_pairs = model.form() != sequitur_encoder::InputForm::Sentence;
    match model.readout().is_of_entailment() && reads_pairs {
        true => Ok(()),
        false => Err(Error::Unusable(message!(
            "needs-entailment-model",
            "This takes a model for entailment, and the model is for another task."
        ))),
    }
}

//! What is built from verdicts: checks, labels, explanations and lessons.

mod certainty;
pub mod check;
mod excerpt;
pub mod explain;
pub mod label;
mod lesson;

pub use certainty::Certainty;
pub use excerpt::{Piece, excerpt, sentence_around, shortened};
pub use lesson::{Lesson, LessonStep, Quiz};

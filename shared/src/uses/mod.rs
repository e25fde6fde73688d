//! What is built from verdicts: checks, labels, explanations and lessons.

pub mod check;
mod excerpt;
pub mod explain;
pub mod label;
mod lesson;

pub use excerpt::{Piece, excerpt, shortened};
pub use lesson::{Lesson, LessonStep, Quiz};

//! What is built from verdicts, for a front end to show.

mod excerpt;
mod lesson;

pub use excerpt::{Piece, excerpt};
pub use lesson::{Lesson, LessonStep, Quiz};

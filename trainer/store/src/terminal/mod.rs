//! What the user is told: results, progress, and what to type next.

pub mod hints;
pub mod output;
pub mod progress;

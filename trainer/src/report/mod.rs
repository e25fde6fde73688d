//! What the user is told: results, progress, warnings and reports.

pub mod hints;
pub mod html;
pub mod output;
pub mod progress;
pub mod scores;
pub mod warnings;

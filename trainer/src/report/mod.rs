//! What the user is told beside the results: warnings, reports and model cards.

pub mod card;
pub mod html;
pub mod warnings;

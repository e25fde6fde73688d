//! The pair in the boxes, and all else that the visitor has set up.

pub mod examples;
pub mod form;
pub mod state;

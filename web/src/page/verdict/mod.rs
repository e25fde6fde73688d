//! Verdicts and their evidence.

pub mod alignment;
pub mod arcs;
pub mod comparison;
pub mod evidence;
pub mod headline;
pub mod language;
pub mod method;
pub mod methods;
pub mod proof;
mod reason;
mod turn;

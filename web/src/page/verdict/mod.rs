//! Verdicts and their evidence.

pub mod alignment;
pub mod arcs;
mod article;
pub mod comparison;
pub mod evidence;
pub mod headline;
pub mod language;
pub mod method;
pub mod methods;
pub mod proof;
pub mod reason;
mod turn;

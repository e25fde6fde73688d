//! The arguments that several commands share.

pub mod destination;
pub mod llm;
pub mod methods;
pub mod models;
pub mod reading;
pub mod site;

//! The rules of Souza (2020), one a file. Each says yes, says no, or abstains.

pub mod different_digits;
pub mod digits_in_premise_only;
pub mod empty_hypothesis;
pub mod formula_overlap;
pub mod lexical_overlap;
pub mod longer_hypothesis;
pub mod new_entity;
mod phrasing;
pub mod same_objects;
pub mod same_subjects;
pub mod triple_inclusion;
pub mod triple_overlap;

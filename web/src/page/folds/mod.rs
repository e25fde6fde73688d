//! The sections that are folded away until they are opened.

pub mod analysis;
pub mod benchmark;
pub mod corpus;
pub mod inside;
pub mod my_pairs;
pub mod offline;
pub mod own_model;

//! Reading what people bring: files of pairs, documents, and the passages of a long source that bear on a claim.

#![allow(missing_docs, reason = "only what the crate `sequitur` exports is an API")]

pub mod corpus;

pub mod document;

pub mod grounding;

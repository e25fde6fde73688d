//! What Sequitur keeps on a computer: the cache and its downloads, runs, and the models that they open as.
//! It is the [host](host::Computer) of the service, for the command line and for Python.

#![allow(missing_docs, reason = "only the workspace uses it")]

// The levels. Each imports only from those above it, and the order is that of `docs/development.md`.
pub mod http;
pub mod interrupt;
pub mod terminal;

pub mod files;
pub mod fingerprints;
pub mod scores;
pub mod task;

pub mod agreement;
pub mod cache;
pub mod resources;

pub mod corpora;
pub mod documents;
pub mod run;

pub mod published;
pub mod shipped;

pub mod tables;

pub mod models;

pub mod host;

//! What is kept: the cache and its downloads, runs, and the models that they open as.

pub mod agreement;
pub mod corpora;
pub mod fingerprints;
pub mod models;
pub mod published;
pub mod recipe;
pub mod resources;
pub mod run;
pub mod shipped;
pub mod tables;
pub mod task;

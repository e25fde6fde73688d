//! Users' files, in and out, and the pairs that are generated beside them.

mod arrivals;
pub mod documents;
pub mod generated;
pub mod input;
pub mod labelled;
pub mod mix;
mod parquet;
pub mod writing;
pub mod written;

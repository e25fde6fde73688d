//! Every test across crates. They are one program, so that it is linked once, and a test that waits
//! for its browser leaves the cores to another.

mod acceptability;
mod accessibility;
mod arriving;
mod command_line;
mod compact;
mod corpora;
mod encoder;
mod engines;
mod exploring;
mod files;
mod formats;
mod hosting;
mod hub;
mod language;
mod language_model;
mod layout;
mod long_premises;
mod manual;
mod metrics;
mod mixing;
mod ordinary_text;
mod overwriting;
mod page;
mod portuguese;
mod privacy;
mod prover;
mod resuming;
mod routing;
mod similarity;
mod spreadsheets;
mod switching;
mod tasks;
mod teaching;
mod training;
mod translation;

//! All of Sequitur that touches files, the network or a terminal: the cache, training, and the command line.
//!
//! ```no_run
//! use sequitur::{Method, Pair};
//!
//! # fn main() -> anyhow::Result<()> {
//! let best = [Method::named("best").expect("it ships")];
//! let workbench = trainer::open_workbench(&best)?;
//! let pair = Pair::new("The ferry took 40 cars.", "The ferry took 400 cars.")?;
//! println!("{:?}", workbench.judge(&pair, &best).remove(0)?.label);
//! # Ok(())
//! # }
//! ```

// Recipes, runs and reports have parts that only fine-tuning calls.
#![cfg_attr(not(feature = "burn"), allow(dead_code, unused_imports))]

// The levels. Each imports only from those above it, and the order is that of `docs/development.md`.
mod system;

mod report;

mod llm;
mod store;

mod data;

mod judging;

mod service;

mod api;
mod reproduce;
mod site;
mod train;

mod cli;

pub use cli::main;
pub use service::{BadRequest, Cancellation, Request, Service};
pub use store::models::open_workbench;

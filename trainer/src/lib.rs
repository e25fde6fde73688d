//! Sequitur's command line, its HTTP routes and its training.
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
mod recipe;
mod system;

mod llm;
mod report;

mod data;
mod scoring;

mod api;
#[cfg(feature = "burn")]
mod finetune;
mod mcp;
mod site;

mod cli;

pub use cli::main;
pub use store::host::open_workbench;

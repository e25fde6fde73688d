//! Documents, as the command reads them.

use std::path::Path;

use anyhow::Result;
use store::documents::{Converter, Documents, Reach};

/// The hidden command by which this program reads one in a process of its own.
pub const CONVERT: &str = "convert-document";

pub fn documents(reach: Reach, cache: Option<&Path>) -> Result<Documents> {
    let converter =
        Converter { program: std::env::current_exe()?.into(), arguments: vec![CONVERT.into()] };
    Ok(Documents::new(converter, reach, cache))
}

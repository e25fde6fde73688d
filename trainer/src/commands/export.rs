//! `export`: a bundle for the page.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::serve;
use crate::folder::{self, Files};
use crate::models::Named;
use crate::output::Output;
use crate::resources::Resources;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sequitur export runs/roberta --out bundle")]
pub struct Arguments {
    /// A roberta run; or a Hugging Face folder or hub name, to export it as it is
    run: String,

    /// The folder to write, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let Named::Neural(neural) = Named::open(&arguments.run)? else {
        let serve = serve::command(Path::new(&arguments.run));
        bail!("Only a roberta run needs a bundle. Serve this one as it is: {serve}");
    };
    folder::check_free(&arguments.out)?;
    write(&arguments.out, &neural.bundle(resources)?, output)
}

/// Writes a bundle, and says how to see it in the page.
pub fn write(bundle: &Path, files: &Files, output: Output) -> Result<()> {
    folder::write(bundle, files)?;
    let bytes: usize = files.iter().map(|(_, contents)| contents.len()).sum();
    let (path, serve) = (bundle.display().to_string(), serve::command(bundle));
    let text =
        format!("Wrote the bundle {path} ({:.1} MB). To serve it:\n  {serve}", bytes as f64 / 1e6);
    Ok(output.print(&json!({ "bundle": path, "bytes": bytes, "serve": serve }), &text)?)
}

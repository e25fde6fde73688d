//! `site`: the page and all that it loads, as static files.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use store::files;
use store::resources::Resources;
use store::terminal::output::Output;

use super::arguments::site::SiteArguments;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sequitur site --out public --lesson week-3.toml")]
pub struct Arguments {
    /// The folder to write, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    site: SiteArguments,
}

pub fn run(arguments: &Arguments, resources: &Resources, output: Output) -> Result<()> {
    files::check_free(&arguments.out)?;
    let files = arguments.site.site().files(resources)?;
    files::write(&arguments.out, &files)?;
    let bytes: usize = files.iter().map(|(_, contents)| contents.len()).sum();
    let path = arguments.out.display().to_string();
    let megabytes = bytes.div_ceil(1_000_000);
    let text = format!(
        "Wrote the site in {path}: {megabytes} MB. Any static host can serve it, under any path."
    );
    Ok(output.print(&json!({ "folder": path, "files": files.len(), "bytes": bytes }), &text)?)
}

//! `serve`: the page, on loopback.

use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;

use crate::cli::{self, ModelArguments};
use crate::models::Models;
use crate::output::Output;
use crate::resources::Resources;
use crate::{server, tables};

const USUAL_PORT: u16 = 8080;
/// Where `scripts/serve` builds the page, and where an installation has it beside the binary.
const BUILT_PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/site");
const INSTALLED_PAGE: &str = "share/sequitur/page";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sequitur serve --model runs/roberta --port 8000")]
pub struct Arguments {
    #[command(flatten)]
    models: ModelArguments,

    /// The port; 0 takes any that is free [default: 8080, or any if that is in use]
    #[arg(long)]
    port: Option<u16>,

    /// Do not open a browser
    #[arg(long)]
    no_open: bool,

    /// The folder of the built page
    #[arg(long, value_name = "DIR")]
    page: Option<PathBuf>,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let Arguments { models, port, no_open, page } = arguments;
    let page = find_page(page)?;
    let models = Models::open(&models.names)?;
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    let listener = listener.context("Cannot listen on that port. Choose another with --port")?;

    let bundle = models.neural.bundle(resources)?.into_iter();
    let mut files: Vec<_> = bundle.map(|(name, bytes)| (format!("model/{name}"), bytes)).collect();
    files.extend(tables::files(&models.parameters, resources)?);

    let url = format!("http://{}/", listener.local_addr()?);
    output.print(&json!({ "url": url }), &format!("The page is at {url} (Ctrl-C stops it)."))?;
    if !no_open && output == Output::Text && io::stdout().is_terminal() {
        // With no browser to open, the address above is all that is needed.
        open::that_detached(&url).ok();
    }
    server::serve(listener, &page, files)
}

pub fn find_page(named: Option<PathBuf>) -> Result<PathBuf> {
    let has_page = |folder: &PathBuf| folder.join("index.html").is_file();
    if let Some(named) = named {
        let absent = format!(
            "There is no built page in {}. Name the folder that has its index.html.",
            named.display()
        );
        return Some(named).filter(has_page).context(absent);
    }
    let binary = std::env::current_exe().and_then(|binary| binary.canonicalize()).ok();
    let installed = binary.and_then(|binary| Some(binary.parent()?.parent()?.join(INSTALLED_PAGE)));
    installed.into_iter().chain([BUILT_PAGE.into()]).find(has_page).context(
        "The page is not installed; cargo install builds only the command. To add it, run scripts/install in a \
         clone of Sequitur, or scripts/serve to use it from there.",
    )
}

/// What to type in a shell to serve `model`.
pub fn command(model: &Path) -> String {
    let in_clone = cli::started_by_cargo() && Path::new("scripts/serve").is_file();
    let program = if in_clone { "scripts/serve" } else { "sequitur serve" };
    let model = model.to_string_lossy();
    format!("{program} --model {}", shell_words::quote(&model))
}

//! `mcp`: checking, classifying and labelling for an agent.

use std::path::PathBuf;

use anyhow::{Context, Result};
use store::documents::Reach;
use store::resources::Resources;

use super::arguments::models::ModelArguments;
use crate::data::documents::documents;
use crate::{api, mcp};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sequitur mcp --root manuals")]
pub struct Arguments {
    /// A folder whose files the agent may name. With none, it can only send texts
    #[arg(long = "root", value_name = "DIR")]
    roots: Vec<PathBuf>,

    #[command(flatten)]
    models: ModelArguments,
}

pub fn run(arguments: Arguments, resources: &Resources) -> Result<()> {
    let folder = |root: &PathBuf| {
        let folder = root.canonicalize().ok().filter(|it| it.is_dir());
        folder.with_context(|| format!("There is no folder {}.", root.display()))
    };
    let roots = arguments.roots.iter().map(folder).collect::<Result<_>>()?;
    let service = api::service(&arguments.models.names, resources)?;
    mcp::serve(service, documents(Reach::Under(roots), Some(resources.cache()))?)
}

//! Getting a resource's files from one of its sources.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::download::Download;
use super::harvest::Harvest;
use super::manifest::{Resource, Source};
use crate::folder::{self, Files};

/// All the files of the resource called `name`, verified. A package is unpacked under `cache`.
pub fn fetch(name: &str, resource: &Resource, source: &Source, cache: &Path) -> Result<Files> {
    let mut harvest = Harvest::new(resource);
    let scratch = || folder::scratch(cache);
    let download = |url: &str, name: &str| Download { url, name, token: None, cache }.get();
    match source {
        Source::Url(url) => {
            harvest.archive(url, &download(url, name)?).with_context(|| url.clone())?
        }
        Source::Folder(url) => {
            for file in resource.files.keys() {
                harvest.offer(Path::new(file), &download(&format!("{url}/{file}"), file)?[..])?;
            }
        }
        Source::Conda(package) => {
            let (mut conda, scratch) = (client(&["micromamba", "mamba", "conda"])?, scratch()?);
            let prefix = scratch.path().join("prefix");
            conda.args(["create", "--yes", "--quiet", "--no-deps", "--override-channels"]);
            conda.args(["--channel", "conda-forge", package, "--prefix"]).arg(&prefix);
            run(conda.env("CONDA_PKGS_DIRS", scratch.path().join("packages")), package)?;
            harvest.folder(&prefix)?;
        }
        Source::Npm(package) => {
            let (mut npm, scratch) = (client(&["npm"])?, scratch()?);
            run(
                npm.args(["pack", "--silent", "--ignore-scripts", package]).current_dir(&scratch),
                package,
            )?;
            harvest.folder(scratch.path())?;
        }
    }
    harvest.finish()
}

fn client(names: &[&str]) -> Result<Command> {
    let found = names.iter().find_map(|name| which::which(name).ok());
    found.map(Command::new).with_context(|| format!("{} is not on PATH", names.join(" or ")))
}

fn run(client: &mut Command, package: &str) -> Result<()> {
    eprintln!("Trying the package {package}.");
    let status = client.stdin(Stdio::null()).stdout(Stdio::null()).status()?;
    ensure!(status.success(), "{} could not get {package}", client.get_program().display());
    Ok(())
}

//! Getting a resource's files from one of its sources.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::download::Download;
use super::extraction::Extraction;
use super::manifest::{Resource, Source};
use crate::files::{self, Files};

/// All the files of the resource called `name`, verified. A package is unpacked under `cache`.
pub fn fetch(name: &str, resource: &Resource, source: &Source, cache: &Path) -> Result<Files> {
    let mut extraction = Extraction::new(resource);
    let scratch = || files::scratch(cache);
    let download = |url: &str, name: &str| Download { url, name, token: None, cache }.get();
    match source {
        Source::Url(url) => {
            extraction.archive(url, &download(url, name)?).with_context(|| url.clone())?
        }
        Source::Folder(url) => {
            for file in resource.files.keys() {
                extraction
                    .offer(Path::new(file), &download(&format!("{url}/{file}"), file)?[..])?;
            }
        }
        Source::Conda(package) => {
            let mut conda = client(&["micromamba", "mamba", "conda"])?;
            let scratch = scratch()?;
            let prefix = scratch.path().join("prefix");
            conda.args(["create", "--yes", "--quiet", "--no-deps", "--override-channels"]);
            conda.args(["--channel", "conda-forge", package, "--prefix"]).arg(&prefix);
            run(conda.env("CONDA_PKGS_DIRS", scratch.path().join("packages")), package)?;
            extraction.folder(&prefix)?;
        }
        Source::Npm(package) => {
            let mut npm = client(&["npm"])?;
            let scratch = scratch()?;
            run(
                npm.args(["pack", "--silent", "--ignore-scripts", package]).current_dir(&scratch),
                package,
            )?;
            extraction.folder(scratch.path())?;
        }
    }
    extraction.finish()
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

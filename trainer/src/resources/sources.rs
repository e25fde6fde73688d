//! The ways to get all the files of a corpus. Nothing here verifies them.

use std::io::{Cursor, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::download::download;
use super::manifest::Resource;
use crate::folder::{self, Files};

pub fn from_archive(name: &str, resource: &Resource, url: &str) -> Result<Files> {
    unzip(name, resource, &download(url, name)?).with_context(|| url.to_owned())
}

/// Installs a conda-forge package in a scratch folder under `cache`, and takes the files from it.
pub fn from_conda(name: &str, resource: &Resource, package: &str, cache: &Path) -> Result<Files> {
    let client =
        ["micromamba", "mamba", "conda"].iter().find_map(|client| which::which(client).ok());
    let client = client.context("no conda client is on PATH")?;
    eprintln!("Trying the conda-forge package {package}, which is large and takes minutes.");
    std::fs::create_dir_all(cache)?;
    let scratch = tempfile::tempdir_in(cache)?;
    let prefix = scratch.path().join("prefix");
    let status = Command::new(&client)
        .args(["create", "--yes", "--quiet", "--no-deps", "--override-channels"])
        .args(["--channel", "conda-forge", package, "--prefix"])
        .arg(&prefix)
        .env("CONDA_PKGS_DIRS", scratch.path().join("packages"))
        .stdout(Stdio::null())
        .status()?;
    ensure!(status.success(), "{} could not install {package}", client.display());

    let archive = format!("{name}.zip");
    let mut entries = walkdir::WalkDir::new(&prefix).into_iter().flatten();
    let found = entries.find(|entry| [name, &archive].iter().any(|n| entry.file_name() == *n));
    let found = found.with_context(|| format!("{package} does not hold {name}"))?.into_path();
    if found.is_file() {
        return unzip(name, resource, &folder::read(&found)?);
    }
    resource.files.keys().map(|file| Ok((file.clone(), folder::read(&found.join(file))?))).collect()
}

/// The resource's files, from the folder `name` of a zip file.
fn unzip(name: &str, resource: &Resource, zip: &[u8]) -> Result<Files> {
    let mut archive = zip::ZipArchive::new(Cursor::new(zip))?;
    let extract = |file: &String| {
        let mut bytes = Vec::new();
        archive.by_name(&format!("{name}/{file}"))?.read_to_end(&mut bytes)?;
        Ok((file.clone(), bytes))
    };
    resource.files.keys().map(extract).collect()
}

//! Other people's corpora, lexicons and models: found, or downloaded, verified and cached.

mod download;
mod extraction;
mod hub;
mod manifest;
mod sources;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use hub::Hub;
pub use hub::{Found, HubName, is_hub_name, is_plain_name};
pub use manifest::Credit;
use manifest::{Manifest, Resource};

use crate::files::{self, Files, store_in_cache};

#[derive(Clone)]
pub struct Resources {
    manifest: Manifest,
    cache: PathBuf,
    /// The user's own folder of corpora.
    data: Option<PathBuf>,
    hub: Hub,
    pub offline: bool,
}

impl Resources {
    pub fn from_environment(offline: bool) -> Result<Self> {
        let variable =
            |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let cache =
            variable("SEQUITUR_CACHE").or_else(|| Some(dirs::cache_dir()?.join("sequitur")));
        Ok(Self {
            manifest: manifest::manifest(),
            cache: cache.context("This user has no cache folder. Name one in SEQUITUR_CACHE.")?,
            data: variable("SEQUITUR_DATA"),
            hub: Hub::from_environment(),
            offline,
        })
    }

    /// The same, but downloading nothing.
    pub fn offline(&self) -> Self {
        Self { offline: true, ..self.clone() }
    }

    pub fn cache(&self) -> &Path {
        &self.cache
    }

    pub fn credit(&self, name: &str) -> Credit {
        self.manifest[name].credited()
    }

    pub fn sentence_column(&self, name: &str) -> Option<String> {
        self.manifest[name].sentence.clone()
    }

    /// All the files of a resource in the manifest.
    pub fn files(&self, name: &str) -> Result<Files> {
        self.manifest[name]
            .files
            .keys()
            .map(|file| Ok((file.clone(), self.file(name, file)?)))
            .collect()
    }

    /// A file of a resource in the manifest: from the user's folder, the cache, or its sources.
    pub fn file(&self, name: &str, file: &str) -> Result<Vec<u8>> {
        let resource = &self.manifest[name];
        let folder = resource.folder.as_deref().unwrap_or(name);
        let own = self.data.as_ref().map(|data| data.join(folder).join(file));
        if let Some(path) = own.filter(|path| path.exists()) {
            let bytes = files::read(&path)?;
            if resource.verify(file, &bytes).is_err() {
                eprintln!("warning: {} differs from the published file.", path.display());
            }
            return Ok(bytes);
        }

        let cached = self.cache.join("data").join(name);
        if let Some(bytes) = read_if_sound(&cached.join(file), |bytes| resource.verify(file, bytes))
        {
            return Ok(bytes);
        }
        let files = self.fetch(name, resource).with_context(|| {
            format!("Cannot get {folder}/{file}. Put it under a folder that SEQUITUR_DATA names")
        })?;
        files.iter().try_for_each(|(file, bytes)| store_in_cache(&cached.join(file), bytes))?;
        files::read(&cached.join(file))
    }

    fn fetch(&self, name: &str, resource: &Resource) -> Result<Files> {
        ensure!(
            !resource.sources.is_empty(),
            "it is {}, and must be had from them.",
            resource.credit
        );
        self.ensure_online()?;
        resource.announce(name);
        let mut failures = Vec::new();
        for source in &resource.sources {
            match sources::fetch(name, resource, source, &self.cache) {
                Ok(files) => return Ok(files),
                Err(failure) => failures.push(format!("{failure:#}")),
            }
        }
        bail!("{}", failures.join("; and "))
    }

    fn ensure_online(&self) -> Result<()> {
        ensure!(!self.offline, "it is not in the cache. Run once without --offline.");
        Ok(())
    }
}

/// The one file of the converted corpus that goes by this name.
pub fn converted(name: &str) -> Option<String> {
    manifest::manifest()
        .remove(name)
        .filter(|resource| resource.origin.is_some())?
        .files
        .into_keys()
        .next()
}

/// A cached file that is damaged counts as absent, and so is fetched again.
fn read_if_sound(path: &Path, verify: impl Fn(&[u8]) -> Result<()>) -> Option<Vec<u8>> {
    fs::read(path).ok().filter(|bytes| verify(bytes).is_ok())
}

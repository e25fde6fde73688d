//! Picks a resource's files out of folders and archives, wherever in them they lie.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result};

use super::manifest::Resource;
use crate::files::Files;

pub struct Extraction<'a> {
    resource: &'a Resource,
    found: BTreeMap<&'a str, Vec<u8>>,
}

impl<'a> Extraction<'a> {
    pub fn new(resource: &'a Resource) -> Self {
        Self { resource, found: BTreeMap::new() }
    }

    pub fn folder(&mut self, folder: &Path) -> Result<()> {
        for entry in walkdir::WalkDir::new(folder)
            .into_iter()
            .flatten()
            .filter(|entry| entry.path().is_file())
        {
            self.offer(entry.path(), File::open(entry.path())?)?;
        }
        Ok(())
    }

    /// A gzipped tar file if its name says so, and otherwise a zip file.
    pub fn archive(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        if name.ends_with("gz") {
            for entry in tar::Archive::new(flate2::read::GzDecoder::new(bytes)).entries()? {
                let entry = entry?;
                let path = entry.path()?.into_owned();
                self.offer(&path, entry)?;
            }
        } else {
            let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
            for index in 0..zip.len() {
                let entry = zip.by_index(index)?;
                self.offer(&entry.mangled_name()?, entry)?;
            }
        }
        Ok(())
    }

    pub fn offer(&mut self, path: &Path, mut contents: impl Read) -> Result<()> {
        let mut read = || {
            let mut bytes = Vec::new();
            contents.read_to_end(&mut bytes).map(|_| bytes)
        };
        if let Some(archive) = self.resource.inside.iter().find(|name| path.ends_with(name)) {
            self.archive(archive, &read()?)?;
        } else if let Some(file) = self.resource.files.keys().find(|file| path.ends_with(file)) {
            let bytes = read()?;
            // A large package may hold another file of the same name.
            if self.resource.verify(file, &bytes).is_ok() || !self.found.contains_key(file.as_str())
            {
                self.found.insert(file, bytes);
            }
        }
        Ok(())
    }

    /// Every file, verified.
    pub fn finish(mut self) -> Result<Files> {
        let take = |file: &String| {
            let bytes =
                self.found.remove(file.as_str()).with_context(|| format!("it has no {file}"))?;
            self.resource.verify(file, &bytes).map(|()| (file.clone(), bytes))
        };
        self.resource.files.keys().map(take).collect()
    }
}

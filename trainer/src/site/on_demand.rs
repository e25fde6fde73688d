//! The further encoders of a site that is being served. None is downloaded until a visitor asks for it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use super::ENCODERS_FILE;
use crate::folder::{self, Files};
use crate::models::page_bundle_folder;
use crate::resources::Resources;
use crate::shipped;

pub struct OnDemand {
    resources: Resources,
    /// The folder of each encoder that is offered, once it has been made.
    folders: BTreeMap<String, Mutex<Option<PathBuf>>>,
}

impl OnDemand {
    /// For those that the site's `files` list.
    pub fn new(files: &Files, resources: &Resources) -> Result<Self> {
        let list = files.iter().find(|(path, _)| path == ENCODERS_FILE);
        let names: Vec<String> =
            list.map_or(Ok(Vec::new()), |(_, list)| serde_json::from_slice(list))?;
        let folders = names.into_iter().map(|name| (name, Mutex::default())).collect();
        Ok(Self { resources: resources.clone(), folders })
    }

    /// A file of an encoder's bundle, or `None` if the site has no such file. The first call for an
    /// encoder can take minutes.
    pub fn file(&self, encoder: &str, file: &str) -> Result<Option<Vec<u8>>> {
        let Some((made, encoder)) = self.folders.get(encoder).zip(shipped::encoder(encoder)) else {
            return Ok(None);
        };
        let folder = {
            let mut made = made.lock().unwrap_or_else(PoisonError::into_inner);
            match &*made {
                Some(folder) => folder.clone(),
                None => made.insert(page_bundle_folder(encoder, &self.resources)?).clone(),
            }
        };
        // The name comes from the network, so it is looked for and never joined to a path.
        let entry =
            fs::read_dir(folder)?.flatten().find(|entry| entry.file_name() == OsStr::new(file));
        entry.map(|entry| folder::read(&entry.path())).transpose()
    }
}

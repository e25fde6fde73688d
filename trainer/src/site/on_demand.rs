//! The further encoders of a site that is being served. None is downloaded until a visitor asks for it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::store::models::page_bundle_folder;
use crate::store::resources::Resources;
use crate::store::shipped;
use crate::system::files;

/// It has a folder for each encoder beside the first.
pub const ENCODERS_FOLDER: &str = "encoders";
/// It lists their names.
pub const ENCODERS_FILE: &str = "encoders.json";

pub struct OnDemand {
    resources: Resources,
    /// The folder of each encoder that is offered, once it has been made.
    folders: BTreeMap<String, Mutex<Option<PathBuf>>>,
}

impl OnDemand {
    /// For those that the `site` lists.
    pub fn new(site: &Path, resources: &Resources) -> Result<Self> {
        let names: Vec<String> = serde_json::from_slice(&files::read(&site.join(ENCODERS_FILE))?)?;
        let folders = names.into_iter().map(|name| (name, Mutex::default())).collect();
        Ok(Self { resources: resources.clone(), folders })
    }

    /// A file of an encoder's bundle, or `None` if the site has no such file. The first call for an
    /// encoder can take minutes.
    pub fn path(&self, encoder: &str, file: &str) -> Result<Option<PathBuf>> {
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
        Ok(entry.map(|entry| entry.path()))
    }
}

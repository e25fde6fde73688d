//! The further encoders and tables of a site that is being served. None is downloaded until a visitor asks for it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use sequitur::models::{Catalogue, ModelId};
use store::models::{open_model, page_bundle_folder};
use store::resources::Resources;
use store::{files, tables};

use super::use_examples;

/// It has a folder for each encoder beside the first.
pub const ENCODERS_FOLDER: &str = "encoders";
/// It has the [`Catalogue`] of all of them.
pub const CATALOGUE_FILE: &str = "models.json";
/// It lists the tables that the site does not have yet.
pub const TABLES_FILE: &str = "on-demand.json";

pub struct OnDemand {
    site: PathBuf,
    catalogue: Catalogue,
    /// Each table's lock is held while it is made.
    tables: BTreeMap<String, Mutex<()>>,
    resources: Resources,
    /// The folder of each encoder that is offered, once it has been made.
    folders: BTreeMap<String, Mutex<Option<PathBuf>>>,
}

impl OnDemand {
    /// For those that the `site` lists.
    pub fn new(site: &Path, resources: &Resources) -> Result<Self> {
        let tables: Vec<String> = serde_json::from_slice(&files::read(&site.join(TABLES_FILE))?)?;
        let catalogue: Catalogue =
            serde_json::from_slice(&files::read(&site.join(CATALOGUE_FILE))?)?;
        let further = catalogue.models.iter().filter(|&&model| model != catalogue.first());
        Ok(Self {
            site: site.to_owned(),
            tables: tables.into_iter().map(|it| (it, Mutex::default())).collect(),
            resources: resources.clone(),
            folders: further.map(|it| (it.name().to_owned(), Mutex::default())).collect(),
            catalogue,
        })
    }

    pub fn tables(&self) -> impl Iterator<Item = &str> {
        self.tables.keys().map(String::as_str)
    }

    /// One of [those](Self::tables), once it is in the site's folder.
    pub fn table(&self, file: &str) -> Result<Option<PathBuf>> {
        let Some(lock) = self.tables.get(file) else { return Ok(None) };
        let _making = lock.lock().unwrap_or_else(PoisonError::into_inner);
        let path = self.site.join(file);
        if !path.exists() {
            let bytes = match file {
                _ if file == tables::VECTORS.file => tables::VECTORS.bytes(&self.resources)?,
                _ if file == tables::TAXONOMY.file => tables::TAXONOMY.bytes(&self.resources)?,
                use_examples::FILE => {
                    use_examples::judged(&self.catalogue, |it| open_model(it, &self.resources))?
                }
                _ => tables::PORTUGUESE_VECTORS.bytes(&self.resources)?,
            };
            files::write_file(&path, &bytes)?;
        }
        Ok(Some(path))
    }

    /// A file of an encoder's bundle, or `None` if the site has no such file. The first call for an
    /// encoder can take minutes.
    pub fn path(&self, encoder: &str, file: &str) -> Result<Option<PathBuf>> {
        let Some((made, encoder)) = self.folders.get(encoder).zip(ModelId::named(encoder)) else {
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

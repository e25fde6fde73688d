//! Models on the Hugging Face hub, with the settings and the cache of its own client.
//!
//! The `hf-hub` crate does not serve: up to 0.5 it has no time-out on reading, and from 1.0 it
//! brings a second HTTP stack and Xet's client.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, anyhow, ensure};

use super::download::Download;
use super::manifest::Resource;
use super::{Resources, read_if_sound};
use crate::files::store_in_cache;

#[derive(Clone)]
pub struct Hub {
    pub endpoint: String,
    pub token: Option<String>,
    /// That of `huggingface_hub`. It is read, and never written.
    pub cache: Option<PathBuf>,
    pub is_offline: bool,
}

/// `model` or `owner/model`, with any `@revision`. It is safe in a URL and in a path.
#[derive(Clone, Copy)]
pub struct HubName<'a> {
    pub model: &'a str,
    revision: Option<&'a str>,
}

/// One of a model's files.
pub struct Found {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Hub {
    pub fn from_environment() -> Self {
        let variable = |name| env::var(name).ok().filter(|value| !value.trim().is_empty());
        let path = |name| variable(name).map(PathBuf::from);
        let caches = || path("XDG_CACHE_HOME").or_else(|| Some(dirs::home_dir()?.join(".cache")));
        let home = path("HF_HOME").or_else(|| Some(caches()?.join("huggingface")));
        let in_home = |name| Some(home.as_ref()?.join(name));
        let is_on = |name| {
            variable(name)
                .is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()))
        };
        let stored_token =
            || fs::read_to_string(path("HF_TOKEN_PATH").or_else(|| in_home("token"))?).ok();
        let token = variable("HF_TOKEN").or_else(stored_token).map(|token| token.trim().to_owned());
        Self {
            endpoint: variable("HF_ENDPOINT")
                .unwrap_or_else(|| "https://huggingface.co".to_owned()),
            token: token
                .filter(|token| !token.is_empty() && !is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN")),
            cache: path("HF_HUB_CACHE").or_else(|| in_home("hub")),
            is_offline: is_on("HF_HUB_OFFLINE"),
        }
    }

    fn url(&self, model: &str, revision: &str, file: &str) -> String {
        format!(
            "{}/{model}/resolve/{}/{file}",
            self.endpoint.trim_end_matches('/'),
            escaped(revision)
        )
    }

    fn cached(&self, model: &str, revision: &str, file: &str) -> Option<PathBuf> {
        let folder = self.cache.as_ref()?.join(format!("models--{}", model.replace('/', "--")));
        let commit = fs::read_to_string(folder.join("refs").join(revision)).ok();
        Some(
            folder.join("snapshots").join(commit.as_deref().map_or(revision, str::trim)).join(file),
        )
    }
}

impl<'a> HubName<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let (model, revision) =
            name.split_once('@').map_or((name, None), |(model, rest)| (model, Some(rest)));
        let is_safe = |path: &str| path.split('/').all(is_plain_name);
        (model.split('/').count() <= 2 && is_safe(model) && revision.is_none_or(is_safe))
            .then_some(Self { model, revision })
    }
}

pub fn is_hub_name(name: &str) -> bool {
    HubName::parse(name).is_some()
}

/// Whether it can only be one step of a path or a URL.
pub fn is_plain_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
}

/// It is in the cache's folder for a name, and has the commit that the name last stood for.
const COMMIT_FILE: &str = ".commit";

fn is_commit(revision: &str) -> bool {
    revision.len() == 40 && revision.bytes().all(|digit| digit.is_ascii_hexdigit())
}

impl Resources {
    /// The commit that a hub name stands for, by which all of its files are then asked for. Where the hub
    /// cannot be asked, it is the one that it last named. There is none for a name that cannot move.
    pub fn latest_commit(&self, name: &str) -> Option<String> {
        let name = HubName::parse(name)?;
        if self.pinned(name).is_some() || name.revision.is_some_and(is_commit) {
            return None;
        }
        let url = self.hub.url(name.model, name.revision.unwrap_or("main"), "config.json");
        let latest =
            self.may_ask_hub().then(|| self.download(&url, "config.json").header("x-repo-commit"));
        let record = self.own_copy(name, COMMIT_FILE);
        let latest = latest.flatten().filter(|commit| is_commit(commit));
        // A cache that cannot be written is reported when a file goes there.
        latest
            .inspect(|commit| _ = store_in_cache(&record, commit.as_bytes()))
            .or_else(|| fs::read_to_string(record).ok().filter(|commit| is_commit(commit)))
    }

    fn pinned(&self, name: HubName<'_>) -> Option<&Resource> {
        let pinned = self.manifest.get(name.model);
        pinned
            .filter(|pinned| name.revision.is_none() || name.revision == pinned.revision.as_deref())
    }

    fn download<'a>(&'a self, url: &'a str, name: &'a str) -> Download<'a> {
        Download { url, name, token: self.hub.token.as_deref(), cache: &self.cache }
    }

    /// Makes sure that all of a model in the manifest is at hand.
    pub fn hub_files(&self, model: &str) -> Result<()> {
        let name = HubName { model, revision: None };
        self.manifest[model]
            .files
            .keys()
            .try_for_each(|file| self.hub_file(name, &[file]).map(drop))
    }

    /// The first of some `files` that a model has, each of which would do.
    pub fn hub_file(&self, name: HubName<'_>, files: &[&str]) -> Result<Found> {
        self.hub_file_if_any(name, files)?.ok_or_else(|| match self.may_ask_hub() {
            true => anyhow!(
                "the hub has no {} for it. Check the name and the revision.",
                files.join(" or ")
            ),
            false => {
                anyhow!("it is not in the cache. Run once without --offline or HF_HUB_OFFLINE.")
            }
        })
    }

    /// A file of settings in JSON, which is empty where the model has none.
    pub fn hub_settings(&self, name: HubName<'_>, file: &str) -> Result<Vec<u8>> {
        let found = self.hub_file_if_any(name, &[file])?;
        if found.is_none() && self.may_ask_hub() {
            store_in_cache(&self.own_copy(name, file), b"{}")?;
        }
        Ok(found.map_or(b"{}".into(), |found| found.bytes))
    }

    fn hub_file_if_any(&self, name: HubName<'_>, files: &[&str]) -> Result<Option<Found>> {
        let pinned = self.pinned(name);
        let revision = name
            .revision
            .or(pinned.and_then(|pinned| pinned.revision.as_deref()))
            .unwrap_or("main");
        let verify = |file: &str, bytes: &[u8]| match pinned {
            Some(resource) => resource.verify(file, bytes),
            None => check_well_formed(file, bytes),
        };
        let read = |file: &str, path: PathBuf| {
            Some(Found { bytes: read_if_sound(&path, |bytes| verify(file, bytes))?, path })
        };
        if let Some(found) = files.iter().find_map(|file| read(file, self.own_copy(name, file))) {
            return Ok(Some(found));
        }
        for &file in files {
            if let Some(found) =
                self.hub.cached(name.model, revision, file).and_then(|path| read(file, path))
            {
                return Ok(Some(found));
            } else if !self.may_ask_hub() {
                continue;
            }
            if let Some(resource) = pinned.filter(|_| file == "config.json") {
                resource.announce(name.model);
            }
            let url = self.hub.url(name.model, revision, file);
            let download = self.download(&url, file);
            let cause = match download.get().and_then(|bytes| verify(file, &bytes).map(|()| bytes))
            {
                Ok(bytes) => {
                    let path = self.own_copy(name, file);
                    return store_in_cache(&path, &bytes).map(|()| Some(Found { path, bytes }));
                }
                Err(cause) => cause,
            };
            let remedy = match cause.downcast_ref() {
                Some(ureq::Error::StatusCode(404)) => continue,
                Some(ureq::Error::StatusCode(401 | 403)) => {
                    "Check the name, and for a private or gated model HF_TOKEN"
                }
                _ => "Check the name and the connection, and try again",
            };
            return Err(anyhow!("{cause:#}. {remedy}."));
        }
        Ok(None)
    }

    fn may_ask_hub(&self) -> bool {
        !self.offline && !self.hub.is_offline
    }

    fn own_copy(&self, HubName { model, revision }: HubName<'_>, file: &str) -> PathBuf {
        let revision =
            revision.map(|revision| format!("@{}", escaped(revision))).unwrap_or_default();
        self.cache.join("hub").join(format!("{model}{revision}")).join(file)
    }
}

/// A revision such as `refs/pr/1`, as one step of a path.
fn escaped(revision: &str) -> String {
    revision.replace('/', "%2F")
}

/// With no hash to go by, this still keeps a login page or half a file out of the cache.
fn check_well_formed(file: &str, bytes: &[u8]) -> Result<()> {
    let is_well_formed = match file.rsplit('.').next() {
        Some("json") => serde_json::from_slice::<serde::de::IgnoredAny>(bytes).is_ok(),
        Some("safetensors") => safetensors::SafeTensors::read_metadata(bytes).is_ok(),
        // A zip file, or a pickle.
        Some("bin") => matches!(bytes, [b'P', b'K', ..] | [0x80, ..]),
        _ => str::from_utf8(bytes).is_ok_and(|text| !text.trim_end().ends_with("</html>")),
    };
    ensure!(is_well_formed, "what came in place of {file} is not such a file");
    Ok(())
}

//! Sources and answers from files of any format, and from folders.

mod folder;
mod isolation;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
pub use folder::is_converted;
pub use isolation::{Converter, convert_standard_input};
use sequitur::corpus::{is_document, read_text};
use sequitur::service::{BadRequest, Cache, Files, GivenFile, Observer};
use sequitur::storage::sha256;
use sequitur::uses::check::{Claim, Report, Source, Sources, Unread};
use sequitur::{Message, ReadOptions};
use sequitur_import::{Imported, MAX_BYTES, TOO_LARGE};

use crate::cache::CheckCache;
use crate::terminal::output::counted;

/// A lone document of fewer bytes is read in a moment, and no copy of it is kept.
const LEAST_CACHED: usize = 100_000;

/// The paths that may be read.
pub enum Reach {
    /// Any, and `-` for standard input.
    Anywhere,
    /// Those under these folders, which have no links in their paths. A relative path starts from them.
    Under(Vec<PathBuf>),
}

pub struct Documents {
    pub converter: Converter,
    pub reach: Reach,
    pub cache: Option<CheckCache>,
    /// For the encoding of plain text, and for the most characters in a file.
    pub options: ReadOptions,
    /// The files that are no source even if a folder has them, such as the answer's.
    pub excluded: Vec<PathBuf>,
}

impl Documents {
    pub fn new(converter: Converter, reach: Reach, cache: Option<&Path>) -> Self {
        let mut options = ReadOptions::default();
        options.limits.chars = Source::MAX_CHARS;
        Self { converter, reach, cache: cache.map(CheckCache::open), options, excluded: Vec::new() }
    }

    /// The path of this `name`, if it is there and within reach. Of one that is out of reach, it does not tell whether it is there.
    fn locate(&self, name: &str) -> Result<PathBuf, BadRequest> {
        let Reach::Under(roots) = &self.reach else {
            let path = Some(PathBuf::from(name)).filter(|path| name == "-" || path.exists());
            return path.ok_or_else(|| BadRequest::of(format!("There is no file {name}.")));
        };
        let mut paths = roots.iter().flat_map(|root| root.join(name).canonicalize());
        paths
            .find(|path| self.is_within_reach(path) && (path.is_file() || path.is_dir()))
            .ok_or_else(|| {
                BadRequest::of(
                    match Vec::from_iter(roots.iter().map(|it| it.display().to_string())).join(", ")
                    {
                        none if none.is_empty() => {
                            format!("No folder may be read here, so send the contents of {name}.")
                        }
                        roots => format!(
                            "There is no file {name} under the folders that may be read: {roots}."
                        ),
                    },
                )
            })
    }

    fn is_within_reach(&self, path: &Path) -> bool {
        match &self.reach {
            Reach::Anywhere => true,
            Reach::Under(roots) => {
                path.canonicalize().is_ok_and(|it| roots.iter().any(|root| it.starts_with(root)))
            }
        }
    }

    /// What some `bytes` say. Plain text may have `limit` characters. The error is a clause that says why they cannot be read.
    fn read(&self, bytes: &[u8], limit: usize, is_one_of_many: bool) -> Result<Imported, Message> {
        if !is_document(bytes) {
            let text = read_text(bytes, &self.options, limit.min(self.options.limits.chars))?;
            return Ok(Imported { text, gap: None });
        }
        let cache = self.cache.as_ref().filter(|_| is_one_of_many || bytes.len() >= LEAST_CACHED);
        let cache = cache.map(|cache| (cache, sha256(bytes)));
        let kept =
            cache.as_ref().and_then(|(cache, key)| serde_json::from_slice(&cache.get(key)?).ok());
        if let Some(imported) = kept {
            return Ok(imported);
        }
        let imported = self.converter.convert(bytes)?;
        if let Some((cache, key)) = cache {
            serde_json::to_vec(&imported).iter().for_each(|json| cache.put(&key, json));
        }
        Ok(imported)
    }

    fn folder(
        &self,
        name: &str,
        path: &Path,
        observer: &dyn Observer,
    ) -> Result<Sources, BadRequest> {
        let excluded = Vec::from_iter(self.excluded.iter().flat_map(|it| it.canonicalize()));
        let is_excluded = |path: &Path| path.canonicalize().is_ok_and(|it| excluded.contains(&it));
        let listing = folder::list(path, |path| self.is_within_reach(path) && !is_excluded(path));
        let named = |file: &Path| {
            Path::new(name).join(file.strip_prefix(path).unwrap_or(file)).display().to_string()
        };
        if listing.documents.is_empty() {
            return Err(BadRequest::of(format!("The folder {name} has no documents.")));
        } else if let Some(first) = listing.others.first() {
            let others = counted(listing.others.len(), "file");
            observer.pass_over(&format!(
                "{name}: passed over {others} of other kinds, such as {}.",
                named(first)
            ));
        }
        let read = |file: &PathBuf| {
            observer.check_is_wanted()?;
            let read = contents(file).and_then(|bytes| self.read(&bytes, usize::MAX, true));
            observer.advance();
            // An earlier report has the answers, which would then support themselves.
            let is_report = read.as_ref().is_ok_and(|it| Report::is_one(&it.text));
            Ok::<_, BadRequest>(if is_report {
                Sources::default()
            } else {
                source(&named(file), read)
            })
        };
        let mut sources = Sources::gather(&listing.documents, read)?;
        for (file, cause) in &listing.failures {
            sources.unread.extend(source(&named(file), Err(cause.clone().into())).unread);
        }
        Ok(Sources { is_unordered: true, ..sources })
    }
}

impl Files for Documents {
    fn sources(&self, file: &GivenFile, observer: &dyn Observer) -> Result<Sources, BadRequest> {
        let bytes = match file {
            GivenFile::Data { .. } => Ok(self.bytes(file)?),
            GivenFile::Path { path: name } => match self.locate(name)? {
                path if path.is_dir() => return self.folder(name, &path, observer),
                path => contents(&path),
            },
        };
        Ok(source(file.name(), bytes.and_then(|bytes| self.read(&bytes, usize::MAX, false))))
    }

    fn text(&self, file: &GivenFile) -> Result<String, BadRequest> {
        let read = self.read(&self.bytes(file)?, Claim::MAX_CHARS, false);
        read.and_then(|it| it.gap.map_or(Ok(it.text), Err))
            .map_err(|cause| BadRequest::of(failure(file.name(), cause)))
    }

    fn bytes(&self, file: &GivenFile) -> Result<Vec<u8>, BadRequest> {
        let bytes = match file {
            GivenFile::Data { data, .. } => {
                let data = data.replace(|letter: char| letter.is_ascii_whitespace(), "");
                BASE64_STANDARD.decode(data).map_err(|_| "its data is not Base64.".into())
            }
            GivenFile::Path { path } => match self.locate(path)? {
                folder if folder.is_dir() => Err("it is a folder. Name a file in it.".into()),
                path => contents(&path),
            },
        };
        bytes.map_err(|cause| BadRequest::of(failure(file.name(), cause)))
    }

    fn cache(&self) -> Option<&dyn Cache> {
        self.cache.as_ref().map(|cache| cache as _)
    }

    fn today(&self) -> Option<String> {
        Some(chrono::Local::now().date_naive().to_string())
    }
}

/// A file that cannot be read keeps its place, by which an answer may cite the next.
fn source(name: &str, read: Result<Imported, Message>) -> Sources {
    let (text, error) = match read {
        Ok(Imported { text, gap }) => {
            (text, gap.map(|gap| format!("Cannot read all of {name}: {gap}")))
        }
        Err(cause) => (String::new(), Some(failure(name, cause))),
    };
    let unread = Vec::from_iter(error.map(|error| Unread { source: name.to_owned(), error }));
    Sources { texts: vec![Source::new(name, text)], unread, is_unordered: false }
}

fn failure(name: &str, cause: impl Display) -> String {
    format!("Cannot read {name}: {cause}")
}

/// Those of a file, of a pipe, or for `-` of standard input.
fn contents(path: &Path) -> Result<Vec<u8>, Message> {
    if path.metadata().is_ok_and(|it| it.len() > MAX_BYTES as u64) {
        return Err(TOO_LARGE);
    }
    let mut bytes = Vec::new();
    let input: io::Result<Box<dyn Read>> = match path == Path::new("-") {
        true => Ok(Box::new(io::stdin())),
        false => File::open(path).map(|file| Box::new(file) as _),
    };
    input
        .and_then(|it| it.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|it| it.to_string())?;
    if bytes.len() > MAX_BYTES { Err(TOO_LARGE) } else { Ok(bytes) }
}

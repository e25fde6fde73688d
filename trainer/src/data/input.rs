//! A file of pairs, named by its path, by `-` for standard input, or by a known name.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use flate2::read::MultiGzDecoder;
use sequitur::corpus::read_text;
use sequitur::{Corpus, Message, ReadOptions, Reader};
use store::corpora;
use store::interrupt::temporary;
use store::resources::{Credit, Resources};

use super::arrivals::Arrivals;
use super::parquet::ParquetLines;
use crate::report::warnings;
use crate::system::panics;

pub struct Input {
    /// As the user gave it.
    pub name: String,
    /// That of a known corpus.
    pub credit: Option<Credit>,
    /// The column of its single sentences, where that is known.
    sentence: Option<String>,
    origin: Origin,
    /// How far its [reader](Self::reader) can go without waiting.
    pub arrivals: Arrivals,
}

enum Origin {
    File(PathBuf),
    Known(Vec<u8>),
    /// Standard input, or a pipe with this path. It can be read once.
    Stream(Option<PathBuf>),
    /// What a stream gave.
    Copy(tempfile::NamedTempFile),
}

impl Input {
    pub fn find(name: &str, resources: &Resources) -> Result<Self> {
        match name == "-" || Path::new(name).exists() {
            true => Self::at(name),
            false => Self::published(name, resources),
        }
    }

    /// A path, or `-`.
    pub fn at(name: &str) -> Result<Self> {
        let path = Path::new(name);
        let origin = if name == "-" {
            Origin::Stream(None)
        } else if path.is_file() {
            Origin::File(path.to_owned())
        } else if path.is_dir() {
            bail!("{name} is a folder. Name a file in it.")
        } else if path.exists() {
            Origin::Stream(Some(path.to_owned()))
        } else {
            bail!("There is no file {name}.")
        };
        Ok(Self::new(name, origin))
    }

    /// The corpus that is known by this name.
    pub fn published(name: &str, resources: &Resources) -> Result<Self> {
        let Some((resource, files)) = corpora::locate(name) else {
            let known = corpora::usual_names().join(", ");
            bail!("There is no file {name}. Give a path, or one of {known}.")
        };
        let contents = files.split(' ').map(|file| resources.file(resource, file));
        Ok(Self {
            credit: Some(resources.credit(resource)),
            sentence: resources.sentence_column(resource),
            ..Self::known(name, contents.collect::<Result<Vec<_>>>()?.concat())
        })
    }

    pub fn known(name: &str, bytes: Vec<u8>) -> Self {
        Self::new(name, Origin::Known(bytes))
    }

    fn new(name: &str, origin: Origin) -> Self {
        let arrivals = Arrivals::default();
        Self { name: name.to_owned(), credit: None, sentence: None, origin, arrivals }
    }

    pub fn can_be_read_twice(&self) -> bool {
        !matches!(self.origin, Origin::Stream(_))
    }

    /// Copies a stream to a temporary file, so that it can be read twice.
    pub fn keep(&mut self) -> Result<()> {
        if !self.can_be_read_twice() {
            let mut copy = temporary(tempfile::NamedTempFile::new)?;
            io::copy(&mut self.bytes()?, &mut copy).with_context(|| self.failure())?;
            self.origin = Origin::Copy(copy);
        }
        Ok(())
    }

    pub fn bytes(&self) -> Result<Box<dyn Read + '_>> {
        let open = |path: &Path| File::open(path).with_context(|| self.failure());
        Ok(match &self.origin {
            Origin::File(path) | Origin::Stream(Some(path)) => Box::new(open(path)?),
            Origin::Copy(copy) => Box::new(open(copy.path())?),
            Origin::Known(bytes) => Box::new(Cursor::new(bytes)),
            Origin::Stream(None) => Box::new(io::stdin().lock()),
        })
    }

    /// What the file's `bytes` hold in a format that the library reads, and whether that was Parquet.
    fn unpacked<'a>(bytes: impl Read + 'a) -> Result<(Box<dyn Read + 'a>, bool)> {
        let (signature, mut bytes) = peek(bytes)?;
        if signature.starts_with(&[0x1f, 0x8b]) {
            bytes = Box::new(MultiGzDecoder::new(bytes));
        }
        let (signature, bytes) = peek(bytes)?;
        let is_parquet = signature == b"PAR1\x15";
        Ok((if is_parquet { Box::new(ParquetLines::new(bytes)?) } else { bytes }, is_parquet))
    }

    /// The user's `options`, with what is known of this file.
    fn options(&self, options: &ReadOptions) -> ReadOptions {
        let mut options = options.clone();
        options.sentence = options.sentence.or(self.sentence.clone());
        options
    }

    pub fn reader(&self, options: &ReadOptions) -> Result<Reader<'_>> {
        let read = |bytes| {
            let bytes = self.arrivals.watch(Self::unpacked(bytes)?.0);
            anyhow::Ok(panics::as_damage(|| Reader::new(bytes, &self.options(options)))??)
        };
        read(self.bytes()?).with_context(|| self.failure())
    }

    /// All the records, from the file's own `bytes`.
    pub fn corpus(&self, bytes: impl Read, options: &ReadOptions) -> Result<Corpus> {
        let read = || {
            let (bytes, is_parquet) = Self::unpacked(bytes)?;
            let mut corpus = panics::as_damage(|| Corpus::read(bytes, &self.options(options)))??;
            if is_parquet {
                "Parquet".clone_into(&mut corpus.format);
            }
            anyhow::Ok(corpus)
        };
        read().with_context(|| self.failure())
    }

    /// All of a text file, of at most `limit` characters.
    pub fn text(&self, options: &ReadOptions, limit: usize) -> Result<String> {
        read_text(self.bytes()?, options, limit).with_context(|| self.failure())
    }

    /// Tells the user which columns were taken, unless it is a known corpus, and what was passed over.
    pub fn remark(&self, columns_taken: Option<&Message>, notes: &[Message]) {
        let columns = columns_taken.filter(|_| !matches!(self.origin, Origin::Known(_)));
        warnings::print(&self.name, notes.iter().chain(columns));
    }

    /// What goes before the cause of any failure to read it.
    pub fn failure(&self) -> String {
        format!("Cannot read {}", self.name)
    }
}

/// The first bytes, by which a format is known, and all the bytes.
fn peek<'a>(mut bytes: impl Read + 'a) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut signature = Vec::new();
    bytes.by_ref().take(5).read_to_end(&mut signature)?;
    Ok((signature.clone(), Box::new(Cursor::new(signature).chain(bytes))))
}

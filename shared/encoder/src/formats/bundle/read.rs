//! Opening a bundle one file at a time, as the files arrive.

use std::io;

use bytes::Bytes;
use sequitur_tensor::Tensors;
use sequitur_tensor::int8::Precision;
use sequitur_types::{Error, Message, Result, message};

use super::manifest::{BundleFile, MANIFEST, Manifest};
use crate::checkpoint::Checkpoint;
use crate::model::Model;
use crate::tokenizer::Tokenizer;

impl Model {
    /// Opens a model bundle, asking `read` for each of its files by name. Every file is checked
    /// against its checksum, and the model against the bundle's known answer.
    ///
    /// The model runs on the bytes that `read` returns, with no copy, so they may be a mapped file.
    pub fn from_bundle<Contents: AsRef<[u8]> + Send + 'static>(
        mut read: impl FnMut(&str) -> io::Result<Contents>,
    ) -> Result<Self> {
        let mut read = |file: &str| {
            read(file)
                .map(Bytes::from_owner)
                .map_err(|cause| Error::damaged(file, cause.to_string()))
        };
        let mut reader = BundleReader::new(&read(MANIFEST.file)?)?;
        let files = reader.files().to_vec();
        let contents = files.iter().map(|file| Ok((file, read(&file.name)?)));
        reader.add_all(&contents.collect::<Result<Vec<_>>>()?)?;
        reader.finish()
    }
}

/// A bundle that is being read: [`add`](Self::add) each of its [`files`](Self::files) in order,
/// then [`finish`](Self::finish).
pub struct BundleReader {
    manifest: Manifest,
    tokenizer: Option<Tokenizer>,
    tensors: Tensors,
}

impl BundleReader {
    /// Starts from the bundle's manifest.
    // The reader of its JSON is then compiled with the caller, which the page has optimised for size.
    #[inline]
    pub fn new(manifest: &[u8]) -> Result<Self> {
        let manifest: Manifest = MANIFEST.read(manifest)?;
        manifest.architecture.check()?;
        if let Some(file) = manifest.files.iter().find(|file| !file.has_plain_name()) {
            let cause = format!("{:?} is not the name of a file beside it", file.name);
            return Err(Error::damaged(MANIFEST.file, cause));
        }
        Ok(Self { manifest, tokenizer: None, tensors: Tensors::default() })
    }

    /// The files that the manifest lists.
    pub fn files(&self) -> &[BundleFile] {
        &self.manifest.files
    }

    /// Verifies a file and takes it in. Contents that fail their checksum leave the reader as it was.
    pub fn add(&mut self, file: &BundleFile, contents: Bytes) -> Result<()> {
        self.add_all(&[(file, contents)])
    }

    /// The same of several. The tokenizer takes longer than all the shards, so it is read beside them.
    fn add_all(&mut self, files: &[(&BundleFile, Bytes)]) -> Result<()> {
        let (tokenizers, shards): (Vec<_>, Vec<_>) =
            files.iter().partition(|(file, _)| file.name == Tokenizer::FILE);
        let read_tokenizer = |(file, contents): &(&BundleFile, Bytes)| {
            file.verify(contents)?;
            self.tokenizer =
                Some(Tokenizer::new(contents.to_vec(), self.manifest.input.max_tokens)?);
            Ok(())
        };
        let read_shard = |(file, contents): &(&BundleFile, Bytes)| {
            file.verify(contents)?;
            self.tensors.read(&file.name, contents)
        };
        let (tokenizer, shards): (Result<()>, _) = rayon::join(
            || tokenizers.into_iter().try_for_each(read_tokenizer),
            || shards.into_iter().try_for_each(read_shard),
        );
        tokenizer.and(shards)
    }

    /// The model, once it has given the known answer.
    pub fn finish(self) -> Result<Model> {
        let Manifest { architecture, readout, input, known_answer, .. } = self.manifest;
        let damaged = |cause: Message| Error::damaged(MANIFEST.file, cause);
        let tokenizer = self
            .tokenizer
            .ok_or_else(|| damaged(message!("no-tokenizer", "it lists no tokenizer")))?;
        let checkpoint =
            Checkpoint::new(architecture, readout, tokenizer, self.tensors, MANIFEST.file)?;
        let mut model = Model::from(checkpoint.with_form(input.form));
        let logits = model.logits_at(&known_answer.pair()?, Precision::SixteenBits)?;
        known_answer.check(&logits).map_err(damaged)?;
        model.known_answer = Some(known_answer);
        Ok(model)
    }
}

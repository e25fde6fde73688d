//! Writing a bundle.

use sequitur_types::Result;

use super::manifest::{BundleFile, Input, MANIFEST, Manifest, Provenance};
use crate::checkpoint::Checkpoint;
use crate::model::Model;
use crate::model::known_answer::KnownAnswer;
use crate::tokenizer::Tokenizer;

/// Static hosts refuse files from 25 MB up. This leaves room for a shard's header.
const SHARD_BYTES: usize = 24_000_000;

/// The names and contents of the files of an int8 bundle, with the manifest last.
pub fn write_bundle(
    checkpoint: Checkpoint,
    provenance: Provenance,
) -> Result<Vec<(String, Vec<u8>)>> {
    let checkpoint = checkpoint.quantized();
    let shards = checkpoint.tensors.write(SHARD_BYTES).into_iter().zip(1..);
    let mut files = vec![(Tokenizer::FILE.to_owned(), checkpoint.tokenizer.json().to_vec())];
    files.extend(shards.map(|(shard, number)| (format!("weights-{number}.safetensors"), shard)));

    let manifest = Manifest {
        architecture: checkpoint.architecture.clone(),
        readout: checkpoint.readout.clone(),
        input: Input { form: checkpoint.form, max_tokens: checkpoint.tokenizer.max_tokens() },
        provenance,
        files: files.iter().map(|(name, contents)| BundleFile::new(name, contents)).collect(),
        known_answer: KnownAnswer::of(&Model::from(checkpoint))?,
    };
    files.push((MANIFEST.file.to_owned(), MANIFEST.write(&manifest)));
    Ok(files)
}

//! Opening a model: the site's, or one from the visitor's disk.

use sequitur::unstable::{BundleReader, MANIFEST};
use sequitur::{Analyser, Model};
use web_sys::File;

use super::cache::Cache;
use super::{Failure, fetch, report};
use crate::messages::{Report, Status};

/// Reads the bundle beside the page, and says whether all of it is now kept in the browser. A file
/// is kept only once it has been verified, and is verified again when it comes from there.
pub async fn of_site() -> Result<(Model, bool), Failure> {
    let path = |name: &str| format!("model/{name}");
    let mut reader = BundleReader::new(&fetch::revalidated(&path(MANIFEST.file)).await?)?;
    let files = reader.files().to_vec();
    let total = files.iter().fold(0_usize, |total, file| total.saturating_add(file.bytes));
    let loading = |done| report(&Report::Status(Status::Loading { done, total }));

    let cache = Cache::open().await;
    cache.keep_only(&files).await;
    let (mut done, mut is_kept) = (0, true);
    for file in &files {
        loading(done);
        if cache.get(file).await.is_none_or(|cached| reader.add(file, &cached).is_err()) {
            let contents = fetch::uncached(&path(&file.name), |more| loading(done + more)).await?;
            reader.add(file, &contents)?;
            is_kept &= cache.put(file, &contents).await.is_some();
        }
        done += file.bytes;
    }
    loading(total);
    Ok((equipped(reader.finish()?).await?, is_kept))
}

pub async fn of_files(files: &[File]) -> Result<Model, Failure> {
    let read = async |name: &str| match files.iter().find(|file| file.name() == name) {
        Some(file) => fetch::contents(file).await,
        None => {
            Err(format!("{name} is not among the files. Choose all that “sequitur export” wrote.")
                .into())
        }
    };
    let mut reader = BundleReader::new(&read(MANIFEST.file).await?)?;
    for file in reader.files().to_vec() {
        reader.add(&file, &read(&file.name).await?)?;
    }
    equipped(reader.finish()?).await
}

async fn equipped(model: Model) -> Result<Model, Failure> {
    if !model.needs_analyser() {
        return Ok(model);
    }
    Ok(model.with_analyser(Analyser::from_bytes(&fetch::revalidated("analyser.bin").await?)?))
}

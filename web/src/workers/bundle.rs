//! Opening a model: the site's, or one from the visitor's disk.

use bytes::Bytes;
use sequitur::encoder::{BundleReader, MANIFEST};
use sequitur::{Message, Model, message};
use web_sys::File;

use super::cache::Cache;
use super::{fetch, report};
use crate::protocol::{Report, Status};

/// The folder of the page's first model.
pub const FIRST: &str = "model";

/// Reads the bundle in one of the site's folders, and says whether all of it is now kept in the
/// browser. A file is kept only once it has been verified, and is verified again when it comes from there.
pub async fn of_site(folder: &str) -> Result<(Model, bool), Message> {
    let cache = Cache::open().await;
    let mut reader = site_reader(folder, &cache).await?;
    let files = reader.files().to_vec();
    let total = files.iter().fold(0_usize, |total, file| total.saturating_add(file.bytes));
    let loading = |done| report(&Report::Status(Status::Loading { done, total }));

    cache.drop_unlisted().await;
    let mut done = 0;
    let mut is_kept = true;
    for file in &files {
        loading(done);
        if cache.get(file).await.is_none_or(|cached| reader.add(file, cached.into()).is_err()) {
            let progress = |more| loading(done + more);
            let contents = Bytes::from(
                fetch::uncached(&format!("{folder}/{}", file.name), file.bytes, progress).await?,
            );
            reader.add(file, contents.clone())?;
            is_kept &= cache.put(file, &contents).await.is_some();
        }
        done += file.bytes;
    }
    loading(total);
    Ok((reader.finish()?, is_kept))
}

/// The first model, with nothing downloaded but its manifest.
pub async fn of_cache() -> Result<Model, Message> {
    let cache = Cache::open().await;
    let mut reader = site_reader(FIRST, &cache).await?;
    for file in reader.files().to_vec() {
        reader.add(
            &file,
            cache
                .get(&file)
                .await
                .ok_or(message!("model-not-stored", "The model is not stored."))?
                .into(),
        )?;
    }
    Ok(reader.finish()?)
}

/// With no network, the manifest is the one from the last visit.
async fn site_reader(folder: &str, cache: &Cache) -> Result<BundleReader, Message> {
    let path = format!("{folder}/{}", MANIFEST.file);
    let address = fetch::address(&path);
    let manifest = match fetch::revalidated(&path).await {
        Ok(manifest) => manifest,
        Err(failure) => cache.manifest(&address).await.ok_or(failure)?,
    };
    let reader = BundleReader::new(&manifest)?;
    cache.put_manifest(&address, &manifest).await;
    Ok(reader)
}

pub async fn of_files(files: &[File]) -> Result<Model, Message> {
    let mut reader = BundleReader::new(&fetch::exported(files, MANIFEST.file).await?)?;
    for file in reader.files().to_vec() {
        reader.add(&file, fetch::exported(files, &file.name).await?.into())?;
    }
    Ok(reader.finish()?)
}

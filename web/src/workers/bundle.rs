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

/// How long a site has to tell of a newer model than the stored one, in milliseconds.
const PATIENCE: u32 = 2000;

/// Reads the bundle in one of the site's folders. A file is kept in the browser only once
/// it has been verified, and is verified again when it comes from there.
pub async fn of_site(folder: &str) -> Result<Model, Message> {
    let cache = Cache::open().await;
    let mut reader = site_reader(folder, &cache).await?;
    let files = reader.files().to_vec();
    let total = files.iter().fold(0_usize, |total, file| total.saturating_add(file.bytes));
    let loading = |done| report(&Report::Status(Status::Loading { done, total }));

    cache.drop_unlisted().await;
    let mut done = 0;
    for file in &files {
        loading(done);
        if cache.get(file).await.is_none_or(|cached| reader.add(file, cached.into()).is_err()) {
            let progress = |more| loading(done + more);
            let contents = Bytes::from(
                fetch::uncached(&format!("{folder}/{}", file.name), file.bytes, progress).await?,
            );
            reader.add(file, contents.clone())?;
            cache.put(file, &contents).await;
        }
        done += file.bytes;
    }
    loading(total);
    Ok(reader.finish()?)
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

/// With a network that is gone or silent, the manifest is the one from the last visit.
async fn site_reader(folder: &str, cache: &Cache) -> Result<BundleReader, Message> {
    let path = format!("{folder}/{}", MANIFEST.file);
    let address = fetch::address(&path);
    let manifest = match cache.manifest(&address).await {
        Some(stored) => fetch::within(PATIENCE, &path).await.unwrap_or(stored),
        None => fetch::revalidated(&path).await?,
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

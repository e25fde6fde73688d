//! The models' files in IndexedDB, by SHA-256, and their manifests, by address. Unlike the Cache API,
//! it exists on plain http. Every site on an origin shares it.
//!
//! A store that is refused or full costs only a download on the next visit, so its errors are
//! dropped.

use idb::builder::{DatabaseBuilder, ObjectStoreBuilder};
use idb::{Database, ObjectStore, Transaction, TransactionMode};
use js_sys::Uint8Array;
use sequitur::encoder::{BundleFile, BundleReader};
use wasm_bindgen::{JsCast, JsValue};

const DATABASE: &str = "sequitur";
const VERSION: u32 = 1;
const STORE: &str = "files";
const MANIFEST_PREFIX: &str = "manifest ";

pub struct Cache(Option<Database>);

impl Cache {
    pub async fn open() -> Self {
        let builder = DatabaseBuilder::new(DATABASE).version(VERSION);
        Self(builder.add_object_store(ObjectStoreBuilder::new(STORE)).build().await.ok())
    }

    pub async fn get(&self, file: &BundleFile) -> Option<Vec<u8>> {
        self.read(&file.sha256).await
    }

    pub async fn put(&self, file: &BundleFile, contents: &[u8]) -> Option<()> {
        self.write(&file.sha256, contents).await
    }

    pub async fn manifest(&self, address: &str) -> Option<Vec<u8>> {
        self.read(&format!("{MANIFEST_PREFIX}{address}")).await
    }

    pub async fn put_manifest(&self, address: &str, contents: &[u8]) -> Option<()> {
        self.write(&format!("{MANIFEST_PREFIX}{address}"), contents).await
    }

    /// Drops the files that no manifest lists, which are of a model that a site has replaced.
    pub async fn drop_unlisted(&self) -> Option<()> {
        let (_, store) = self.store(TransactionMode::ReadOnly)?;
        let keys = store.get_all_keys(None, None).ok()?.await.ok()?;
        let (manifests, mut files): (Vec<_>, Vec<_>) = keys
            .iter()
            .filter_map(JsValue::as_string)
            .partition(|key| key.starts_with(MANIFEST_PREFIX));
        if manifests.is_empty() {
            return None;
        }
        for key in manifests {
            let reader = BundleReader::new(&self.read(&key).await?).ok()?;
            files.retain(|hash| reader.files().iter().all(|file| file.sha256 != *hash));
        }
        let (transaction, store) = self.store(TransactionMode::ReadWrite)?;
        for hash in files {
            store.delete(JsValue::from(hash)).ok()?;
        }
        transaction.await.ok().map(drop)
    }

    async fn read(&self, key: &str) -> Option<Vec<u8>> {
        let (_, store) = self.store(TransactionMode::ReadOnly)?;
        let stored = store.get(JsValue::from(key)).ok()?.await.ok()??;
        Some(stored.dyn_into::<Uint8Array>().ok()?.to_vec())
    }

    async fn write(&self, key: &str, contents: &[u8]) -> Option<()> {
        let (transaction, store) = self.store(TransactionMode::ReadWrite)?;
        store.put(&Uint8Array::from(contents), Some(&JsValue::from(key))).ok()?;
        transaction.await.ok()?.is_committed().then_some(())
    }

    fn store(&self, mode: TransactionMode) -> Option<(Transaction, ObjectStore)> {
        let transaction = self.0.as_ref()?.transaction(&[STORE], mode).ok()?;
        let store = transaction.object_store(STORE).ok()?;
        Some((transaction, store))
    }
}

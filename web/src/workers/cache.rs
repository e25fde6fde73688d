//! The model's files in IndexedDB, by SHA-256. Unlike the Cache API, it exists on plain http.
//!
//! A store that is refused or full costs only a download on the next visit, so its errors are
//! dropped.

use idb::builder::{DatabaseBuilder, ObjectStoreBuilder};
use idb::{Database, ObjectStore, Transaction, TransactionMode};
use js_sys::Uint8Array;
use sequitur::unstable::BundleFile;
use wasm_bindgen::{JsCast, JsValue};

const DATABASE: &str = "sequitur";
const VERSION: u32 = 1;
const STORE: &str = "files";

pub struct Cache(Option<Database>);

impl Cache {
    pub async fn open() -> Self {
        let builder = DatabaseBuilder::new(DATABASE).version(VERSION);
        Self(builder.add_object_store(ObjectStoreBuilder::new(STORE)).build().await.ok())
    }

    pub async fn get(&self, file: &BundleFile) -> Option<Vec<u8>> {
        let (_, store) = self.store(TransactionMode::ReadOnly)?;
        let stored = store.get(JsValue::from(&file.sha256)).ok()?.await.ok()??;
        Some(stored.dyn_into::<Uint8Array>().ok()?.to_vec())
    }

    pub async fn put(&self, file: &BundleFile, contents: &[u8]) -> Option<()> {
        let (transaction, store) = self.store(TransactionMode::ReadWrite)?;
        store.put(&Uint8Array::from(contents), Some(&JsValue::from(&file.sha256))).ok()?;
        transaction.await.ok()?.is_committed().then_some(())
    }

    /// Drops the files of other models.
    pub async fn keep_only(&self, files: &[BundleFile]) -> Option<()> {
        let (_, store) = self.store(TransactionMode::ReadOnly)?;
        let keys = store.get_all_keys(None, None).ok()?.await.ok()?;
        let (transaction, store) = self.store(TransactionMode::ReadWrite)?;
        for key in keys.into_iter().filter(|key| files.iter().all(|file| *key != file.sha256)) {
            store.delete(key).ok()?;
        }
        transaction.await.ok().map(drop)
    }

    fn store(&self, mode: TransactionMode) -> Option<(Transaction, ObjectStore)> {
        let transaction = self.0.as_ref()?.transaction(&[STORE], mode).ok()?;
        let store = transaction.object_store(STORE).ok()?;
        Some((transaction, store))
    }
}

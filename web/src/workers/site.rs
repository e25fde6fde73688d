//! What a worker has to know of its site to give a text to the right encoder.

use futures::future::try_join;
use sequitur::models::Catalogue;
use sequitur::{Error, Idf, Message};

use super::fetch::revalidated;
use crate::protocol::CATALOGUE_FILE;

pub async fn catalogue() -> Result<Catalogue, Message> {
    let bytes = revalidated(CATALOGUE_FILE).await?;
    Ok(serde_json::from_slice(&bytes)
        .map_err(|cause| Error::damaged(CATALOGUE_FILE, cause.to_string()))?)
}

/// The site's encoders, and the counts of English words.
pub async fn load() -> Result<(Catalogue, Idf), Message> {
    let (catalogue, idf) = try_join(catalogue(), revalidated("idf.txt")).await?;
    Ok((catalogue, Idf::from_bytes(&idf)?))
}

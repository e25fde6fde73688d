//! What a worker has to know of its site to give a text to the right encoder.

use futures::future::try_join3;
use sequitur::{Idf, Workbench};
use serde_json::{Value, json};

use super::Failure;
use super::fetch::revalidated;
use crate::protocol::site::Site;

/// The site, and the counts of English words.
pub async fn load() -> Result<(Site, Idf), Failure> {
    let [offered, first] = Site::FILES.map(revalidated);
    let (offered, first, idf) = try_join3(offered, first, revalidated("idf.txt")).await?;
    Ok((Site::new([&offered, &first])?, Idf::from_bytes(&idf)?))
}

/// The reply to a request for a route.
pub fn route(
    site: &Site,
    workbench: &Workbench,
    text: &str,
    sources: &[String],
) -> Result<Value, Failure> {
    Ok(json!(site.encoder_for(
        workbench,
        text,
        &Vec::from_iter(sources.iter().map(String::as_str))
    )?))
}

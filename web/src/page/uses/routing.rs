//! Which encoder each text of a job goes to.

use std::cell::OnceCell;
use std::rc::Rc;

use futures::future::try_join3;
use gloo_net::http::Request;
use sequitur::{Idf, Workbench};

use crate::page::browser::locale::{t, worded};
use crate::protocol::site::Site;

/// A text, with any sources of it.
pub type Case = (String, Vec<String>);
/// The name of an encoder's method, or why no encoder will do.
pub type Route = Result<&'static str, String>;

thread_local! {
    static SITE: OnceCell<Rc<(Site, Workbench)>> = const { OnceCell::new() };
}

pub async fn routes(cases: &[Case]) -> Result<Vec<Route>, String> {
    let known = match SITE.with(|site| site.get().cloned()) {
        Some(known) => known,
        None => {
            let loaded = load().await.ok_or(t("part-missing"))?;
            SITE.with(|site| site.get_or_init(|| loaded.into()).clone())
        }
    };
    let (site, workbench) = &*known;
    let route = |(text, sources): &Case| {
        let sources = Vec::from_iter(sources.iter().map(String::as_str));
        site.encoder_for(workbench, text, &sources).map_err(|cause| worded(&cause))
    };
    Ok(cases.iter().map(route).collect())
}

async fn load() -> Option<(Site, Workbench)> {
    let fetch = async |path| Request::get(path).send().await?.binary().await;
    let [offered, first] = Site::FILES.map(fetch);
    let (offered, first, idf) = try_join3(offered, first, fetch("idf.txt")).await.ok()?;
    Some((Site::new([&offered, &first]).ok()?, Workbench::new(Idf::from_bytes(&idf).ok()?)))
}

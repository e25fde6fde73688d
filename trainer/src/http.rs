//! HTTP to a server that the user names, and that is sent their texts.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ureq::Agent;
use ureq::http::Uri;

use crate::resources::tls;

/// An agent for the address that `flag` gave. It follows no redirect, which would take the texts to a
/// host that the user never named, and a status is no error to it.
pub fn agent_for(address: &str, flag: &str, timeout: Duration) -> Result<Agent> {
    let is_http = |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https"));
    let uri = address.parse().ok().filter(is_http);
    let uri = uri.with_context(|| {
        format!("{flag} must be an address that starts with http:// or https://.")
    })?;
    ensure!(
        !address.contains(['@', '?', '#']),
        "{flag} must have no password and no query, since it is shown."
    );

    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    let config = Agent::config_builder()
        .tls_config(tls())
        .timeout_global(Some(timeout))
        .http_status_as_error(false)
        .max_redirects(0);
    Ok(if is_local { config.proxy(None) } else { config }.build().into())
}

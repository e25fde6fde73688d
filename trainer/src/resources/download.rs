//! HTTP, with the system's certificates and proxy settings.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::progress::Progress;

pub fn tls() -> TlsConfig {
    TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build()
}

/// The body at `url`. `name` is what the progress bar calls it.
pub fn download(url: &str, name: &str) -> Result<Vec<u8>> {
    let agent: Agent = Agent::config_builder()
        .tls_config(tls())
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_recv_response(Some(Duration::from_secs(300)))
        .build()
        .into();
    let body = agent.get(url).call().with_context(|| url.to_owned())?.into_body();
    let progress = Progress::bytes(&format!("Downloading {name}"), body.content_length());

    let (mut reader, mut bytes) = (body.into_reader(), Vec::new());
    loop {
        let chunk = reader.by_ref().take(1 << 20).read_to_end(&mut bytes);
        match chunk.with_context(|| format!("{url} was cut off after {} bytes", bytes.len()))? {
            0 => return Ok(bytes),
            read => progress.advance(read),
        }
    }
}

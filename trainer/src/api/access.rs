//! Who may ask.

use std::env;
use std::net::IpAddr;

use anyhow::{Result, ensure};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use sequitur::storage::sha256;

use super::Refusal;

/// It is no flag, since other users can read a command line.
const KEY_VARIABLE: &str = "SEQUITUR_API_KEY";

pub struct Access {
    /// Hashes are compared, so the time that takes says nothing of the key.
    key_hash: Option<String>,
    is_local: bool,
}

impl Access {
    /// For a server that listens on this address.
    pub fn from_environment(address: IpAddr) -> Result<Self> {
        let key = env::var(KEY_VARIABLE).ok().filter(|key| !key.trim().is_empty());
        let is_local = address.is_loopback();
        ensure!(
            is_local || key.is_some(),
            "On {address}, other computers can reach the API. Put a key for it in {KEY_VARIABLE}."
        );
        Ok(Self { key_hash: key.map(|key| sha256(key.trim().as_bytes())), is_local })
    }

    /// Keeps out other sites' pages, also those whose name has been made to point at this computer.
    pub(super) fn check_site(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let host = text(headers, header::HOST).unwrap_or_default();
        if self.is_local && !is_this_computer(host) {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "The Host is not this computer."));
        }
        let is_own = |origin: &str| origin.split_once("://").is_some_and(|(_, it)| it == host);
        match text(headers, header::ORIGIN).is_none_or(is_own) {
            true => Ok(()),
            false => Err(Refusal::new(StatusCode::FORBIDDEN, "The Origin is another site.")),
        }
    }

    pub(super) fn check_key(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let given = text(headers, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
        let given = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let hash = given.map(|(_, key)| sha256(key.trim().as_bytes()));
        match self.key_hash.is_none() || self.key_hash == hash {
            true => Ok(()),
            false => Err(Refusal::new(StatusCode::UNAUTHORIZED, "Send the key as a Bearer token.")),
        }
    }
}

/// A header that is no text counts as an empty one.
fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn is_this_computer(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse().is_ok_and(|it: IpAddr| it.is_loopback())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_only_looks_local_is_foreign() {
        for host in ["localhost", "LocalHost:80", "127.0.0.1:8080", "[::1]:8080"] {
            assert!(is_this_computer(host), "{host}");
        }
        for host in ["", "localhost.test", "127.0.0.1.test:80", "localhost@evil.test", "0.0.0.0"] {
            assert!(!is_this_computer(host), "{host}");
        }
    }
}

//! What all requests share: the system's certificates, and when to try again.

use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use ureq::Agent;
use ureq::http::{Response, Uri};
use ureq::tls::{RootCerts, TlsConfig};

/// The first wait before a retry, where the server names none. Each next one is twice as long.
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(300);

pub fn tls() -> TlsConfig {
    TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build()
}

/// An agent for a server that the user named with `flag`, and that is sent their texts. It follows no
/// redirect, which would take the texts to another host, and a status is no error to it.
pub fn agent_for(address: &str, flag: &str, timeout: Duration) -> Result<Agent> {
    let is_http = |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https"));
    let uri = address.parse().ok().filter(is_http);
    let uri = uri.with_context(|| {
        format!("{flag} must be an address that starts with http:// or https://.")
    })?;
    let has_password = uri.authority().is_some_and(|authority| authority.as_str().contains('@'));
    ensure!(
        !has_password && !address.contains('#'),
        "{flag} must have no password and no #, since it is shown."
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

/// Why a request failed.
pub struct Failure {
    pub cause: anyhow::Error,
    /// Whether the same request may yet succeed.
    pub is_passing: bool,
    /// What `Retry-After` or `RateLimit` asked for.
    pub asked_wait: Option<Duration>,
}

impl Failure {
    pub fn passing(cause: impl Into<anyhow::Error>) -> Self {
        Self { is_passing: true, ..Self::lasting(cause) }
    }

    pub fn lasting(cause: impl Into<anyhow::Error>) -> Self {
        Self { cause: cause.into(), is_passing: false, asked_wait: None }
    }

    /// One that passes or lasts by the response's status.
    pub fn of<B>(response: &Response<B>, cause: impl Into<anyhow::Error>) -> Self {
        let header = |name| response.headers().get(name)?.to_str().ok();
        let limit = header("RateLimit").filter(|_| response.status() == 429);
        Self {
            cause: cause.into(),
            is_passing: matches!(response.status().as_u16(), 408 | 429 | 500 | 502..=504 | 529),
            asked_wait: header("Retry-After").and_then(retry_after).or(limit.and_then(until_reset)),
        }
    }

    /// How long to wait after so many `earlier` failures, if another try is worth it.
    pub fn wait(&self, earlier: u8) -> Option<Duration> {
        let backoff = (FIRST_WAIT * (1 << earlier.min(7))).mul_f64(1.0 + fastrand::f64() / 4.0);
        Some(self.asked_wait.unwrap_or(backoff))
            .filter(|&wait| self.is_passing && wait <= LONGEST_WAIT)
    }
}

/// The header has seconds or a date.
fn retry_after(value: &str) -> Option<Duration> {
    let until = || httpdate::parse_http_date(value).ok();
    let by_date = || Some(until()?.duration_since(SystemTime::now()).unwrap_or_default());
    value
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .or_else(by_date)
}

/// As in `"api";r=0;t=55`, where `t` has the seconds until more requests are allowed. Of several
/// limits, those with none remaining count.
fn until_reset(value: &str) -> Option<Duration> {
    let number = |limit: &str, name| {
        limit.split(';').find_map(|part| part.trim().strip_prefix(name)?.parse::<u64>().ok())
    };
    let spent = value.split(',').filter(|limit| number(limit, "r=").is_none_or(|left| left == 0));
    spent.filter_map(|limit| number(limit, "t=")).max().map(Duration::from_secs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_limit_says_when_it_ends() {
        let limits = r#""api";r=0;t=55, "pages";r=9;t=200"#;
        let response =
            Response::builder().status(429).header("ratelimit", limits).body(()).unwrap();
        let failure = Failure::of(&response, anyhow::anyhow!("too many"));
        assert_eq!(failure.wait(0), Some(Duration::from_secs(55)));
    }

    #[test]
    fn retry_after_has_seconds_or_a_date() {
        assert_eq!(retry_after("2"), Some(Duration::from_secs(2)));
        assert_eq!(retry_after("Sun, 06 Nov 1994 08:49:37 GMT"), Some(Duration::ZERO));
        assert!(retry_after("Fri, 31 Dec 9999 23:59:59 GMT").unwrap() > LONGEST_WAIT);
        assert_eq!([retry_after("soon"), retry_after("-1")], [None; 2]);
    }
}

//! A download that outlasts a bad connection: it times out, tries again, and goes on where it stopped.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, anyhow};
use sequitur::storage::sha256;
use ureq::config::RedirectAuthHeaders;
use ureq::http::{Response, StatusCode, Uri};
use ureq::typestate::WithoutBody;
use ureq::{Agent, Body, RequestBuilder, Timeout};

use crate::http::{self, Failure};
use crate::terminal::progress::Progress;

/// How many attempts in a row may bring nothing.
const ATTEMPTS: u8 = 4;
/// The longest silence, in seconds, unless `HF_HUB_DOWNLOAD_TIMEOUT` names another.
const SILENCE: u64 = 30;

/// How long a header is waited for.
const BRIEF: Duration = Duration::from_secs(10);
const MOST_REDIRECTS: usize = 3;

pub struct Download<'a> {
    pub url: &'a str,
    /// What the progress bar calls it.
    pub name: &'a str,
    /// It goes to no host but that of `url`.
    pub token: Option<&'a str>,
    /// Where what has arrived is kept until it is whole.
    pub cache: &'a Path,
}

/// A file with a line that tells which version of the resource this is, and then its first bytes.
struct Partial {
    file: File,
    version: String,
    bytes: Vec<u8>,
}

impl Download<'_> {
    /// A status that is an error can be had from it as a [`ureq::Error`].
    pub fn get(&self) -> Result<Vec<u8>> {
        let path = self.cache.join("downloads").join(sha256(self.url.as_bytes()));
        let mut partial =
            Partial::open(&path).context("Cannot write to the cache; SEQUITUR_CACHE moves it")?;
        let outcome = self.complete(&mut partial);
        if outcome.is_ok() || partial.bytes.is_empty() {
            fs::remove_file(path).ok();
        }
        outcome.map(|()| partial.bytes).with_context(|| self.url.to_owned())
    }

    /// A header of the answer, or of a redirect within its host, if the server gives one at the first try.
    pub fn header(&self, name: &str) -> Option<String> {
        let agent = agent();
        let mut url = self.url.to_owned();
        for _ in 0..=MOST_REDIRECTS {
            let head =
                || agent.head(&url).config().max_redirects(0).timeout_global(Some(BRIEF)).build();
            let response = self.call(head).ok()?;
            let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
            if let Some(value) = header(name) {
                return Some(value.to_owned());
            }
            let uri: Uri = url.parse().ok()?;
            let path = header("location").filter(|path| path.starts_with('/'))?;
            url = format!("{}://{}{path}", uri.scheme()?, uri.authority()?);
        }
        None
    }

    /// The hub refuses a token that has expired even for a public file, so that is asked for again without.
    fn call(
        &self,
        request: impl Fn() -> RequestBuilder<WithoutBody>,
    ) -> Result<Response<Body>, ureq::Error> {
        let Some(token) = self.token else { return request().call() };
        let response = request().header("Authorization", format!("Bearer {token}")).call()?;
        match response.status() {
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => request().call(),
            _ => Ok(response),
        }
    }

    fn complete(&self, partial: &mut Partial) -> Result<()> {
        let agent = agent();
        let mut failures = 0;
        let mut most = partial.bytes.len();
        loop {
            let Err(failure) = self.attempt(&agent, partial) else { return Ok(()) };
            if partial.bytes.len() > most {
                most = partial.bytes.len();
                failures = 0;
            }
            match failure.wait(failures).filter(|_| failures + 1 < ATTEMPTS) {
                Some(wait) => {
                    if wait > BRIEF {
                        eprintln!("The server asks for a wait of {} seconds.", wait.as_secs());
                    }
                    thread::sleep(wait);
                }
                None => return Err(failure.cause),
            }
            failures += 1;
        }
    }

    fn attempt(&self, agent: &Agent, partial: &mut Partial) -> Result<(), Failure> {
        let start = partial.bytes.len();
        let request = || match start {
            0 => agent.get(self.url),
            _ => agent.get(self.url).header("Range", format!("bytes={start}-")),
        };
        let response = self.call(request).map_err(|error| {
            let is_unreachable = match &error {
                ureq::Error::Io(error) => !is_cut(error),
                ureq::Error::Timeout(stage) => matches!(stage, Timeout::Resolve | Timeout::Connect),
                _ => true,
            };
            if is_unreachable && start == 0 {
                Failure::lasting(error)
            } else {
                Failure::passing(error)
            }
        })?;

        let status = response.status();
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
        let range = header("content-range")
            .and_then(|range| range.strip_prefix(&format!("bytes {start}-")));
        let total = range.and_then(|range| range.split('/').nth(1)).or(header("content-length"));
        let version =
            format!("{} {}", total.unwrap_or_default(), header("etag").unwrap_or_default());
        match status {
            StatusCode::PARTIAL_CONTENT if range.is_some() && version == partial.version => {}
            StatusCode::PARTIAL_CONTENT | StatusCode::RANGE_NOT_SATISFIABLE => {
                partial.restart(String::new()).map_err(Failure::lasting)?;
                return Err(Failure::passing(anyhow!("it changed while it was downloaded")));
            }
            StatusCode::OK => partial.restart(version).map_err(Failure::lasting)?,
            _ => return Err(Failure::of(&response, ureq::Error::StatusCode(status.as_u16()))),
        }

        let progress = Progress::bytes(
            &format!("Downloading {}", self.name),
            total.and_then(|n| n.parse().ok()),
        );
        progress.start_at(partial.bytes.len());
        let mut body = response.into_body().into_reader();
        let mut buffer = vec![0; 1 << 16];
        loop {
            let cut_off = || format!("it was cut off after {} bytes", partial.bytes.len());
            match body.read(&mut buffer).with_context(cut_off).map_err(Failure::passing)? {
                0 => return Ok(()),
                length => {
                    partial.append(&buffer[..length]).map_err(Failure::lasting)?;
                    progress.advance(length);
                }
            }
        }
    }
}

fn is_cut(error: &std::io::Error) -> bool {
    use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

fn agent() -> Agent {
    let silence =
        env::var("HF_HUB_DOWNLOAD_TIMEOUT").ok().and_then(|seconds| seconds.parse::<u32>().ok());
    Agent::config_builder()
        .tls_config(http::tls())
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_per_read(Some(Duration::from_secs(silence.map_or(SILENCE, u64::from))))
        .http_status_as_error(false)
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .build()
        .into()
}

impl Partial {
    /// Waits for any other program that is downloading the same.
    fn open(path: &Path) -> Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.lock()?;
        let mut reader = BufReader::new(&file);
        let mut version = Vec::new();
        reader.read_until(b'\n', &mut version)?;
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        let version = String::from_utf8_lossy(&version).trim_end_matches('\n').to_owned();
        Ok(Self { file, version, bytes })
    }

    fn restart(&mut self, version: String) -> Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()?;
        writeln!(self.file, "{version}")?;
        self.version = version;
        self.bytes.clear();
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes)?;
        self.bytes.extend(bytes);
        Ok(())
    }
}

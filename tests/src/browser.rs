//! Headless Chromium, which can reach loopback and nothing else.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

/// Long enough for the real model on a software adapter. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(240);

/// Several browsers at once would starve each other on a small machine.
static TURN: Mutex<()> = Mutex::new(());

/// A browser with a new profile.
pub struct Browser {
    client: Client,
    runtime: Runtime,
    driver: Driver,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Browser {
    /// Starts the browser. Its WebGPU adapter is software.
    pub fn start() -> Self {
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let (driver, folder) = (Driver::start(), TempDir::new().unwrap());
        let mut arguments = Vec::from(
            [
                "--headless",
                "--enable-unsafe-webgpu",
                "--use-webgpu-adapter=swiftshader",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-dev-shm-usage",
                "--disable-quic",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1280,1000",
                &format!("--log-net-log={}", folder.path().join("network.json").display()),
            ]
            .map(str::to_owned),
        );
        if is_root(&folder) {
            arguments.push("--no-sandbox".to_owned());
        }
        let mut options = json!({ "args": arguments });
        if let Ok(binary) = which::which("chromium") {
            options["binary"] = json!(binary);
        }

        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([("goog:chromeOptions".to_owned(), options)].into_iter().collect());
        let client =
            runtime.block_on(builder.connect(&format!("http://127.0.0.1:{}", driver.port)));
        Self { client: client.expect("Chromium starts"), runtime, driver, folder, _turn }
    }

    /// Loads a page.
    pub fn open(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
    }

    /// The value of a JavaScript expression, in which `$` and `$$` select as in the console.
    pub fn evaluate<T: DeserializeOwned>(&self, expression: &str) -> T {
        let script = format!(
            "const $ = (css) => document.querySelector(css);
             const $$ = (css) => [...document.querySelectorAll(css)];
             return {expression};"
        );
        let value = self.runtime.block_on(self.client.execute(&script, vec![]));
        serde_json::from_value(value.expect(expression)).expect(expression)
    }

    /// Waits until a JavaScript expression is truthy.
    pub fn wait_for(&self, expression: &str) {
        let start = Instant::now();
        while !self.evaluate::<bool>(&format!("Boolean({expression})")) {
            assert!(start.elapsed() < PATIENCE, "Never {expression} in:\n{}", self.text("body"));
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// The text of an element, once there is one.
    pub fn text(&self, css: &str) -> String {
        self.wait_for(&format!("$({})", json!(css)));
        self.evaluate(&format!("$({}).innerText", json!(css)))
    }

    /// Clicks an element.
    pub fn click(&self, css: &str) {
        self.runtime.block_on(self.find(css).click()).unwrap();
    }

    /// Types into an element, key by key.
    pub fn press_keys(&self, css: &str, keys: &str) {
        self.runtime.block_on(self.find(css).send_keys(keys)).unwrap();
    }

    fn find(&self, css: &str) -> fantoccini::elements::Element {
        self.runtime.block_on(self.client.find(fantoccini::Locator::Css(css))).expect(css)
    }

    /// Closes the browser, and returns its record of all that it and its workers sent.
    pub fn network_log(self) -> Value {
        self.runtime.block_on(self.client.close()).unwrap();
        drop(self.driver);
        serde_json::from_slice(&fs::read(self.folder.path().join("network.json")).unwrap()).unwrap()
    }
}

/// Chromium's sandbox does not work for root, who then owns what this process creates.
#[cfg(unix)]
fn is_root(own_folder: &TempDir) -> bool {
    std::os::unix::fs::MetadataExt::uid(&own_folder.path().metadata().unwrap()) == 0
}

#[cfg(not(unix))]
fn is_root(_: &TempDir) -> bool {
    false
}

struct Driver {
    process: Child,
    port: u16,
}

impl Driver {
    fn start() -> Self {
        let process = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut process = process.expect("scripts/test installs chromedriver");
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| {
            line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok()
        });
        thread::spawn(|| lines.count());
        Self { process, port: port.expect("chromedriver gives its port") }
    }

    /// Unlike a signal, this closes the browser too.
    fn shut_down(&self) -> io::Result<usize> {
        let mut connection = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port))?;
        connection.write_all(b"GET /shutdown HTTP/1.1\r\nHost: localhost\r\n\r\n")?;
        connection.read(&mut [0; 64])
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.shut_down().ok();
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

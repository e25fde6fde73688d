//! A running browser. Chromium is slow to start, so one that a test has done with serves the next.

use std::sync::{Mutex, Once};
use std::thread;

use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::driver::Driver;

static IDLE: Mutex<Vec<Session>> = Mutex::new(Vec::new());

pub struct Session {
    pub client: Client,
    pub runtime: Runtime,
    pub driver: Driver,
    /// It has the downloads, and any log of the network.
    pub folder: TempDir,
}

impl Session {
    /// Chromium, as the last test left it if there was one.
    pub fn shared() -> Self {
        let idle = IDLE.lock().unwrap().pop();
        idle.unwrap_or_else(|| Self::chromium(false))
    }

    /// Keeps it for the next test, and has it closed when the program ends.
    #[expect(unsafe_code, reason = "a static is never dropped, and a browser outlives its parent")]
    pub fn keep(self) {
        unsafe extern "C" {
            safe fn atexit(callback: extern "C" fn()) -> std::ffi::c_int;
        }
        extern "C" fn close_all() {
            // The thread that is ending can no longer run tokio.
            thread::spawn(|| IDLE.lock().map(|mut idle| idle.clear()).ok()).join().ok();
        }
        static REGISTERED: Once = Once::new();
        REGISTERED.call_once(|| _ = atexit(close_all));
        IDLE.lock().unwrap().push(self);
    }

    /// Starts Chromium. Its WebGPU adapter is software. `classroom.test` is loopback by a name that
    /// is not secure.
    pub fn chromium(logs_network: bool) -> Self {
        let folder = TempDir::new().unwrap();
        let mut arguments = Vec::from(
            [
                "--headless",
                "--enable-unsafe-webgpu",
                "--use-webgpu-adapter=swiftshader",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-dev-shm-usage",
                // The address bar's menus are pages too, and would be most of the work of starting.
                "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
                "--disable-quic",
                "--no-proxy-server",
                "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1280,1000",
            ]
            .map(str::to_owned),
        );
        arguments
            .extend(logs_network.then(|| {
                format!("--log-net-log={}", folder.path().join("network.json").display())
            }));
        if is_root(&folder) {
            arguments.push("--no-sandbox".to_owned());
        }
        let mut options =
            json!({ "args": arguments, "prefs": { "download.default_directory": folder.path() } });
        if let Ok(binary) = which::which("chromium") {
            options["binary"] = json!(binary);
        }
        let driver = Driver::start("chromedriver", &["--port=0"], "successfully on port ");
        Self::connect(driver, "goog:chromeOptions", options, folder)
    }

    /// Starts Firefox.
    pub fn firefox() -> Self {
        let preferences = json!({ "network.dns.disabled": true, "network.proxy.type": 0 });
        let binary = which::which("firefox").or_else(|_| which::which("firefox-esr")).ok();
        let mut options = json!({ "args": ["-headless"], "prefs": preferences });
        if let Some(binary) = binary {
            options["binary"] = json!(binary);
        }
        let driver = Driver::start(
            "geckodriver",
            &["--port=0", "--websocket-port=0"],
            "Listening on 127.0.0.1:",
        );
        Self::connect(driver, "moz:firefoxOptions", options, TempDir::new().unwrap())
    }

    fn connect(driver: Driver, capability: &str, options: Value, folder: TempDir) -> Self {
        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([(capability.to_owned(), options)].into_iter().collect());
        let client =
            runtime.block_on(builder.connect(&format!("http://127.0.0.1:{}", driver.port)));
        Self { client: client.expect("the browser starts"), runtime, driver, folder }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.runtime.block_on(self.client.clone().close()).ok();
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

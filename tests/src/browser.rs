//! A headless browser, which can reach loopback and nothing else.

use std::time::{Duration, Instant};
use std::{fs, thread};

use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::driver::{DevTools, Driver};
use crate::sizes::{descendants, peak_megabytes};

/// Long enough for the real model on a software adapter. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(240);

/// A browser with a new profile.
pub struct Browser {
    client: Client,
    runtime: Runtime,
    driver: Driver,
    folder: TempDir,
}

impl Browser {
    /// Starts Chromium. Its WebGPU adapter is software. `classroom.test` is loopback by a name that
    /// is not secure.
    pub fn start() -> Self {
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
                &format!("--log-net-log={}", folder.path().join("network.json").display()),
            ]
            .map(str::to_owned),
        );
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

    /// Sends Chromium a command of its DevTools protocol.
    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        let request = DevTools(json!({ "cmd": command, "params": parameters }));
        self.runtime.block_on(self.client.issue_cmd(request)).expect(command)
    }

    /// Runs a script first in every page that opens from now on.
    pub fn preload(&self, source: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
    }

    /// Becomes a touch screen that is 360 pixels wide.
    pub fn become_phone(&self) {
        let screen = json!({ "width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": true });
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
        self.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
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

    /// The texts of all the elements that there are now.
    pub fn texts(&self, css: &str) -> Vec<String> {
        self.evaluate(&format!("$$({}).map((element) => element.textContent.trim())", json!(css)))
    }

    /// Waits until an element has some words in it.
    pub fn wait_for_text(&self, css: &str, words: &str) {
        self.wait_for(&format!("$({})?.innerText.includes({})", json!(css), json!(words)));
    }

    /// Touches the middle of an element.
    pub fn tap(&self, css: &str) {
        self.until_it_lands(css, || self.touch(css));
    }

    /// An element can move between being found and being pressed, as a worker's answer is drawn. A
    /// press that lands elsewhere is cancelled, and made again.
    fn until_it_lands(&self, css: &str, press: impl Fn()) {
        self.find(css);
        let watch = format!(
            "void (window.landed = new Promise((done) => {{
                const signal = AbortSignal.timeout(10000);
                signal.onabort = () => done(false);
                addEventListener('click', (event) => {{
                    const isHit = Boolean(event.target.closest({}));
                    if (!isHit) {{ event.preventDefault(); event.stopPropagation(); }}
                    done(isHit);
                }}, {{capture: true, once: true, signal}});
            }}))",
            json!(css)
        );
        let lands = |_| {
            self.evaluate::<()>(&watch);
            press();
            self.evaluate::<bool>("landed")
        };
        assert!((0..5).any(lands), "{css} cannot be pressed");
    }

    fn touch(&self, css: &str) {
        let point: Value = self.evaluate(&format!(
            "((element) => {{
                element.scrollIntoView({{block: 'center'}});
                const box = element.getBoundingClientRect();
                return {{x: box.x + box.width / 2, y: box.y + box.height / 2}};
            }})($({}))",
            json!(css)
        ));
        self.devtools(
            "Input.dispatchTouchEvent",
            json!({ "type": "touchStart", "touchPoints": [point] }),
        );
        self.devtools("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    }

    /// The text of a file that the page has handed over, once it has.
    pub fn downloaded(&self, name: &str) -> String {
        let (path, start) = (self.folder.path().join(name), Instant::now());
        while path.metadata().map_or(true, |file| file.len() == 0) {
            assert!(start.elapsed() < PATIENCE, "{name} was never downloaded");
            thread::sleep(Duration::from_millis(50));
        }
        fs::read_to_string(path).unwrap()
    }

    /// Clicks an element, once there is one.
    pub fn click(&self, css: &str) {
        let click = || self.runtime.block_on(self.find(css).click()).map_err(Box::new);
        // A driver chooses an option without pointing at it.
        if css.contains("option") {
            click().unwrap()
        } else {
            self.until_it_lands(css, || _ = click())
        }
    }

    /// Types into an element, key by key.
    pub fn press_keys(&self, css: &str, keys: &str) {
        self.runtime.block_on(self.find(css).send_keys(keys)).unwrap();
    }

    fn find(&self, css: &str) -> fantoccini::elements::Element {
        self.wait_for(&format!("$({})", json!(css)));
        self.runtime.block_on(self.client.find(fantoccini::Locator::Css(css))).expect(css)
    }

    /// The most memory that any of Chromium's tabs has had, with its workers.
    pub fn peak_megabytes(&self) -> Option<f64> {
        let is_tab = |process: &u32| {
            let command = fs::read_to_string(format!("/proc/{process}/cmdline"));
            command.is_ok_and(|command| command.contains("--type=renderer"))
        };
        let tabs = descendants(self.driver.process.id()).into_iter().filter(is_tab);
        tabs.filter_map(peak_megabytes).reduce(f64::max)
    }

    /// Closes the browser, and returns its record of all that it and its workers sent.
    pub fn network_log(self) -> Value {
        self.runtime.block_on(self.client.clone().close()).unwrap();
        serde_json::from_slice(&fs::read(self.folder.path().join("network.json")).unwrap()).unwrap()
    }
}

impl Drop for Browser {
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

//! A headless browser, which can reach loopback and nothing else.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use url::Url;

use crate::driver::DevTools;
use crate::session::Session;
use crate::sizes::{descendants, peak_megabytes};

/// Long enough for the real model on a software adapter. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(240);

/// A tab that no other test has used.
pub struct Browser {
    /// It is there until this is dropped.
    session: Option<Session>,
    /// The origins that it has opened, if its browser will serve another test.
    shared_origins: Option<RefCell<BTreeSet<String>>>,
}

impl Browser {
    /// In a Chromium that tests take turns with.
    pub fn start() -> Self {
        Self { session: Some(Session::shared()), shared_origins: Some(RefCell::default()) }
    }

    /// In a Chromium of its own, for a test of its memory or its [network log](Self::network_log).
    pub fn alone() -> Self {
        Self { session: Some(Session::chromium(true)), shared_origins: None }
    }

    /// In a Firefox of its own.
    pub fn firefox() -> Self {
        Self { session: Some(Session::firefox()), shared_origins: None }
    }

    fn session(&self) -> &Session {
        self.session.as_ref().expect("it has not been dropped")
    }

    /// A later test may get one of this one's ports, and so its origin.
    fn leave_no_trace(&self, origins: BTreeSet<String>) {
        let Session { client, runtime, folder, .. } = self.session();
        runtime.block_on(async {
            let new = client.new_window(true).await.unwrap().handle;
            for old in client.windows().await.unwrap().into_iter().filter(|old| *old != new) {
                client.switch_to_window(old).await.unwrap();
                client.close_window().await.unwrap();
            }
            client.switch_to_window(new).await.unwrap();
        });
        for origin in origins {
            self.devtools(
                "Storage.clearDataForOrigin",
                json!({ "origin": origin, "storageTypes": "all" }),
            );
        }
        self.devtools("Network.clearBrowserCache", json!({}));
        for download in fs::read_dir(folder).unwrap() {
            fs::remove_file(download.unwrap().path()).unwrap();
        }
    }

    /// Sends Chromium a command of its DevTools protocol.
    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        let request = DevTools(json!({ "cmd": command, "params": parameters }));
        self.session().runtime.block_on(self.session().client.issue_cmd(request)).expect(command)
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
        let origin = Url::parse(url).unwrap().origin();
        if let Some(origins) = self.shared_origins.as_ref().filter(|_| origin.is_tuple()) {
            origins.borrow_mut().insert(origin.ascii_serialization());
        }
        self.session().runtime.block_on(self.session().client.goto(url)).unwrap();
    }

    /// The value of a JavaScript expression, in which `$` and `$$` select as in the console.
    pub fn evaluate<T: DeserializeOwned>(&self, expression: &str) -> T {
        let script = format!(
            "const $ = (css) => document.querySelector(css);
             const $$ = (css) => [...document.querySelectorAll(css)];
             return {expression};"
        );
        let value = self.session().runtime.block_on(self.session().client.execute(&script, vec![]));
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
        String::from_utf8(self.downloaded_bytes(name)).unwrap()
    }

    /// The same for one that is no text.
    pub fn downloaded_bytes(&self, name: &str) -> Vec<u8> {
        let path = self.session().folder.path().join(name);
        let start = Instant::now();
        while path.metadata().map_or(true, |file| file.len() == 0) {
            assert!(start.elapsed() < PATIENCE, "{name} was never downloaded");
            thread::sleep(Duration::from_millis(50));
        }
        fs::read(path).unwrap()
    }

    /// Clicks an element, once there is one.
    pub fn click(&self, css: &str) {
        let click = || self.session().runtime.block_on(self.find(css).click()).map_err(Box::new);
        // A driver chooses an option without pointing at it.
        if css.contains("option") {
            click().unwrap()
        } else {
            self.until_it_lands(css, || _ = click())
        }
    }

    /// Types into an element, key by key.
    pub fn press_keys(&self, css: &str, keys: &str) {
        self.session().runtime.block_on(self.find(css).send_keys(keys)).unwrap();
    }

    fn find(&self, css: &str) -> fantoccini::elements::Element {
        self.wait_for(&format!("$({})", json!(css)));
        self.session()
            .runtime
            .block_on(self.session().client.find(fantoccini::Locator::Css(css)))
            .expect(css)
    }

    /// The most memory that any of Chromium's tabs has had, with its workers.
    pub fn peak_megabytes(&self) -> Option<f64> {
        let is_tab = |process: &u32| {
            let command = fs::read_to_string(format!("/proc/{process}/cmdline"));
            command.is_ok_and(|command| command.contains("--type=renderer"))
        };
        let tabs = descendants(self.session().driver.process.id()).into_iter().filter(is_tab);
        tabs.filter_map(peak_megabytes).reduce(f64::max)
    }

    /// Closes the browser, and returns its record of all that it and its workers sent.
    pub fn network_log(self) -> Value {
        self.session().runtime.block_on(self.session().client.clone().close()).unwrap();
        serde_json::from_slice(
            &fs::read(self.session().folder.path().join("network.json")).unwrap(),
        )
        .unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if let Some(origins) = self.shared_origins.take().filter(|_| !thread::panicking()) {
            self.leave_no_trace(origins.into_inner());
            self.session.take().expect("it is dropped once").keep();
        }
    }
}

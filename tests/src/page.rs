//! Sequitur's page, as a visitor uses it.

use std::collections::BTreeMap;

use serde_json::json;

use crate::Browser;

/// The probability of each label.
pub type Scores = BTreeMap<String, f64>;

/// The page, open in a browser.
pub struct Page {
    /// For whatever else a test has to do.
    pub browser: Browser,
}

impl Page {
    /// Opens the page in a new tab, and waits for its text boxes.
    pub fn open(url: &str) -> Self {
        let page = Self { browser: Browser::start() };
        page.visit(url);
        page
    }

    /// The same on a device with too little memory to load a model unasked.
    pub fn open_on_small_device(url: &str) -> Self {
        Self::open_after(url, "Object.defineProperty(navigator, 'deviceMemory', {value: 2})")
    }

    /// The same, with `script` run before the page's own, on this visit and any later one.
    pub fn open_after(url: &str, script: &str) -> Self {
        let page = Self { browser: Browser::start() };
        page.browser.preload(script);
        page.visit(url);
        page
    }

    /// Opens the page again in the same browser.
    pub fn visit(&self, url: &str) {
        // From the same page, a link that differs only in its fragment would load nothing.
        self.browser.open("about:blank");
        self.browser.open(url);
        self.browser.wait_for("$('#premise')");
    }

    /// Pastes a pair into the boxes.
    pub fn enter(&self, premise: &str, hypothesis: &str) {
        self.paste("premise", premise);
        self.paste("hypothesis", hypothesis);
    }

    /// Puts a text in the box with this `id`, in place of what that holds.
    pub fn paste(&self, id: &str, text: &str) {
        self.browser.evaluate::<bool>(&format!(
            "Object.assign($('#{id}'), {{value: {}}}).dispatchEvent(new Event('input', {{bubbles: true}}))",
            json!(text)
        ));
    }

    /// Opens Check or Label, fills some of its boxes, starts it, and waits for its end.
    pub fn run<const N: usize>(&self, task: &str, boxes: [(&str, &str); N]) {
        self.browser.click(&format!("[data-task={task}]"));
        self.browser.wait_for(&format!("$('#{task} [data-busy=false]')"));
        boxes.into_iter().for_each(|(id, text)| self.paste(id, text));
        self.browser.click(&format!("#{task} .start"));
        self.browser.wait_for(&format!("$('#{task} [data-busy=false]:not([hidden])')"));
    }

    /// Reloads the page, and waits for its text boxes.
    pub fn reload(&self) {
        self.browser
            .evaluate::<bool>("(window.isOld = true, setTimeout(() => location.reload()), true)");
        self.browser.wait_for("!window.isOld && $('#premise')");
    }

    /// What the boxes hold.
    pub fn pair(&self) -> [String; 2] {
        self.browser.evaluate("[$('#premise').value, $('#hypothesis').value]")
    }

    /// Opens one of the sections that are folded away.
    pub fn unfold(&self, id: &str) {
        self.browser.click(&format!("#{id} > summary"));
        self.browser.wait_for(&format!("$('#{id} > .stack')"));
    }

    /// Chooses `auto`, `webgpu` or `cpu`.
    pub fn choose_engine(&self, engine: &str) {
        self.browser.click(&format!("#engine option[value={engine}]"));
    }

    /// Waits until every method has answered what is in the boxes.
    pub fn settle(&self) {
        self.browser.wait_for("$('.failure') || ($('article') && !$('[aria-busy=true]'))");
        assert_eq!(self.browser.evaluate::<Option<String>>("$('.failure')?.innerText"), None);
    }

    /// The headline's scores for a pair, once they are the model's.
    pub fn classify(&self, premise: &str, hypothesis: &str) -> Scores {
        self.enter(premise, hypothesis);
        self.settle();
        self.browser.evaluate(
            "Object.fromEntries($$('#headline .scores li').map((li) => [li.dataset.label, +li.querySelector('data').value]))",
        )
    }

    /// What each method shows now: a label, `abstains`, `waiting` or `unavailable`.
    pub fn labels(&self) -> BTreeMap<String, String> {
        self.browser.evaluate(
            "Object.fromEntries($$('article').map((a) => [a.dataset.method, a.querySelector('.chip').dataset.label]))",
        )
    }

    /// The words that a method highlights.
    pub fn marks(&self, method: &str) -> Vec<String> {
        self.browser
            .evaluate(&format!("$$('[data-method={method}] mark').map((m) => m.textContent)"))
    }

    /// What the page says of the engine behind the last answer.
    pub fn engine(&self) -> String {
        self.browser.text("#engine-in-use")
    }
}

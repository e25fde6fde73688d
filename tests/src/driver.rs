//! The program through which a browser is driven.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;

use axum::http::Method;
use fantoccini::wd::WebDriverCompatibleCommand;
use serde_json::Value;
use url::{ParseError, Url};

pub struct Driver {
    pub process: Child,
    pub port: u16,
}

impl Driver {
    /// Runs `program`, which prints its port after `announcement`. chromedriver wants one port on
    /// both IPv6 and IPv4, and ends if another server has it on the second, so it gets more tries.
    pub fn start(program: &str, arguments: &[&str], announcement: &str) -> Self {
        let driver = (0..3).find_map(|_| Self::try_start(program, arguments, announcement));
        driver.expect("the driver gives its port")
    }

    fn try_start(program: &str, arguments: &[&str], announcement: &str) -> Option<Self> {
        let process = Command::new(program).args(arguments).stdout(Stdio::piped()).spawn();
        let mut process = process.expect("scripts/test installs the browsers' drivers");
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let port = lines
            .find_map(|line| line.split_once(announcement)?.1.trim_end_matches('.').parse().ok());
        thread::spawn(|| lines.count());
        let mut driver = Self { process, port: 0 };
        driver.port = port?;
        Some(driver)
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

/// A command of Chromium's DevTools protocol.
#[derive(Debug)]
pub struct DevTools(pub Value);

impl WebDriverCompatibleCommand for DevTools {
    fn endpoint(&self, base: &Url, session: Option<&str>) -> Result<Url, ParseError> {
        base.join(&format!("session/{}/goog/cdp/execute", session.unwrap_or_default()))
    }

    fn method_and_body(&self, _: &Url) -> (Method, Option<String>) {
        (Method::POST, Some(self.0.to_string()))
    }
}

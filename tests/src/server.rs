//! `sequitur serve`, and a client of its API.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use ureq::Agent;

/// It stops when this is dropped.
pub struct Server {
    /// The page's address.
    pub url: String,
    process: Child,
    agent: Agent,
}

impl Server {
    /// Starts a `serve --json`, and waits for its address.
    pub fn of(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let line: Value = line.expect("serve gives its address").unwrap().parse().unwrap();
        let client = Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent =
            client.max_idle_connections(16).max_idle_connections_per_host(16).build().into();
        Self { url: line["url"].as_str().unwrap().to_owned(), process, agent }
    }

    /// The status and the body of a request, which is a POST if it has a `body`.
    pub fn ask(&self, path: &str, headers: &[[&str; 2]], body: Option<&str>) -> (u16, String) {
        let method = if body.is_some() { "POST" } else { "GET" };
        let request = ureq::http::Request::builder().method(method).uri([&self.url, path].concat());
        let request = headers.iter().fold(request, |request, &[name, it]| request.header(name, it));
        let mut response = self.agent.run(request.body(body.unwrap_or("")).unwrap()).unwrap();
        let body = response.body_mut().with_config().lossy_utf8(true).read_to_string().unwrap();
        (response.status().as_u16(), body)
    }

    /// The lines that answer a request which must succeed.
    pub fn post(&self, path: &str, request: &Value) -> Vec<Value> {
        let (status, body) = self.ask(path, &[], Some(&request.to_string()));
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    /// Asks it to end, as a service manager does.
    #[cfg(unix)]
    pub fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// The most memory that it has had, in MB, where the system tells.
    pub fn peak_megabytes(&self) -> Option<f64> {
        crate::peak_megabytes(self.process.id())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

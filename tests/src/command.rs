//! Running the built `sequitur`, as a user would.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

use crate::{Server, copy_folder, fixture, has_data, repository, tables};

/// An empty working folder to type commands in.
pub struct Shell {
    folder: TempDir,
    is_isolated: bool,
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    /// Its exit status.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Shell {
    /// With no corpora and no network, and in its cache only the analyser, WordNet and the vectors.
    pub fn isolated() -> Self {
        let shell = Self { is_isolated: true, ..Self::connected() };
        copy_folder(tables(), shell.path("cache/tables"));
        shell
    }

    /// With this user's corpora and cache, the package clients and the model hub.
    pub fn connected() -> Self {
        Self { folder: TempDir::new().unwrap(), is_isolated: false }
    }

    /// A path in the working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file in the working folder.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// `sequitur ARGUMENTS`, not yet started.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let binary = format!("target/debug/sequitur{}", env::consts::EXE_SUFFIX);
        let mut command = Command::new(repository(&binary));
        command.args(arguments).current_dir(&self.folder).stdin(Stdio::null());
        if self.is_isolated {
            command.arg("--offline").env("SEQUITUR_CACHE", self.path("cache"));
            command.env_remove("SEQUITUR_DATA").env("HF_HUB_CACHE", self.path("hub-cache"));
        }
        let makes_site = arguments.first().is_some_and(|name| ["serve", "site"].contains(name));
        if makes_site && !self.is_isolated && !has_data() {
            command.arg("--no-portuguese");
        }
        command
    }

    /// Runs a command to its end.
    pub fn run(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// The JSON lines of a command that must succeed.
    pub fn json(&self, arguments: &[&str]) -> Vec<Value> {
        let outcome = Outcome::of(self.command(arguments).arg("--json"));
        assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
        outcome.lines()
    }

    /// The message of a command that must fail with status 1.
    pub fn error(&self, arguments: &[&str]) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(1), "{outcome:?}");
        outcome.stderr
    }

    /// `sequitur train --json` on the CPU, from one of the tiny models, with `flags` as typed.
    pub fn training(&self, file: &str, model: &str, flags: &str) -> Command {
        let mut command = self.command(&["train", file, "--model", &fixture(model), "--json"]);
        command.args(flags.split_whitespace());
        if !flags.contains("--device") {
            command.args(["--device", "cpu"]);
        }
        command
    }

    /// The JSON lines of such a training, which must succeed.
    pub fn train(&self, file: &str, model: &str, flags: &str) -> Vec<Value> {
        let outcome = Outcome::of(&mut self.training(file, model, flags));
        assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
        outcome.lines()
    }

    /// Reads a file in the working folder.
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Starts `serve` on a free port.
    pub fn serve(&self, arguments: &[&str]) -> Server {
        Server::of(self.command(&["serve", "--json", "--port", "0"]).args(arguments))
    }
}

/// Starts `train --json`, and returns once it has taken `steps` steps or has ended.
pub fn start_training(command: &mut Command, steps: usize) -> Child {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    lines.filter(|line| line.contains("\"step\"")).take(steps).for_each(drop);
    child
}

impl Outcome {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().expect("scripts/test builds the binary");
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    /// Standard output as JSON Lines.
    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| line.parse().expect(line)).collect()
    }
}

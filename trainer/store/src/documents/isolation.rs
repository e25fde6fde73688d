//! Reading a document in a process of its own. One that inflates, loops or crashes its reader then costs only itself.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{self, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use sequitur::Message;
use sequitur_import::{DAMAGED, Imported, MAX_BYTES, TOO_LARGE, import};

/// The most bytes of memory that reading one document takes.
const MOST_MEMORY: usize = 1_500_000_000;
/// The time that any document gets, and that it gets for each megabyte.
const PATIENCE: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(5);
/// The status of a process that went past either.
const EXHAUSTED: i32 = 3;

/// A command that runs [`convert_standard_input`].
#[derive(Clone)]
pub struct Converter {
    pub program: OsString,
    pub arguments: Vec<OsString>,
}

impl Converter {
    /// The error is a clause that says why the `bytes` cannot be read.
    pub(super) fn convert(&self, bytes: &[u8]) -> Result<Imported, Message> {
        if bytes.len() > MAX_BYTES {
            return Err(TOO_LARGE);
        }
        let run = || {
            let mut command = Command::new(&self.program);
            command
                .args(&self.arguments)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null());
            let mut child = command.spawn()?;
            // It reads all before it writes, and if it has died, its status tells.
            child.stdin.take().map(|mut input| input.write_all(bytes));
            child.wait_with_output()
        };
        let output = run().map_err(|cause| format!("its reader did not start ({cause})."))?;
        // A site's own start-up code in Python may print before it.
        let reply =
            output.stdout.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        match output.status.code() {
            Some(EXHAUSTED) => Err(TOO_LARGE),
            _ => serde_json::from_slice(reply).unwrap_or(Err(DAMAGED)),
        }
    }
}

/// Reads a document there, and writes what came of that as a line of JSON. It ends the process if that takes too much.
pub fn convert_standard_input() -> io::Result<()> {
    let mut bytes = Vec::new();
    io::stdin().take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let deadline = Instant::now() + PATIENCE.mul_f64(1.0 + bytes.len() as f64 / 1e6);
    thread::spawn(move || {
        while Instant::now() < deadline
            && memory_stats::memory_stats().is_none_or(|it| it.physical_mem < MOST_MEMORY)
        {
            thread::sleep(POLL);
        }
        process::exit(EXHAUSTED)
    });
    let reply = serde_json::to_string(&import(&bytes))?;
    writeln!(io::stdout(), "\n{reply}")
}

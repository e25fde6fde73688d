//! Progress on standard error: a bar on a terminal, and a line now and then in a log.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use sequitur::service::Observer;

use super::output::printable;

const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub struct Progress {
    bar: ProgressBar,
    last_logged: Mutex<Instant>,
}

impl Progress {
    /// A task of `total` equal parts, if that is known.
    pub fn counting(task: &str, total: Option<usize>) -> Self {
        Self::new(task, total.map(|total| total as u64), "{pos}/{len}")
    }

    /// A transfer of `total` bytes, if that is known.
    pub fn bytes(task: &str, total: Option<u64>) -> Self {
        Self::new(task, total, "{decimal_bytes}/{decimal_total_bytes}")
    }

    fn new(task: &str, total: Option<u64>, count: &str) -> Self {
        let template = match total {
            Some(_) => format!("{{prefix}} {{bar:24}} {count}, {{eta}} left {{wide_msg}}"),
            None => format!("{{prefix}} {}", count.split('/').next().unwrap_or(count)),
        };
        let bar = total
            .map_or_else(ProgressBar::no_length, ProgressBar::new)
            .with_style(ProgressStyle::with_template(&template).expect("the template is valid"))
            .with_prefix(printable(task))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, last_logged: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self, parts: usize) {
        self.bar.inc(parts as u64);
        let (done, Some(total)) = (self.bar.position(), self.bar.length()) else { return };
        if self.bar.is_hidden()
            && let Ok(mut last_logged) = self.last_logged.lock()
            && last_logged.elapsed() >= LOG_INTERVAL
        {
            *last_logged = Instant::now();
            let percent = 100 * done / total.max(1);
            let left = HumanDuration(self.bar.eta());
            eprintln!("{}: {percent}%, {left} left {}", self.bar.prefix(), self.bar.message());
        }
    }

    /// Counts `parts` as done before the task was timed.
    pub fn start_at(&self, parts: usize) {
        self.bar.set_position(parts as u64);
        self.bar.reset_eta();
    }

    /// Shows a remark beside the count.
    pub fn remark(&self, remark: String) {
        self.bar.set_message(remark);
    }

    /// Hides the bar while `print` writes to the terminal.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Observer for Progress {
    fn advance(&self) {
        self.advance(1);
    }

    fn pass_over(&self, what: &str) {
        self.aside(|| eprintln!("{}", printable(what)));
    }

    fn aside(&self, work: &mut dyn FnMut()) {
        self.aside(work);
    }
}

/// The observer for a bar that counts something else than the service does, such as the rows of a file.
pub struct Uncounted<'a>(pub &'a Progress);

impl Observer for Uncounted<'_> {
    fn aside(&self, work: &mut dyn FnMut()) {
        self.0.aside(work);
    }
}

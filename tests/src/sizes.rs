//! How large a process or a download is.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;

/// The most memory that a process has had, its mapped files included. Only Linux tells.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    Some(f64::from(status(process, "VmHWM:")?) * 1024.0 / 1e6)
}

/// The processes that `ancestor` has started, and those that they have.
pub fn descendants(ancestor: u32) -> Vec<u32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let all = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let children = all.filter(|&process| status(process, "PPid:") == Some(ancestor));
    children.flat_map(|child| descendants(child).into_iter().chain([child])).collect()
}

fn status(process: u32, field: &str) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once(field)?.1.split_whitespace().next()?.parse().ok()
}

/// As a host that compresses ahead of time would send it. Node.js comes with the page's linters.
pub fn brotli_size(file: &Path) -> usize {
    let script = "zlib.brotliCompressSync(fs.readFileSync(process.argv[1])).length";
    let output = Command::new("node").args(["--print", script]).arg(file).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
}

/// As any static host would send it.
pub fn gzipped_size(contents: &[u8]) -> usize {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(contents).unwrap();
    encoder.finish().unwrap().len()
}

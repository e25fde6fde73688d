//! Files of pairs.

use std::io::{Cursor, Read, Write};
use std::sync::LazyLock;

use sequitur::uses::check::{Answer, Claim, Report, ReportWords};
use sequitur::{Corpus, ReadOptions, Reader};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::{Target, read};

pub const DELIMITED: Target =
    Target { name: "delimited", seeds: || ["pairs.csv", "pairs.tsv"].map(sample).into(), check };
pub const JSON_LINES: Target =
    Target { name: "json-lines", seeds: || vec![sample("pairs.jsonl")], check };
pub const LOG: Target =
    Target { name: "log", seeds: || vec![sample("log.jsonl")], check: check_log };
pub const XML: Target = Target { name: "xml", seeds: || vec![sample("pairs.xml")], check };

/// The input is one of a workbook's XML parts, since a checksum would stop nearly every change to
/// the archive itself. One that starts as an archive does is tried as one.
pub const WORKBOOK: Target = Target {
    name: "workbook",
    seeds: || {
        PARTS.iter().map(|(_, contents)| contents.clone()).chain([sample("pairs.xlsx")]).collect()
    },
    check: |bytes| {
        check(&if bytes.starts_with(b"PK") { bytes.to_vec() } else { workbook_with(bytes) })
    },
};

static PARTS: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let mut archive =
        ZipArchive::new(Cursor::new(sample("pairs.xlsx"))).expect("the sample is sound");
    let part = |index| {
        let mut entry = archive.by_index(index).ok()?;
        let mut contents = Vec::new();
        entry.read_to_end(&mut contents).ok()?;
        Some((entry.name().ok()?.into_owned(), contents))
    };
    (0..).map_while(part).filter(|(name, _)| !name.contains("theme")).collect()
});

fn sample(name: &str) -> Vec<u8> {
    read(&format!("tests/fixtures/samples/{name}"))
}

/// The sample, with `part` in place of the part whose start is most like it.
fn workbook_with(part: &[u8]) -> Vec<u8> {
    let likeness = |contents: &[u8]| contents.iter().zip(part).filter(|(a, b)| a == b).count();
    let replaced =
        PARTS.iter().max_by_key(|(_, contents)| likeness(contents)).map(|(name, _)| name);
    let write = || {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in PARTS.iter() {
            archive.start_file(
                name,
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
            )?;
            archive.write_all(if Some(name) == replaced { part } else { contents })?;
        }
        archive.finish()
    };
    write().expect("memory can be written").into_inner()
}

/// A file that is accepted has records, in the order of their lines, whose labels were all counted.
fn check(bytes: &[u8]) -> bool {
    let mut options = ReadOptions::default();
    options.limits.record_bytes = 2000;
    options.limits.workbook_bytes = 1_000_000;
    let Ok(corpus) = Corpus::read(bytes, &options) else { return false };
    assert!(!corpus.records.is_empty() && corpus.records.is_sorted_by_key(|record| record.line));
    let labelled =
        corpus.labels.iter().filter(|count| count.label.is_some()).map(|count| count.records);
    assert_eq!(
        labelled.sum::<usize>(),
        corpus.records.iter().filter(|record| record.gold.is_some()).count()
    );
    corpus.records.iter().all(|record| record.pair().is_ok())
}

/// The report on a log that is accepted has nothing that could load or run.
fn check_log(bytes: &[u8]) -> bool {
    let reader = Reader::new(bytes, &Answer::read_options(ReadOptions::default()));
    let Ok(records) = reader.and_then(Iterator::collect::<sequitur::Result<Vec<_>>>) else {
        return false;
    };
    let checked = |record| {
        let answer = Answer::of(record, None);
        answer.checked(
            Claim::all_in(&answer.text).map(|all| all.iter().map(Claim::unjudged).collect()),
        )
    };
    let report = Report { answers: records.iter().map(checked).collect(), ..Report::default() };
    let findings = report.findings(&ReportWords::default());
    assert!(!["<a ", "<img", "<script"].iter().any(|tag| findings.contains(tag)));
    report.answers.iter().all(|answer| answer.error.is_none())
}

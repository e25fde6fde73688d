//! Cases that still go wrong. Each stays in its test, and is named in `fixtures/known-misses.tsv`.

use std::fs;

use crate::fixture;

/// The name of each.
pub fn known_misses() -> Vec<String> {
    let list = fs::read_to_string(fixture("known-misses.tsv")).unwrap();
    list.lines()
        .skip(1)
        .map(|row| row.split_once('\t').expect("it says what goes wrong").0.to_owned())
        .collect()
}

/// Asserts that of a `test`'s cases, just those are `wrong` that the list has as `TEST: CASE`. So one
/// that comes right has to be struck off.
#[track_caller]
pub fn assert_only_known_misses(test: &str, wrong: impl IntoIterator<Item = impl ToString>) {
    let mut wrong =
        Vec::from_iter(wrong.into_iter().map(|case| format!("{test}: {}", case.to_string())));
    let mut known = known_misses();
    known.retain(|name| name.starts_with(&format!("{test}: ")));
    wrong.sort();
    known.sort();
    assert_eq!(wrong, known, "what goes wrong, and what is known to");
}

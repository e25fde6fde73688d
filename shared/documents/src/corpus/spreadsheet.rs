//! Text on its way into a spreadsheet, and back.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The most UTF-16 units in a workbook's cell.
const LONGEST_CELL: usize = 32_767;

/// The first column that labelling adds to a file: for one label, for several, and beside the file's own.
pub const LABEL_COLUMNS: [&str; 3] = ["label", "labels", "predicted"];
pub const PROBABILITY_COLUMN: &str = "probability";
pub const RUNNER_UP_COLUMN: &str = "runner-up";
pub const REVIEW_COLUMN: &str = "review";
/// A copy of the label, by which a change to that is known.
pub const SUGGESTED_COLUMN: &str = "suggested";
/// The sheet that labelling adds to a workbook.
pub const COUNTS_SHEET: &str = "Label counts";

/// What stands between a row's labels.
pub const LABEL_JOINT: &str = "; ";
/// What the column for review has in a row that a person should look at.
pub const DOUBTFUL: &str = "doubtful";

/// A value that keeps its kind in a workbook.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Cell {
    pub value: Value,
    /// Whether its text stands for a date, a time or a duration in the workbook that it came from.
    pub is_time: bool,
}

impl Cell {
    pub fn plain(value: impl Into<Value>) -> Self {
        Self { value: value.into(), is_time: false }
    }
}

/// Where a sheet has what labelling added to it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LabelLayout {
    /// The indices of three columns.
    pub label: usize,
    pub review: usize,
    pub suggested: usize,
    /// The names of all the labels.
    pub choices: Vec<String>,
    pub is_multiple: bool,
}

/// A cell as it is written.
pub fn cell_text(cell: &Value) -> Cow<'_, str> {
    match cell {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}

/// A cell's text, behind an apostrophe if a spreadsheet would take it for a formula.
pub fn inert(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

/// The text that [`inert`] made this of.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// A text that only looks guarded needs a guard too, or it would come back one apostrophe short.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_plain =
        || text == "-" || text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
    text.trim_start().starts_with(['=', '+', '-', '@']) && !is_plain()
}

/// A text in parts that each fit a workbook's cell. An empty one has none.
pub fn cell_sized(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut units = 0;
        let end = text.find(|c: char| {
            units += c.len_utf16();
            units > LONGEST_CELL
        });
        let part;
        (part, text) = text.split_at(end.unwrap_or(text.len()));
        (!part.is_empty()).then_some(part)
    })
}

/// The name of a column that has what did not fit in the one before it.
pub fn continuation(column: &str) -> String {
    format!("{column} (continued)")
}

/// Adds columns to a `header`. One whose name is taken gets a number.
pub fn add_columns(header: &mut Vec<String>, names: impl IntoIterator<Item = String>) {
    for name in names {
        let mut candidates =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
        header.extend(candidates.find(|candidate| !header.contains(candidate)));
    }
}

/// Whether a `column` has this `name`, with any number that [`add_columns`] gave it.
pub fn is_added_as(column: &str, name: &str) -> bool {
    let numbered = column.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let numbered = numbered.filter(|(_, number)| number.parse::<usize>().is_ok());
    numbered.map_or(column, |(own, _)| own).trim().eq_ignore_ascii_case(name)
}

/// Rows as CSV, after the byte-order mark by which Excel knows UTF-8.
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::from("\u{feff}"));
    for row in rows {
        writer.write_record(row.iter().map(|cell| inert(cell))).expect("memory takes any row");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any row"))
        .expect("the cells are text")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guarded_text_comes_back_as_it_was() {
        for text in ["=1+1", "- a point", "'=1", "''@home", "'Tis so", "'", "-2", "'-2", " +x"] {
            assert_eq!(unguarded(&inert(text)), text);
        }
    }

    #[test]
    fn a_long_text_is_cut_between_characters() {
        let text = "😀".repeat(20_000);
        let parts = Vec::from_iter(cell_sized(&text));
        assert_eq!(parts[0].encode_utf16().count(), LONGEST_CELL - 1);
        assert_eq!(parts.concat(), text);
    }

    #[test]
    fn a_formula_stays_text_and_a_number_stays_a_number() {
        let row = ["=1+1", "-2.5", "a, \"b\""].map(str::to_owned).into();
        assert_eq!(to_csv([row]), "\u{feff}'=1+1,-2.5,\"a, \"\"b\"\"\"\n");
    }
}

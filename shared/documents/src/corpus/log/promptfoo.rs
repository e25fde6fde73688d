//! promptfoo's results. In JSON each has its variables and its output nested, and a CSV file has a column for each provider and prompt.

use serde_json::Value;

use super::Fields;
use crate::corpus::ReadOptions;
use crate::corpus::columns::{ANSWER, CHECKED_ANSWER, CHECKED_SOURCES, is_providers};
use crate::corpus::spreadsheet::cell_text;

const PROVIDER: &str = "provider";
/// Older versions put one before each output.
const GRADES: [&str; 2] = ["[PASS]", "[FAIL]"];

/// The flat rows of a row of promptfoo's.
pub fn answers(fields: &Fields, options: &ReadOptions) -> Option<Vec<Fields>> {
    of_result(fields, options).map(|row| vec![row]).or_else(|| of_table(fields))
}

fn of_result(fields: &Fields, options: &ReadOptions) -> Option<Fields> {
    let get =
        |name: &str| fields.iter().find(|(own, _)| own == name).map_or(&Value::Null, |it| &it.1);
    let variables = get("vars").as_object().or(get("testCase")["vars"].as_object())?;
    let (response, provider) = (get("response"), get(PROVIDER));
    if !response.is_object() && !provider.is_object() {
        return None;
    }
    let mut row = Fields::from_iter(variables.clone());
    let label =
        [&provider["label"], &provider["id"]].into_iter().find(|it| !cell_text(it).is_empty());
    row.push((PROVIDER.to_owned(), label.cloned().unwrap_or_default()));
    row.push(("prompt label".to_owned(), get("prompt")["label"].clone()));
    row.push((CHECKED_ANSWER.to_owned(), cell_text(&response["output"]).into()));
    // What `contextTransform` gave is kept with the assertion that used it.
    let assertions = get("gradingResult")["componentResults"].as_array().into_iter().flatten();
    let mut transformed =
        assertions.map(|it| &it["metadata"]["context"]).filter(|it| !it.is_null());
    row.extend(
        transformed
            .next()
            .filter(|_| options.premise.is_none())
            .map(|context| (CHECKED_SOURCES.to_owned(), context.clone())),
    );
    Some(row)
}

/// Each column of outputs is followed by its own grades, which stay with it.
fn of_table(fields: &Fields) -> Option<Vec<Fields>> {
    let first = fields.iter().position(|(name, _)| is_providers(name))?;
    let (variables, outputs) = fields.split_at(first);
    // Another file may have such a name too, and then has its answers elsewhere.
    let is_graded = |(name, cell): &(String, Value)| {
        name == "Status" || GRADES.iter().any(|it| cell_text(cell).starts_with(it))
    };
    if fields.iter().any(|(name, _)| ANSWER.rank(name).is_some()) && !outputs.iter().any(is_graded)
    {
        return None;
    }
    let row = |group: &[(String, Value)]| {
        let (name, output) = &group[0];
        let output = cell_text(output);
        let output = GRADES.iter().find_map(|it| output.strip_prefix(it)).unwrap_or(&output);
        let ours = [
            (PROVIDER.to_owned(), name.clone().into()),
            (CHECKED_ANSWER.to_owned(), output.trim().into()),
        ];
        [variables, &group[1..], &ours].concat()
    };
    Some(outputs.chunk_by(|_, (next, _)| !is_providers(next)).map(row).collect())
}

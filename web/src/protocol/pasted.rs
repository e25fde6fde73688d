//! Rows that were typed, or pasted from a spreadsheet.

/// Each line is a row of one cell, unless every row has as many tabs. A cell that a spreadsheet put in quotes, since
/// it has a line break or a tab, stays whole.
pub fn rows(pasted: &str) -> Vec<Vec<String>> {
    let pasted = pasted.replace("\r\n", "\n");
    let mut rows = vec![Vec::new()];
    let mut rest = pasted.as_str();
    while !rest.is_empty() {
        let plain = || {
            let (cell, after) = rest.split_at(rest.find(['\t', '\n']).unwrap_or(rest.len()));
            (cell.to_owned(), after)
        };
        let (cell, after) = quoted(rest).unwrap_or_else(plain);
        let row = rows.last_mut().expect("there is one");
        row.push(cell.trim().to_owned());
        row.extend((after == "\t").then(String::new));
        rows.extend(after.starts_with('\n').then(Vec::new));
        rest = after.get(1..).unwrap_or_default();
    }
    rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    if rows.iter().any(|row| row.len() != rows[0].len()) {
        rows.iter_mut().for_each(|row| *row = vec![row.join(" ").trim().to_owned()]);
    }
    rows
}

/// The cell in quotes that `text` opens with, and what follows it. A line that only has quotes in it is no such cell.
fn quoted(text: &str) -> Option<(String, &str)> {
    let inside = text.strip_prefix('"')?;
    let mut end = 0;
    loop {
        end += inside[end..].find('"')?;
        if !inside[end + 1..].starts_with('"') {
            break;
        }
        end += 2;
    }
    let (cell, after) = (&inside[..end], &inside[end + 1..]);
    let is_whole = after.is_empty() || after.starts_with(['\t', '\n']);
    (is_whole && (cell.contains(['\t', '\n']) || cell.contains("\"\"")))
        .then(|| (cell.replace("\"\"", "\""), after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_stays_whole_and_a_line_stays_as_it_was_typed() {
        let cases: [(&str, &[&[&str]]); 6] = [
            ("one\r\n\r\n two \n", &[&["one"], &["two"]]),
            ("\"Hello,\r\nit said \"\"no\"\"\"\nnext", &[&["Hello,\nit said \"no\""], &["next"]]),
            ("\"Fine,\" she said\n\"Not fine\"", &[&["\"Fine,\" she said"], &["\"Not fine\""]]),
            ("\"Never closed\nnext", &[&["\"Never closed"], &["next"]]),
            ("7\t\"a\nb\"\n8\t", &[&["7", "a\nb"], &["8", ""]]),
            ("\tindented\nplain", &[&["indented"], &["plain"]]),
        ];
        for (pasted, expected) in cases {
            assert_eq!(rows(pasted), expected, "{pasted:?}");
        }
    }
}

//! Text on its way into a spreadsheet.

/// A cell's text, behind an apostrophe if a spreadsheet would take it for a formula.
pub fn inert(text: &str) -> String {
    let is_plain = text == "-" || text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_plain;
    if is_formula { format!("'{text}") } else { text.to_owned() }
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
    fn a_formula_stays_text_and_a_number_stays_a_number() {
        let row = ["=1+1", "-2.5", "a, \"b\""].map(str::to_owned).into();
        assert_eq!(to_csv([row]), "\u{feff}'=1+1,-2.5,\"a, \"\"b\"\"\"\n");
    }
}

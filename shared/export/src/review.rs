//! What helps a person to review a sheet of labels: a drop-down, a filter, colours, and a chart of the counts.

use std::collections::HashMap;

use rust_xlsxwriter::utility::column_number_to_name;
use rust_xlsxwriter::{
    Chart, ChartType, ConditionalFormatFormula, DataValidation, Format, Formula, Workbook,
    Worksheet, XlsxError,
};
use sequitur_documents::corpus::spreadsheet::{
    COUNTS_SHEET, Cell, DOUBTFUL, LABEL_JOINT, LabelLayout, cell_text,
};

use super::SHEET;

/// In letters.
const WIDEST_COLUMN: usize = 70;
const CHANGED_COLOUR: &str = "#C6EFCE";
const DOUBTFUL_COLOUR: &str = "#FFEB9C";

pub struct Reviewing {
    layout: LabelLayout,
    /// The letters in each column's longest cell.
    widths: Vec<usize>,
    counts: HashMap<String, usize>,
}

impl Reviewing {
    pub fn new(layout: LabelLayout) -> Self {
        Self { layout, widths: Vec::new(), counts: HashMap::new() }
    }

    pub fn add(&mut self, cells: &[Cell], is_header: bool) {
        self.widths.resize(self.widths.len().max(cells.len()), 0);
        for (width, cell) in self.widths.iter_mut().zip(cells) {
            *width = cell_text(&cell.value).chars().take(WIDEST_COLUMN).count().max(*width);
        }
        let Some(cell) = cells.get(self.layout.label).filter(|_| !is_header) else { return };
        let cell = cell_text(&cell.value);
        let most = if self.layout.is_multiple { usize::MAX } else { 1 };
        for label in cell.splitn(most, LABEL_JOINT) {
            *self.counts.entry(label.to_owned()).or_default() += 1;
        }
    }

    pub fn finish(&self, workbook: &mut Workbook, rows: u32) -> Result<(), XlsxError> {
        self.decorate(workbook.worksheet_from_index(0)?, rows)?;
        self.count(workbook.add_worksheet().set_name(COUNTS_SHEET)?, rows)
    }

    fn decorate(&self, sheet: &mut Worksheet, rows: u32) -> Result<(), XlsxError> {
        let LabelLayout { label, review, suggested, ref choices, .. } = self.layout;
        let last = (self.widths.len() - 1) as u16;
        // There is room for the filter's button.
        for (&width, column) in self.widths.iter().zip(0..) {
            sheet.set_column_width(column, width as f64 + 4.0)?;
        }
        sheet.autofilter(0, 0, rows, last)?.set_column_hidden(suggested as u16)?;

        // A person may type a new label, or several.
        let list = format!("='{COUNTS_SHEET}'!$A$2:$A${}", choices.len() + 1);
        let list = DataValidation::new().allow_list_formula(list.as_str().into());
        let list = list.show_error_message(false);
        sheet.add_data_validation(1, label as u16, rows, label as u16, &list)?;

        let [label, review, suggested] = [label, review, suggested].map(letters);
        let rules = [
            (format!("=${label}2&\"\"<>${suggested}2&\"\""), CHANGED_COLOUR),
            (format!("=${review}2=\"{DOUBTFUL}\""), DOUBTFUL_COLOUR),
        ];
        for (rule, colour) in rules {
            let format = Format::new().set_background_color(colour);
            let rule = ConditionalFormatFormula::new().set_rule(&*rule).set_format(format);
            sheet.add_conditional_format(1, 0, rows, last, &rule)?;
        }
        Ok(())
    }

    /// The counts are formulas, and so follow a person's corrections.
    fn count(&self, sheet: &mut Worksheet, rows: u32) -> Result<(), XlsxError> {
        let LabelLayout { label, is_multiple, ref choices, .. } = self.layout;
        let labels = format!("{SHEET}!${0}$2:${0}${1}", letters(label), rows + 1);
        sheet.write_row_with_format(0, 0, ["label", "texts"], &Format::new().set_bold())?;
        for (choice, row) in choices.iter().zip(1..) {
            // COUNTIF would take a label such as ">5" or "why?" for a pattern.
            let own = format!("A{}", row + 1);
            let matches = match is_multiple {
                true => format!(
                    "ISNUMBER(FIND(\"{LABEL_JOINT}\"&{own}&\";\",\"{LABEL_JOINT}\"&{labels}&\";\"))"
                ),
                false => format!("({labels}&\"\"={own})"),
            };
            let count = self.counts.get(choice).copied().unwrap_or(0);
            let formula = Formula::new(format!("=SUMPRODUCT(--{matches})"));
            sheet.write_string(row, 0, choice)?;
            sheet.write_formula(row, 1, formula.set_result(count.to_string()))?;
        }
        let last = choices.len() as u32;
        let mut chart = Chart::new(ChartType::Bar);
        let series = chart.add_series().set_categories((COUNTS_SHEET, 1, 0, last, 0));
        series.set_values((COUNTS_SHEET, 1, 1, last, 1));
        chart.title().set_name("Texts by label");
        chart.legend().set_hidden();
        chart.y_axis().set_reverse();
        chart.set_width(640).set_height(120 + 24 * last);
        sheet.set_column_width(0, 32)?.insert_chart(0, 3, &chart).map(drop)
    }
}

fn letters(column: usize) -> String {
    column_number_to_name(column as u16)
}

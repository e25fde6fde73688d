//! A corpus with its verdicts, as `predict --out` writes it.

use sequitur::Verdict;
use sequitur::corpus::results::{Columns, ERROR_COLUMN, verdict_cells, verdict_columns};
use sequitur::corpus::spreadsheet::{add_columns, cell_text, to_csv};

use super::CorpusSession;

pub fn cells(verdicts: &[Verdict]) -> Vec<String> {
    verdicts.iter().flat_map(verdict_cells).map(|cell| cell_text(&cell).into_owned()).collect()
}

impl CorpusSession {
    /// Each pair past so many `pairs` has the error `unfinished`.
    pub(super) fn export(&self, unfinished: &str, pairs: usize) -> String {
        let mut columns = Columns::default();
        let mut rows = Vec::from_iter(self.records.iter().map(|record| columns.row(record)));
        let mut header = columns.names.clone();
        let ours = self.methods.iter().flat_map(|method| verdict_columns(method.name()));
        add_columns(&mut header, ours.chain([ERROR_COLUMN.to_owned()]));

        let mut judged = self.judged.iter().take(pairs).map(|judged| &judged.cells);
        for (row, record) in rows.iter_mut().zip(&self.records) {
            let cells = record.pair().map_err(|error| error.to_string());
            let cells = cells.and_then(|_| judged.next().ok_or_else(|| unfinished.to_owned()));
            row.resize(columns.names.len(), String::new());
            row.extend(cells.iter().copied().flatten().cloned());
            row.resize(header.len() - 1, String::new());
            row.push(cells.err().unwrap_or_default());
        }
        to_csv([header].into_iter().chain(rows))
    }
}

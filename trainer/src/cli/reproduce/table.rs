//! Published figures beside measured ones, as text, Markdown or JSON.

use std::io;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use store::terminal::output::{self, Output};

pub struct Report {
    /// What a reader must know to compare the columns.
    pub notes: Vec<String>,
    /// The name of each group of columns: "published", then the protocols.
    pub sources: &'static [&'static str],
    pub tables: Vec<Table>,
}

pub struct Table {
    pub number: String,
    pub title: String,
    pub measures: Vec<Measure>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub corpus: String,
    pub name: String,
    /// For each source that its table has, a figure for each measure.
    pub figures: Vec<Vec<Option<Figure>>>,
    /// Why there are no figures for the last source.
    pub not_run: Option<&'static str>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// A number of pairs.
    N,
    Accuracy,
    F1,
    /// These three are means over the classes, and differ in the third decimal.
    Precision,
    Recall,
    F,
    Pearson,
    Spearman,
    /// The Matthews correlation, and the ends of its 95% interval.
    Mcc,
    MccLow,
    MccHigh,
    /// How many times likelier a feature is given entailment; if negative, given the other class.
    Ratio,
}

#[derive(Clone, Copy)]
pub struct Figure {
    pub value: f64,
    /// The standard deviation over random splits, if it came from several.
    pub spread: Option<f64>,
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self { value, spread: None }
    }
}

impl Measure {
    fn name(self) -> &'static str {
        match self {
            Self::N => "n",
            Self::Accuracy => "accuracy",
            Self::F1 => "f1",
            Self::Precision => "precision",
            Self::Recall => "recall",
            Self::F => "f",
            Self::Pearson => "pearson",
            Self::Spearman => "spearman",
            Self::Mcc => "mcc",
            Self::MccLow => "mcc_low",
            Self::MccHigh => "mcc_high",
            Self::Ratio => "ratio",
        }
    }

    fn show(self, figure: Option<Figure>) -> String {
        let Some(Figure { value, spread }) = figure else { return "–".to_owned() };
        match (self, spread) {
            (Self::N, _) => format!("{value:.0}"),
            (Self::Pearson | Self::Spearman | Self::Mcc | Self::MccLow | Self::MccHigh, _) => {
                format!("{value:.3}")
            }
            (Self::Ratio, _) => format!("{value:+.2}"),
            (Self::Precision | Self::Recall | Self::F, _) => format!("{:.1}", 100.0 * value),
            (_, Some(spread)) => format!("{:.0} ± {:.0}", 100.0 * value, 100.0 * spread),
            (_, None) => format!("{:.0}", 100.0 * value),
        }
    }
}

impl Report {
    pub fn print(&self, output: Output, markdown: bool) -> io::Result<()> {
        if output == Output::Json {
            self.notes.iter().for_each(|note| eprintln!("{note}"));
            let mut lines = self
                .tables
                .iter()
                .flat_map(|table| table.rows.iter().map(|row| self.json(table, row)));
            return lines.try_for_each(|line| output::json_line(&line));
        }
        output::text_line(&self.notes.join("\n\n"))?;
        for table in &self.tables {
            let measures: Vec<_> = table.measures.iter().map(|measure| measure.name()).collect();
            let title =
                format!("Table {}: {} ({})", table.number, table.title, measures.join(" / "));
            let rows = table.rows.iter().map(|row| table.cells(row));
            let mut header = [&["corpus", ""], self.sources].concat();
            header.truncate(rows.clone().map(|cells| cells.len()).max().unwrap_or(0));
            if markdown {
                let lines = [header.join(" | "), vec!["---"; header.len()].join(" | ")];
                let lines = lines.into_iter().chain(rows.map(|cells| cells.join(" | ")));
                output::text_line(&format!("\n### {title}\n"))?;
                lines.into_iter().try_for_each(|line| output::text_line(&format!("| {line} |")))?;
            } else {
                output::text_line(&format!("\n{title}"))?;
                output::table(&header, rows)?;
            }
        }
        Ok(())
    }

    fn json(&self, table: &Table, row: &Row) -> Value {
        let mut line = json!({ "table": table.number, "title": table.title, "corpus": row.corpus, "row": row.name });
        for (source, figures) in self.sources.iter().zip(&row.figures) {
            let mut fields = Map::new();
            for (measure, figure) in table.measures.iter().zip(figures) {
                fields.insert(measure.name().to_owned(), json!(figure.map(|figure| figure.value)));
                if let Some(spread) = figure.and_then(|figure| figure.spread) {
                    fields.insert(format!("{}_sd", measure.name()), json!(spread));
                }
            }
            line[source.replace('-', "_")] = fields.into();
        }
        if let Some(reason) = row.not_run {
            line["not_run"] = reason.into();
        }
        line
    }
}

impl Table {
    fn cells(&self, row: &Row) -> Vec<String> {
        let cell = |figures: &Vec<Option<Figure>>| {
            let shown =
                self.measures.iter().zip(figures).map(|(measure, &figure)| measure.show(figure));
            shown.collect::<Vec<_>>().join(" / ")
        };
        [row.corpus.clone(), row.name.clone()]
            .into_iter()
            .chain(row.figures.iter().map(cell))
            .chain(row.not_run.map(|reason| format!("not run: {reason}")))
            .collect()
    }
}

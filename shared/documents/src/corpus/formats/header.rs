//! Where a table's data starts, and what its columns are called.

use sequitur_types::Error;

use crate::corpus::ReadOptions;
use crate::corpus::gold::is_label_word;
use crate::corpus::layout::{is_pair_header, is_sentence_header, unrecognised};

/// How many rows are searched, empty ones aside.
pub const ROWS: usize = 50;

pub struct Header {
    /// The rows above it, such as a title, empty ones aside.
    pub above: usize,
    pub columns: Vec<String>,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// A row names the columns.
    Named,
    /// The user said that none does, and they go by their numbers.
    Numbered,
    /// None does, and they are named by what they hold.
    Inferred,
}

impl Header {
    /// Looks among the first rows of a table, whose cells are trimmed.
    pub fn find(rows: &[Vec<String>], options: &ReadOptions) -> Option<Self> {
        let numbered =
            |row: &Vec<String>| Vec::from_iter((1..=row.len()).map(|number| number.to_string()));
        let is_chosen =
            options.premise.is_some() || options.hypothesis.is_some() || options.sentence.is_some();
        // A title such as "Feedback" is a column's name too, so a wider header below it comes first.
        let names =
            |row: &Vec<String>| is_pair_header(row, options) || is_sentence_header(row, options);
        let is_header = |(at, row): (usize, &Vec<String>)| {
            names(row)
                && (filled(row) > 1
                    || !rows[at..].iter().take(4).any(|it| filled(it) > 1 && names(it)))
        };
        if !options.no_header
            && let Some(above) = rows.iter().enumerate().position(is_header)
        {
            let mut columns = rows[above].clone();
            let data = &rows[above + 1..];
            // Some programs end every row but the header with a separator.
            let has_spare =
                |row: &Vec<String>| row.len() == columns.len() + 1 && row[columns.len()].is_empty();
            if data.len() > 1 && data.iter().all(has_spare) {
                columns.push(String::new());
            }
            return Some(Self { above, columns, origin: Origin::Named });
        }
        let above = rows.iter().position(|row| filled(row) > 1)?;
        if is_chosen {
            let columns = numbered(&rows[above]);
            let is_enough = options.no_header
                && (is_pair_header(&columns, options) || is_sentence_header(&columns, options));
            return is_enough.then_some(Self { above, columns, origin: Origin::Numbered });
        }
        if options.has_texts {
            return Self::above_texts(rows, above).filter(|_| !options.no_header);
        }
        // A title may have a separator in it, so the search goes on past rows that are no data.
        let (first, known) = (above..rows.len().min(above + 3))
            .find_map(|at| Some((at, infer_beside_empty_columns(&rows[at..])?)))?;
        // One that names the columns is a header, and may have the two texts in either order.
        if rows[above..first].iter().any(|row| filled(row) >= known.len().min(filled(&rows[first])))
        {
            return None;
        }
        let above = first;
        let mut columns = numbered(&rows[above]);
        for (column, name) in known {
            name.clone_into(&mut columns[column]);
        }
        Some(Self { above, columns, origin: Origin::Inferred })
    }

    /// The row `above`, if it has only names and is over sentences. Which column has the texts is then told by their contents.
    fn above_texts(rows: &[Vec<String>], above: usize) -> Option<Self> {
        let [columns, data @ ..] = &rows[above..] else { return None };
        let is_name =
            |cell: &String| !is_sentence(cell) && !cell.contains(|c: char| c.is_ascii_digit());
        let has_texts = data
            .iter()
            .any(|row| row.len() == columns.len() && row.iter().any(|cell| is_sentence(cell)));
        (columns.iter().all(is_name) && has_texts).then(|| Self {
            above,
            columns: columns.clone(),
            origin: Origin::Named,
        })
    }

    /// Of several readings of a file, the one with the least doubt is taken. With the wrong separator, a title
    /// can pass for the header of a single column.
    pub fn doubt(&self) -> (Origin, bool, usize) {
        (self.origin, self.columns.len() == 1, self.above)
    }
}

fn is_sentence(cell: &str) -> bool {
    cell.split_whitespace().count() > 2 || (cell.contains(' ') && cell.ends_with(['.', '?', '!']))
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// The columns that [`infer`] knows, with their names. One that is empty throughout does not count.
fn infer_beside_empty_columns(rows: &[Vec<String>]) -> Option<Vec<(usize, &'static str)>> {
    // In plain prose the commas fall anywhere, and in a table they do not.
    let width = rows[0].len();
    if 10 * rows.iter().filter(|row| row.len() == width).count() < 9 * rows.len() {
        return None;
    }
    let is_used = |&column: &usize| {
        rows.iter().any(|row| row.get(column).is_some_and(|cell| !cell.is_empty()))
    };
    // CoLA's column of marks is empty while its sentences are acceptable.
    [Vec::from_iter(0..width), (0..width).filter(is_used).collect()].into_iter().find_map(
        |columns| {
            let kept = |row: &Vec<String>| {
                Vec::from_iter(
                    columns.iter().map(|&column| row.get(column).cloned().unwrap_or_default()),
                )
            };
            let names = infer(&Vec::from_iter(rows.iter().map(kept)))?;
            Some(columns.iter().copied().zip(names.iter().copied()).collect())
        },
    )
}

/// The names of the first columns of a table without a header, if it is laid out as CoLA is, or as
/// two sentences before any label or score.
fn infer(rows: &[Vec<String>]) -> Option<&'static [&'static str]> {
    let is_number = |cell: &String| cell.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
    let has_fractions = || {
        rows.iter()
            .filter_map(|row| row.get(2))
            .any(|cell| is_number(cell) && cell.contains(['.', ',']))
    };
    match &rows[0][..] {
        [_, label, mark, _] if ["0", "1"].contains(&&**label) && mark.len() <= 2 => {
            Some(&["source", "acceptable", "mark", "sentence"])
        }
        [first, second, rest @ ..] if is_sentence(first) && is_sentence(second) => {
            match rows
                .iter()
                .filter_map(|row| row.get(2))
                .find(|cell| !cell.is_empty())
                .or(rest.first())
            {
                None => Some(&["premise", "hypothesis"]),
                Some(third) if is_number(third) && has_fractions() => {
                    Some(&["premise", "hypothesis", "similarity"])
                }
                Some(third) if is_number(third) || is_label_word(third) => {
                    Some(&["premise", "hypothesis", "label"])
                }
                Some(_) => None,
            }
        }
        _ => None,
    }
}

/// The error for a table without a header, which shows the row that looks most like one.
pub fn not_found<'a>(rows: impl Iterator<Item = &'a Vec<String>>, options: &ReadOptions) -> Error {
    let names =
        |row: &&Vec<String>| row.iter().filter(|cell| (1..=30).contains(&cell.len())).count();
    let likeliest = rows.min_by_key(|row| std::cmp::Reverse(names(row)));
    likeliest.map_or_else(super::no_pairs, |row| super::unreadable(unrecognised(row, options)))
}

//! Delimited tables, whose values say nothing without their columns' names.

use std::ops::Range;

use super::lines::is_closed;
use super::outline::{Block, Outline};
use crate::corpus::{TextRow, rows_by_separator};

/// The most rows above a header, such as a title and a date.
const MOST_ABOVE: usize = 5;
/// The most words in a column's name.
const LONGEST_NAME: usize = 8;

/// Adds the statements of these `bytes` of the outline's text, if they are a table with at most a few
/// lines around it.
pub fn read(outline: &mut Outline<'_>, bytes: &Range<usize>) -> bool {
    let text = &outline.text[bytes.clone()];
    let mut readings = rows_by_separator(text).take_while(|_| text.trim().contains(['\n', '\r']));
    let Some((header, rows)) = readings.find_map(|rows| Some((find_header(text, &rows)?, rows)))
    else {
        return false;
    };
    let width = rows[header].cells.len();
    for (at, TextRow { bytes: own, cells }) in rows.iter().enumerate() {
        let own = bytes.start + own.start..bytes.start + own.end;
        if at == header {
            outline.end_block();
            outline.add_header(cells.clone(), own);
        } else if at > header && is_row(cells, width) {
            outline.end_block();
            outline.add_row(cells, true, own);
        } else {
            // A spreadsheet pads a title or a note to the table's width.
            let typed = outline.text[own.clone()].trim_end_matches([',', ';', '\t', '|', ' ']);
            let title = typed.strip_prefix('#').unwrap_or(typed).trim_start_matches('#');
            outline.begin(if at < header { Block::Heading(at as u8) } else { Block::Paragraph });
            outline.push_literal(own.start + typed.len() - title.len()..own.start + typed.len());
        }
    }
    true
}

pub fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// Whether it is a row of a table of this `width`. One may lack its last cells, but a sentence with a comma is none.
fn is_row(cells: &[String], width: usize) -> bool {
    let is_sentence = cells.last().is_some_and(|last| is_closed(last));
    filled(cells) > 1
        && (cells.len() == width || !is_sentence && cells.iter().skip(width).all(String::is_empty))
}

/// The first row that has names, over rows that nearly all have its width.
fn find_header(text: &str, rows: &[TextRow]) -> Option<usize> {
    let is_ruler = |row: &TextRow| {
        row.cells.len() > 1 && row.cells.concat().chars().all(|it| "-:".contains(it))
    };
    // That is a table in Markdown, whose cells have markup.
    if rows.iter().take(MOST_ABOVE + 2).any(is_ruler) {
        return None;
    }
    (0..rows.len().min(MOST_ABOVE + 1)).find(|&at| {
        let TextRow { bytes, cells: names } = &rows[at];
        let below = Vec::from_iter(rows[at + 1..].iter().map(|row| &row.cells[..]));
        let data = Vec::from_iter(below.iter().copied().filter(|it| is_row(it, names.len())));
        let typed = &text[bytes.clone()];
        let is_spaced =
            !typed.contains(['\t', '|']) && (typed.contains(", ") || typed.contains("; "));
        are_names(names)
            && below.first().is_some_and(|first| {
                is_row(first, names.len()) && filled(first) <= filled(names) + 1
            })
            && 5 * data.len() + 5 >= 4 * below.len()
            && (!is_spaced || is_no_prose(names.len(), &data))
    })
}

/// Whether a row can be a header. A figure is a name only as one of several years.
pub fn are_names(cells: &[String]) -> bool {
    let is_year = |cell: &&String| cell.parse().is_ok_and(|year: u16| (1800..2200).contains(&year));
    let figures = Vec::from_iter(cells.iter().filter(|cell| is_figure(cell)));
    let is_name = |cell: &String| {
        cell.split(' ').count() <= LONGEST_NAME
            && !cell.ends_with(['.', '!'])
            && !cell.contains(": ")
            || cell.len() <= 6
    };
    filled(cells) > 1
        && cells.iter().all(is_name)
        && (figures.is_empty() || figures.len() > 1 && figures.iter().all(is_year))
}

fn is_figure(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}

/// Lines of prose have a space after their commas too. But they have no column of figures, and end in full stops.
fn is_no_prose(width: usize, rows: &[&[String]]) -> bool {
    let is_amount =
        |cell: &String| cell.contains(|c: char| c.is_ascii_digit()) && cell.split(' ').count() <= 2;
    let has_amounts =
        (0..width).any(|at| rows.iter().all(|row| row.get(at).is_some_and(is_amount)));
    let is_terse = |row: &&[String]| {
        let words: usize = row.iter().map(|cell| cell.split(' ').count()).sum();
        row.len() == width && words <= 4 * width && !is_closed(&row[width - 1])
    };
    let are_even = rows.iter().all(|row| row.len() == width);
    has_amounts && (rows.len() > 1 || is_terse(&rows[0]))
        || rows.len() + width >= 5 && rows.iter().all(is_terse)
        || rows.len() > 2 && width > 2 && are_even
}

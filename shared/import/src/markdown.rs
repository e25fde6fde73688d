//! A document's structure as Markdown that reads as it looks.
//!
//! anydoc's own Markdown leaves a merged cell blank in all but its first row, and a row then loses its subject. It also has
//! styles and addresses, which would only clutter a quote.

use std::collections::HashMap;

use anydoc::model::{Block, CellSlot, Document, Inline, List, MarkerKind, Table, checkbox_text};

/// A cell with more bytes is a part of a page's layout, and no value to repeat.
const LONGEST_MERGED: usize = 200;

pub fn of(document: &Document) -> String {
    let notes = document.notes.iter().map(|note| (&*note.id, &*note.blocks)).collect();
    Writer { notes }.blocks(&document.blocks) + "\n"
}

struct Writer<'a> {
    /// Those that have not been written yet.
    notes: HashMap<&'a str, &'a [Block]>,
}

impl Writer<'_> {
    fn blocks(&mut self, blocks: &[Block]) -> String {
        let written =
            blocks.iter().map(|block| self.block(block)).filter(|it| !it.trim().is_empty());
        Vec::from_iter(written).join("\n\n")
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Heading { level, content, .. } => {
                format!(
                    "{} {}",
                    "#".repeat((*level).clamp(1, 6).into()),
                    self.line(content).replace('\n', " ")
                )
            }
            Block::Paragraph(content) => self.paragraph(content),
            Block::List(list) => self.list(list),
            Block::Table(table) => self.table(table),
            Block::BlockQuote(blocks) => self.blocks(blocks),
            Block::CodeBlock { text, .. } | Block::Math(text) => {
                format!("````code\n{}\n````", text.trim_end())
            }
            Block::Rule => String::new(),
        }
    }

    /// Many writers make a heading by making it bold.
    fn paragraph(&mut self, content: &[Inline]) -> String {
        let is_plain = |it: &Inline| match it {
            Inline::Text { text, style } => !style.bold && !text.trim().is_empty(),
            other => matches!(other, Inline::Link { .. } | Inline::Math(_) | Inline::NoteRef(_)),
        };
        let line = self.line(content);
        let is_bold = !content.iter().any(is_plain)
            && !line.contains('\n')
            && line.contains(char::is_alphabetic);
        if is_bold { format!("**{line}**") } else { line }
    }

    /// With each of its footnotes after it, since one may be a condition of what it says.
    fn line(&mut self, content: &[Inline]) -> String {
        let mut line = String::new();
        let mut notes = Vec::new();
        self.add_inlines(content, &mut line, &mut notes);
        let lines =
            Vec::from_iter(line.lines().map(str::trim).filter(|it| !it.is_empty())).join("\n");
        [escaped(&lines)].into_iter().chain(notes).collect::<Vec<_>>().join(" ")
    }

    fn add_inlines(&mut self, content: &[Inline], line: &mut String, notes: &mut Vec<String>) {
        for inline in content {
            match inline {
                // What is struck out is not said.
                Inline::Text { style, .. } if style.strike => {}
                Inline::Text { text, .. } => *line += text,
                Inline::Math(text) => *line += text,
                Inline::Link { content, .. } => self.add_inlines(content, line, notes),
                Inline::Checkbox(is_ticked) => *line += checkbox_text(*is_ticked),
                Inline::LineBreak => line.push('\n'),
                Inline::NoteRef(id) => {
                    notes.extend(
                        self.notes
                            .remove(id.as_str())
                            .map(|blocks| self.blocks(blocks).replace("\n\n", " ")),
                    );
                }
                Inline::Image { .. } | Inline::Anchor(_) => {}
            }
        }
    }

    fn list(&mut self, list: &List) -> String {
        let mut items = Vec::new();
        for (item, place) in list.items.iter().zip(0..) {
            let number = list.start.saturating_add(place);
            let (mark, label) = match (&item.marker_label, list.marker) {
                (Some(label), _) => ("- ".to_owned(), format!("{label} ")),
                (None, MarkerKind::Bullet) => ("- ".to_owned(), String::new()),
                (None, MarkerKind::Decimal) => (format!("{number}. "), String::new()),
                (None, kind) => ("- ".to_owned(), format!("({}) ", kind.ordinal(number))),
            };
            let body =
                self.blocks(&item.blocks).replace('\n', &format!("\n{}", " ".repeat(mark.len())));
            items.push(format!("{mark}{label}{body}"));
        }
        items.join("\n")
    }

    fn table(&mut self, table: &Table) -> String {
        let mut rows = Vec::<Vec<String>>::new();
        for slots in &table.grid {
            let mut row = Vec::<String>::new();
            for slot in slots {
                row.push(match *slot {
                    CellSlot::Origin(ref cell) => self.blocks(&cell.blocks),
                    CellSlot::Covered { origin_row, origin_col } => {
                        // A cell across a whole row is a title.
                        let is_title = origin_col == 0
                            && slots[1..]
                                .iter()
                                .all(|it| matches!(it, CellSlot::Covered { origin_col: 0, .. }));
                        let origin = rows.get(origin_row).unwrap_or(&row).get(origin_col);
                        origin
                            .filter(|it| !is_title && it.len() <= LONGEST_MERGED)
                            .cloned()
                            .unwrap_or_default()
                    }
                });
            }
            rows.push(row);
        }
        let has_header = table.header_rows > 0
            && rows.first().is_some_and(|it| it.iter().filter(|it| !it.is_empty()).count() > 1);
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        let width = rows
            .iter()
            .filter_map(|row| row.iter().rposition(|cell| !cell.is_empty()))
            .max()
            .map_or(0, |last| last + 1);
        // One column, or one row of long cells, is a frame around ordinary text.
        if width < 2 || matches!(&rows[..], [only] if only.iter().any(|cell| cell.contains('\n'))) {
            return rows.concat().join("\n\n");
        }
        let line = |row: &[String]| {
            let cell = |at: usize| {
                row.get(at).map_or(String::new(), |it| {
                    it.replace('|', "\\|").replace("\n\n", "\n").replace('\n', "<br>")
                })
            };
            format!("| {} |", Vec::from_iter((0..width).map(cell)).join(" | "))
        };
        let (header, body) = rows.split_at(usize::from(has_header));
        let top = [line(&header.concat()), format!("|{}", "---|".repeat(width))];
        Vec::from_iter(top.into_iter().chain(body.iter().map(|row| line(row)))).join("\n")
    }
}

/// A `text` in which nothing can be taken for a tag, or for striking out. Either would hide words.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        let rest = &text[at + letter.len_utf8()..];
        let is_mark = match letter {
            '<' => rest.starts_with(|it: char| it.is_ascii_alphabetic() || "/!".contains(it)),
            '~' => rest.starts_with('~') || text[..at].ends_with('~'),
            _ => false,
        };
        escaped.extend(is_mark.then_some('\\'));
        escaped.push(if letter == '\u{c}' { ' ' } else { letter });
    }
    escaped
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_a_reader_sees_is_never_markup_and_what_is_struck_out_is_gone() {
        let text =
            crate::import(br"{\rtf1 It ~~rains~~ {\b <}!-- now --> {\strike not}if x < 3.\par}")
                .unwrap()
                .text;
        assert_eq!(text, "It \\~\\~rains\\~\\~ \\<!-- now --> if x < 3.\n");
    }
}

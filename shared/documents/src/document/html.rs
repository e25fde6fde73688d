//! HTML, as a browser shows it: a whole page, or the tags in Markdown.

use std::collections::HashMap;
use std::mem::take;
use std::ops::Range;

use super::outline::{Block, Outline};
use super::table;
use super::tags::{Tag, name_in, reference, tags};

const HIDDEN: &str = "script style template noscript iframe svg select del s strike";
const BLOCKS: &str = "html head body p div section article main header footer nav aside blockquote \
    pre hr figure figcaption caption details summary form fieldset address center dl dt dd";
const OTHERS: &str = "title h1 h2 h3 h4 h5 h6 ul ol li table thead tbody tfoot tr td th br a b i u em \
    strong span small big sub sup mark code kbd q cite abbr time ins font label button img input meta link";
/// The most columns that one cell spans.
const WIDEST: usize = 20;

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

fn is_element(name: &str) -> bool {
    [HIDDEN, BLOCKS, OTHERS].iter().any(|list| is_in(list, name))
}

#[derive(Default)]
pub struct Html<'a> {
    /// The document, up to the end of the part that is read.
    text: &'a str,
    is_page: bool,
    /// Where each element's last end tag is. They are looked for when the first is needed.
    last_ends: Option<HashMap<String, usize>>,
    hiding: Option<Hiding>,
    is_preformatted: bool,
    row: Option<Row>,
}

/// An element whose text is not shown, or is struck out.
struct Hiding {
    name: String,
    start: usize,
    /// How many of its name are open.
    depth: usize,
}

#[derive(Default)]
struct Row {
    start: usize,
    cells: Vec<String>,
    /// How many columns the open cell spans, if one is open.
    span: usize,
    has_values: bool,
}

impl<'a> Html<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Whether the text from `start` on is HTML from end to end.
    pub fn is_page(&self, start: usize) -> bool {
        let text = self.text[start..].trim();
        let opening = String::from_iter(text.chars().take(1000)).to_lowercase();
        let name = opening.strip_prefix('<').and_then(|it| it.split([' ', '>', '\n']).next());
        name.is_some() && (opening.contains("<html") || opening.contains("<!doctype html"))
            || name.is_some_and(|name| is_in(BLOCKS, name) || is_in(OTHERS, name))
                && text.ends_with('>')
    }

    pub fn is_hiding(&self) -> bool {
        self.hiding.is_some()
    }

    pub fn read_page(&mut self, outline: &mut Outline<'_>, bytes: Range<usize>) {
        self.is_page = true;
        let end = bytes.end;
        self.read_embedded(outline, bytes);
        self.end_row(outline, end);
        outline.end_block();
    }

    /// Outside a page, what is no tag of HTML is text: `<NAME>`, or "a <b and c> d".
    pub fn read_embedded(&mut self, outline: &mut Outline<'_>, bytes: Range<usize>) {
        let mut done = bytes.start;
        for tag in tags(self.text, bytes.clone()) {
            let Tag { typed, name, bytes: own } = &tag;
            let is_bare =
                !typed.contains(['=', '/']) && typed.contains(' ') && !typed.contains(" hidden");
            let is_comment = typed.starts_with("<!--");
            let is_markup = match is_comment {
                true => typed.ends_with("-->"),
                false => self.is_page || !is_bare && is_element(name),
            };
            if !is_markup {
                continue;
            }
            self.add_text(outline, done..own.start);
            done = own.end;
            if is_comment && !self.is_hiding() {
                outline.hide(own.clone());
            } else if tag.is_end() {
                self.close(outline, name, own.clone());
            } else {
                self.open(outline, &tag);
            }
        }
        self.add_text(outline, done..bytes.end);
    }

    /// Each character reference is read by itself, so that the letters around it keep their places.
    fn add_text(&self, outline: &mut Outline<'_>, mut bytes: Range<usize>) {
        while !bytes.is_empty() && !self.is_hiding() {
            let rest = &self.text[bytes.clone()];
            let (length, read) = match rest.strip_prefix('&') {
                Some(name) => {
                    let end = name.find(|c: char| !c.is_ascii_alphanumeric() && c != '#');
                    let end = end
                        .map_or(name.len(), |end| end + usize::from(name[end..].starts_with(';')));
                    (1 + end, reference(&rest[..=end]))
                }
                None => {
                    let end = rest.find('&').unwrap_or(rest.len());
                    let keeps_lines = self.is_preformatted || !self.is_page;
                    (
                        end,
                        if keeps_lines {
                            rest[..end].into()
                        } else {
                            rest[..end].replace('\n', " ")
                        },
                    )
                }
            };
            outline.prose.push(&read, bytes.start..bytes.start + length, false);
            bytes.start += length;
        }
    }

    fn open(&mut self, outline: &mut Outline<'_>, tag: &Tag<'_>) {
        let name = &*tag.name;
        let bytes = tag.bytes.clone();
        if let Some(hiding) = &mut self.hiding {
            hiding.depth += usize::from(hiding.name == name && !tag.closes_itself());
            return;
        } else if hides(tag) && !tag.closes_itself() && self.ends_after(name, bytes.end) {
            self.hiding = Some(Hiding { name: name.to_owned(), start: bytes.start, depth: 1 });
            return;
        }
        match name {
            "tr" => {
                self.end_row(outline, bytes.start);
                outline.end_block();
                self.row = Some(Row { start: bytes.start, ..Row::default() });
            }
            "td" | "th" => {
                let row = self.row.get_or_insert(Row { start: bytes.start, ..Row::default() });
                row.end_cell(outline);
                row.span = tag
                    .attribute("colspan")
                    .and_then(|it| it.parse().ok())
                    .unwrap_or(1)
                    .clamp(1, WIDEST);
                row.has_values |= name == "td";
            }
            "table" => {
                self.end_row(outline, bytes.start);
                outline.end_block();
            }
            // Or "10<sup>3</sup>" would be 103.
            "sup" => outline.prose.push("^", bytes, false),
            "br" => outline.prose.push("\n", bytes, false),
            "a" | "button" | "label" | "img" if self.text[..bytes.start].ends_with('>') => {
                outline.prose.push(" ", bytes.start..bytes.start, false);
            }
            _ if self.row.is_some() => self.space_blocks(outline, name, bytes),
            "ul" | "ol" => outline.begin_list(),
            "li" => outline.begin(Block::Item),
            _ => {
                self.is_preformatted |= name == "pre";
                block(name).into_iter().for_each(|block| outline.begin(block));
            }
        }
    }

    fn close(&mut self, outline: &mut Outline<'_>, name: &str, bytes: Range<usize>) {
        if let Some(hiding) = &mut self.hiding {
            hiding.depth -= usize::from(hiding.name == name);
            if let Some(ended) = self.hiding.take_if(|hiding| hiding.depth == 0) {
                outline.hide(ended.start..bytes.end);
            }
            return;
        }
        match name {
            "tr" => self.end_row(outline, bytes.end),
            "table" => {
                self.end_row(outline, bytes.start);
                outline.end_group();
            }
            _ if self.row.is_some() => self.space_blocks(outline, name, bytes),
            "ul" | "ol" => outline.end_list(),
            _ if name == "li" || block(name).is_some() => {
                self.is_preformatted &= name != "pre";
                outline.end_block();
            }
            _ => {}
        }
    }

    /// In a cell, a block is only a line.
    fn space_blocks(&self, outline: &mut Outline<'_>, name: &str, bytes: Range<usize>) {
        if name == "li" || block(name).is_some() {
            outline.prose.push("\n", bytes.start..bytes.start, false);
        }
    }

    fn end_row(&mut self, outline: &mut Outline<'_>, end: usize) {
        let Some(mut row) = self.row.take() else { return };
        row.end_cell(outline);
        let are_names = !row.has_values
            || outline.columns() == 0 && row.cells.len() > 2 && table::are_names(&row.cells);
        if are_names && row.cells.len() > 1 {
            outline.add_header(row.cells, row.start..end);
        } else {
            outline.add_row(&row.cells, row.cells.len() == outline.columns(), row.start..end);
        }
    }

    /// An element that never ends hides nothing, or a `<s>` or a `<script>` that is only named would hide all the rest.
    fn ends_after(&mut self, name: &str, start: usize) -> bool {
        let last_ends = self.last_ends.get_or_insert_with(|| {
            self.text.match_indices("</").map(|(at, _)| (name_in(&self.text[at..]), at)).collect()
        });
        last_ends.get(name).is_some_and(|&end| end >= start)
    }
}

impl Row {
    fn end_cell(&mut self, outline: &mut Outline<'_>) {
        if self.span > 0 {
            self.cells.extend(std::iter::repeat_n(outline.take_cell(), take(&mut self.span)));
        }
    }
}

fn block(name: &str) -> Option<Block> {
    match name.as_bytes() {
        b"title" => Some(Block::Heading(0)),
        [b'h', level @ b'1'..=b'6'] => Some(Block::Heading(level - b'0')),
        _ => is_in(BLOCKS, name).then_some(Block::Paragraph),
    }
}

fn hides(tag: &Tag<'_>) -> bool {
    let style = tag.attribute("style").unwrap_or_default().replace(' ', "");
    is_in(HIDDEN, &tag.name)
        || tag.attribute("hidden").is_some()
        || ["display:none", "visibility:hidden", "line-through"].iter().any(|it| style.contains(it))
}

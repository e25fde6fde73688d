//! Markdown, of which plain text is a case, with the tables, the JSON and the HTML in it.

use std::mem::take;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::html::Html;
use super::outline::{Block, Outline};
use super::{json, plain, table};

pub const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_TASKLISTS);
/// A fence that lies within more fences than this is read as it stands.
const DEEPEST: usize = 3;
/// What a fence is called that holds a document, and not a program.
const DOCUMENTS: [&str; 7] = ["", "markdown", "md", "text", "txt", "plaintext", "html"];

/// Adds the statements of these `bytes` of the outline's text.
pub fn read(outline: &mut Outline<'_>, bytes: Range<usize>) {
    read_within(outline, bytes, 0);
}

fn read_within(outline: &mut Outline<'_>, bytes: Range<usize>, fences: usize) {
    if read_records(outline, &bytes) {
        return;
    }
    let mut html = Html::new(&outline.text[..bytes.end]);
    if html.is_page(bytes.start) {
        return html.read_page(outline, bytes);
    }
    let text = plain::disarmed(&outline.text[bytes.clone()]);
    let parser = Parser::new_ext(&text, OPTIONS);
    let shifted = |(event, own): Placed<'_>| (event.into_static(), shift(own, bytes.start));
    let mut events = parser.into_offset_iter().map(shifted);
    let mut reader = Reader {
        outline,
        html,
        fences,
        inline_starts: Vec::new(),
        cells: Vec::new(),
        cells_end: 0,
        header: Header::Known,
    };
    while let Some((event, bytes)) = events.next() {
        reader.read(event, bytes, &mut events);
    }
    outline.end_block();
}

fn shift(bytes: Range<usize>, by: usize) -> Range<usize> {
    bytes.start + by..bytes.end + by
}

/// Whether the `bytes` are JSON or a delimited table, which is then read.
fn read_records(outline: &mut Outline<'_>, bytes: &Range<usize>) -> bool {
    let is_read = json::read(outline, bytes) || table::read(outline, bytes);
    if is_read {
        outline.end_group();
    }
    is_read
}

type Placed<'a> = (Event<'a>, Range<usize>);

struct Reader<'a, 'text> {
    outline: &'a mut Outline<'text>,
    html: Html<'text>,
    fences: usize,
    /// The letter at which each open link or emphasis began, unless its marks are text.
    inline_starts: Vec<Option<usize>>,
    cells: Vec<String>,
    /// Where the last of those ended.
    cells_end: usize,
    header: Header,
}

/// A table from a word processor or a workbook may not say which row has its columns' names, and then has an empty header.
#[derive(Clone, Copy, PartialEq)]
enum Header {
    Known,
    MayBeNext,
    /// The rows so far were titles.
    FollowsTitle,
}

impl Reader<'_, '_> {
    /// `rest` has the later events, from which it takes those of anything that it reads whole.
    fn read<'e>(
        &mut self,
        event: Event<'e>,
        bytes: Range<usize>,
        rest: &mut impl Iterator<Item = Placed<'e>>,
    ) {
        let text = self.outline.text;
        let mut skip = || {
            let mut open = 1;
            let inner = rest.take_while(|(event, _)| {
                open += i32::from(matches!(event, Event::Start(_)));
                open -= i32::from(matches!(event, Event::End(_)));
                open > 0
            });
            inner.map(|(_, bytes)| bytes).reduce(|first, last| first.start..last.end)
        };
        match event {
            Event::InlineHtml(_) => self.html.read_embedded(self.outline, bytes),
            Event::Text(_) | Event::Code(_) if self.html.is_hiding() => {}
            Event::Text(read)
                if read.len() == bytes.len() && !text[bytes.clone()].starts_with('&') =>
            {
                self.outline.push_literal(bytes);
            }
            Event::Text(read) => self.outline.prose.push(&read, bytes, false),
            Event::Code(_) => {
                let code = text[bytes.clone()].trim_matches('`').trim();
                let start = code.as_ptr().addr() - text.as_ptr().addr();
                let first = self.outline.prose.len();
                self.outline.prose.push(code, start..start + code.len(), true);
                self.outline.prose.wrap(first, bytes);
            }
            Event::TaskListMarker(false) => self.outline.prose.push("Not done: ", bytes, false),
            Event::SoftBreak | Event::HardBreak => self.outline.prose.push("\n", bytes, false),
            Event::Start(Tag::HtmlBlock) => {
                skip();
                self.outline.begin(Block::Paragraph);
                self.html.read_embedded(self.outline, bytes);
                self.outline.end_block();
            }
            Event::Start(Tag::Strikethrough) if !plain::is_literal(text, &bytes) => {
                skip();
                self.outline.hide(bytes);
            }
            Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, .. })
                if !plain::is_address(&dest_url) =>
            {
                skip();
                self.outline.push_literal(bytes);
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                // What follows the marks names a language, unless it is several words.
                if language.contains(' ') && !self.html.is_hiding() {
                    let line = text[bytes.clone()].lines().next().unwrap_or_default();
                    self.outline.begin(Block::Paragraph);
                    self.outline.prose.push(
                        language.trim_end_matches(['~', ' ']),
                        bytes.start..bytes.start + line.len(),
                        false,
                    );
                }
                let inner = skip().filter(|_| !self.html.is_hiding());
                inner.into_iter().for_each(|inner| self.read_fenced(&language, inner));
            }
            Event::Start(Tag::Paragraph) => {
                self.outline.begin(Block::Paragraph);
                if !self.html.is_hiding() && read_records(self.outline, &bytes) {
                    skip();
                }
            }
            Event::Start(tag) => self.begin(&tag, bytes),
            Event::End(tag) => self.end(tag, bytes),
            _ => {}
        }
    }

    fn read_fenced(&mut self, language: &str, bytes: Range<usize>) {
        self.outline.end_block();
        if self.fences < DEEPEST && DOCUMENTS.contains(&&*language.to_lowercase()) {
            read_within(self.outline, bytes, self.fences + 1);
        } else if !read_records(self.outline, &bytes) {
            self.outline.prose.push(&self.outline.text[bytes.clone()], bytes, true);
        }
        self.outline.end_group();
    }

    fn begin(&mut self, tag: &Tag<'_>, bytes: Range<usize>) {
        match tag {
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough
                if plain::is_literal(self.outline.text, &bytes) =>
            {
                self.inline_starts.push(None);
                self.outline.push_literal(bytes.start..bytes.start + marks(tag.to_end()));
            }
            Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. } => {
                self.inline_starts.push(Some(self.outline.prose.len()));
            }
            Tag::Heading { level, .. } => self.outline.begin(Block::Heading(*level as u8)),
            Tag::Item => self.outline.begin(Block::Item),
            Tag::List(_) => self.outline.begin_list(),
            _ => self.outline.begin(Block::Paragraph),
        }
    }

    fn end(&mut self, tag: TagEnd, bytes: Range<usize>) {
        let outline = &mut *self.outline;
        match tag {
            TagEnd::Emphasis
            | TagEnd::Strong
            | TagEnd::Strikethrough
            | TagEnd::Link
            | TagEnd::Image => {
                let Some(first) = self.inline_starts.pop().flatten() else {
                    return outline.push_literal(bytes.end - marks(tag)..bytes.end);
                };
                // In "costs [10](…) euros", the number is a word of the sentence.
                let mut after = outline.text[bytes.end..].chars();
                let is_word = outline.text[..bytes.start].ends_with([' ', '$'])
                    && after.next() == Some(' ')
                    && after.next().is_some_and(char::is_lowercase);
                if tag == TagEnd::Link && !is_word {
                    outline.prose.cite(first, bytes.clone());
                }
                outline.prose.wrap(first, bytes);
            }
            TagEnd::TableCell => {
                self.cells.push(outline.take_cell());
                self.cells_end = bytes.end;
            }
            TagEnd::TableHead if self.cells.iter().all(String::is_empty) => {
                self.cells.clear();
                self.header = Header::MayBeNext;
            }
            TagEnd::TableHead => outline.add_header(take(&mut self.cells), bytes),
            TagEnd::TableRow => self.end_row(bytes),
            TagEnd::Table => {
                self.header = Header::Known;
                outline.end_group();
            }
            TagEnd::List(_) => outline.end_list(),
            _ => outline.end_block(),
        }
    }

    fn end_row(&mut self, bytes: Range<usize>) {
        let mut cells = take(&mut self.cells);
        let is_header = match self.header {
            Header::Known => false,
            _ if cells.len() > 1 && table::filled(&cells) < 2 => {
                self.header = Header::FollowsTitle;
                return self.outline.add_caption(cells.concat(), bytes);
            }
            // Two columns are as likely to be names beside their values.
            Header::MayBeNext => cells.len() > 2 && table::are_names(&cells),
            Header::FollowsTitle => table::are_names(&cells),
        };
        self.header = Header::Known;
        if is_header {
            // It is only a guess, so the row is also read for itself.
            self.outline.add_row(&cells, false, bytes);
            return self.outline.name_columns(cells);
        }
        // The parser drops the cells that have no column.
        let surplus = self.outline.text.get(self.cells_end..bytes.end).unwrap_or_default();
        cells.extend(surplus.split('|').map(|cell| cell.trim().to_owned()));
        self.outline.add_row(&cells, true, bytes);
    }
}

/// How many marks an emphasis has at each end.
fn marks(emphasis: TagEnd) -> usize {
    if emphasis == TagEnd::Strong { 2 } else { 1 }
}

//! Blocks of text become statements, each under its heading, its lead-in and its speaker. The readers of
//! Markdown and of HTML say only where the blocks are.

use std::mem::take;
use std::ops::Range;

use sequitur_language::{has_predicate, opening_pronoun};

use super::lines::{has_speaker, is_closed, is_item, lines};
use super::prose::{self, Letter, Prose};
use super::sentences::{LONGEST, sentences, shortened};
use super::{Document, Kind, Statement};

/// The most words of a line that is a heading by its looks alone.
const LONGEST_TITLE: usize = 8;
/// The level of such a heading, which is below all of HTML's.
const BY_LOOKS: u8 = 7;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Block {
    #[default]
    Paragraph,
    Item,
    /// With its level. A document's title has 0.
    Heading(u8),
}

#[derive(Default)]
pub struct Outline<'a> {
    pub text: &'a str,
    /// The text of the open block.
    pub prose: Prose,
    block: Block,
    statements: Vec<Statement>,
    hidden: Vec<Range<usize>>,
    /// The open headings, the outermost first, each after its level.
    headings: Vec<(u8, usize)>,
    lead_in: Option<usize>,
    /// For each open list, the statement before it.
    lists: Vec<Option<usize>>,
    header: Vec<String>,
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn finish(mut self) -> Document {
        self.end_block();
        Document { statements: self.statements, hidden: self.hidden }
    }

    /// Adds the text's own `bytes` to the open block.
    pub fn push_literal(&mut self, bytes: Range<usize>) {
        self.prose.push(&self.text[bytes.clone()], bytes, false);
    }

    pub fn hide(&mut self, bytes: Range<usize>) {
        self.hidden.push(bytes);
    }

    /// An item's first paragraph is the item.
    pub fn begin(&mut self, block: Block) {
        if block != Block::Paragraph || self.prose.len() > 0 {
            self.end_block();
            self.block = block;
        }
    }

    pub fn begin_list(&mut self) {
        self.end_block();
        let last = self.statements.len().checked_sub(1);
        let is_parent = |&last: &usize| match self.statements[last].kind {
            Kind::Item => !self.lists.is_empty(),
            kind => kind == Kind::Sentence,
        };
        self.lists.push(last.filter(is_parent).or(self.context()));
    }

    pub fn end_list(&mut self) {
        self.end_group();
        self.lists.pop();
    }

    /// Ends a list, a table or the like, and so what led into it.
    pub fn end_group(&mut self) {
        self.end_block();
        self.lead_in = None;
        self.header.clear();
    }

    /// The text since the last cell. One that is too long to be a value is read as a paragraph.
    pub fn take_cell(&mut self) -> String {
        if self.prose.len() > LONGEST {
            self.end_block();
        }
        prose::text(&take(&mut self.prose).finish()).trim().to_owned()
    }

    pub fn add_header(&mut self, cells: Vec<String>, bytes: Range<usize>) {
        self.add_record(Kind::Header, row(&[], &cells), bytes);
        self.name_columns(cells);
    }

    pub fn name_columns(&mut self, names: Vec<String>) {
        self.header = names;
    }

    /// With the names of its columns, unless it is known not to line up with them.
    pub fn add_row(&mut self, cells: &[String], is_aligned: bool, bytes: Range<usize>) {
        let header = if is_aligned { &self.header[..] } else { &[] };
        self.add_record(Kind::Row, row(header, cells), bytes);
    }

    /// A title in a table's own row, which leads into the rest of that.
    pub fn add_caption(&mut self, text: String, bytes: Range<usize>) {
        if !text.is_empty() {
            self.add_record(Kind::Heading, text, bytes);
            self.lead_in = Some(self.statements.len() - 1);
        }
    }

    pub fn columns(&self) -> usize {
        self.header.len()
    }

    fn add_record(&mut self, kind: Kind, text: String, bytes: Range<usize>) {
        let range = bytes.start..bytes.start + self.text[bytes].trim_end().len();
        if !text.is_empty() {
            self.add(Statement::new(kind, range, text), None);
        }
    }

    /// Adds a statement under the `context`, or else under what is open, and gives its number.
    pub fn add(&mut self, statement: Statement, context: Option<usize>) -> usize {
        self.statements.push(Statement { context: context.or(self.context()), ..statement });
        self.statements.len() - 1
    }

    /// The number that the next statement will get.
    pub fn next_number(&self) -> usize {
        self.statements.len()
    }

    /// Of the open heading, lead-in and list, the one that began last.
    fn context(&self) -> Option<usize> {
        self.heading().max(self.lead_in).max(self.lists.last().copied().flatten())
    }

    fn heading(&self) -> Option<usize> {
        self.headings.last().map(|&(_, heading)| heading)
    }

    pub fn end_block(&mut self) {
        let letters = take(&mut self.prose).finish();
        let block = take(&mut self.block);
        let start = self.statements.len();
        let lines = lines(&letters);
        let mut turn = None;
        for (number, &line) in lines.iter().enumerate() {
            let text = prose::text(line);
            let first = self.statements.len();
            match block {
                // Markdown takes all that stands above `---` for a heading.
                Block::Heading(level) if lines.len() == 1 && sentences(line).len() == 1 => {
                    self.add_heading(level, line);
                }
                Block::Paragraph if number == 0 && self.is_title(&text, &lines) => {
                    self.add_heading(if start == 0 { 0 } else { BY_LOOKS }, line);
                }
                _ => {
                    let is_item = block == Block::Item && number == 0 || is_item(&text);
                    let kind = if is_item { Kind::Item } else { Kind::Sentence };
                    turn = if has_speaker(&text) { Some(first) } else { turn };
                    self.add_line(kind, line, turn, start);
                }
            }
            turn.take_if(|_| text.ends_with(':'));
        }
        // A lead-in holds for the next block, and on from there while each is one statement, as in a list.
        let has_ended = self.lead_in.is_none_or(|lead_in| lead_in + 1 < self.statements.len());
        if has_ended && self.statements.len() > start + 1 {
            self.lead_in = None;
        }
    }

    /// Whether a block's first line is short, has text after it, and is bold or no sentence.
    fn is_title(&self, text: &str, lines: &[&[Letter]]) -> bool {
        let bytes = prose::bytes(lines[0]);
        let typed = self.text.get(bytes.clone()).unwrap_or_default();
        let is_bold = typed.starts_with("**") && typed.trim_end_matches(':').ends_with("**");
        let is_plain_list = lines.get(1).is_some_and(|next| {
            let next = prose::text(next);
            !is_closed(&next) && !next.ends_with(':') && !is_item(&next) && !has_speaker(&next)
        });
        let is_name = !text.contains([':', ','])
            && !text.starts_with(char::is_lowercase)
            && !has_predicate(text)
            && !is_item(text)
            && !is_plain_list;
        let has_more = self.text.get(bytes.end..).is_some_and(|rest| !rest.trim().is_empty());
        let follows_lead_in = self.statements.last().is_some_and(Statement::is_lead_in);
        text.split(' ').count() <= LONGEST_TITLE
            && !is_closed(text)
            && has_more
            && self.lists.is_empty()
            && (is_bold || is_name && !follows_lead_in)
    }

    fn add_heading(&mut self, level: u8, line: &[Letter]) {
        self.headings.retain(|&(outer, _)| outer < level);
        self.lead_in = None;
        let first = self.statements.len();
        for part in shortened(line, LONGEST) {
            self.add(Statement::new(Kind::Heading, prose::bytes(part), prose::text(part)), None);
        }
        self.headings.push((level, first));
    }

    /// `turn` is where its speaker began, and `opener` where its block did.
    fn add_line(&mut self, mut kind: Kind, line: &[Letter], turn: Option<usize>, opener: usize) {
        for sentence in sentences(line) {
            let number = self.statements.len();
            let text = prose::text(sentence);
            let antecedent = opening_pronoun(&text).and_then(|_| self.antecedent());
            let statement = Statement::new(kind, prose::bytes(sentence), text);
            let opener = Some(opener).filter(|&opener| opener < number);
            let turn = turn.filter(|&turn| turn < number);
            self.add(Statement { opener, ..statement }, antecedent.or(turn));
            kind = Kind::Sentence;
        }
        let last = self.statements.len() - 1;
        // In a list, what an item leads into is a list of its own.
        if self.statements[last].is_lead_in() && self.lists.is_empty() {
            if self.statements[last].context == self.lead_in && self.lead_in != last.checked_sub(1)
            {
                self.statements[last].context = self.heading();
            }
            self.lead_in = Some(last);
        }
    }

    /// The statement before, or that one's own antecedent.
    fn antecedent(&self) -> Option<usize> {
        let before = self.statements.len().checked_sub(1)?;
        let Statement { text, context, .. } = &self.statements[before];
        Some(context.filter(|_| opening_pronoun(text).is_some()).unwrap_or(before))
    }
}

/// "Plan: Pro; Seats: 5". A cell that has no column is kept too.
fn row(header: &[String], cells: &[String]) -> String {
    let field = |(at, cell): (usize, &String)| match header.get(at) {
        Some(name) if !name.is_empty() => format!("{name}: {cell}"),
        _ => cell.clone(),
    };
    let filled = cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    Vec::from_iter(filled.map(field)).join("; ")
}

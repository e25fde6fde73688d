//! Markdown, of which plain text is a case.

use std::mem::take;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::prose::{self, Letter, Prose};
use super::{Kind, Statement, records};
use crate::language::opening_pronoun;

/// The most words of a line that is a heading by its looks alone.
const LONGEST_TITLE: usize = 8;

/// Adds the statements of `text`.
pub fn read(text: &str, statements: &mut Vec<Statement>) {
    let mut reader = Reader {
        text,
        statements,
        prose: Prose::default(),
        kind: Kind::Sentence,
        inline_starts: Vec::new(),
        heading: None,
        lead_in: None,
        header: Vec::new(),
        cells: Vec::new(),
    };
    let mut events = Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter();
    while let Some((event, bytes)) = events.next() {
        if event == Event::Start(Tag::Paragraph) && reader.read_records(&bytes) {
            events.find(|(event, _)| *event == Event::End(TagEnd::Paragraph));
            reader.lead_in = None;
        } else {
            reader.read(event, bytes);
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    statements: &'a mut Vec<Statement>,
    /// The block so far, and the kind of its first statement.
    prose: Prose,
    kind: Kind,
    /// The letter at which each open link or emphasis began.
    inline_starts: Vec<usize>,
    heading: Option<usize>,
    lead_in: Option<usize>,
    header: Vec<String>,
    cells: Vec<String>,
}

impl Reader<'_> {
    fn read(&mut self, event: Event<'_>, bytes: Range<usize>) {
        match event {
            Event::Text(text) => self.prose.push(&text, bytes, self.kind == Kind::Code),
            Event::Code(text) => self.prose.push(&text, bytes, true),
            Event::SoftBreak | Event::HardBreak => self.prose.push("\n", bytes, false),
            Event::InlineHtml(html) | Event::Html(html) => self.read_html(&html, bytes),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }) => {
                self.inline_starts.push(self.prose.len());
            }
            Event::End(
                end @ (TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image),
            ) => {
                let first = self.inline_starts.pop().unwrap_or_default();
                match end {
                    TagEnd::Link => self.prose.wrap_link(first, bytes),
                    _ => self.prose.wrap(first, bytes),
                }
            }
            Event::End(TagEnd::TableCell) => {
                self.cells.push(prose::text(&take(&mut self.prose).finish()).trim().to_owned());
            }
            Event::End(TagEnd::TableHead) => {
                self.header = take(&mut self.cells);
                self.add_row(Kind::Heading, self.header.join(", "), bytes);
            }
            Event::End(TagEnd::TableRow) => {
                let text = records::row(&self.header, &take(&mut self.cells));
                self.add_row(Kind::Record, text, bytes);
            }
            Event::Start(tag) => {
                self.end_block();
                self.kind = match tag {
                    Tag::Heading { .. } => Kind::Heading,
                    Tag::Item => Kind::Item,
                    // Text that is merely indented is more often a quotation than code.
                    Tag::CodeBlock(CodeBlockKind::Fenced(_)) => Kind::Code,
                    _ => self.kind,
                };
            }
            Event::End(end) => {
                self.end_block();
                self.kind = Kind::Sentence;
                if matches!(end, TagEnd::List(_) | TagEnd::Table | TagEnd::CodeBlock) {
                    self.lead_in = None;
                }
            }
            _ => {}
        }
    }

    /// A tag stands for nothing, but "a <b and c> d" only looks like one.
    fn read_html(&mut self, html: &str, bytes: Range<usize>) {
        let mut start = bytes.start;
        for part in html.split_inclusive('>') {
            let (text, tag) = part.split_at(part.rfind('<').unwrap_or(part.len()));
            let is_tag = tag.ends_with('>') && (tag.contains(['=', '/']) || !tag.contains(' '));
            let kept = if is_tag { text } else { part };
            self.prose.push(kept, start..start + kept.len(), false);
            start += part.len();
            if is_tag
                && ["<br", "</p>", "</li", "</t", "</div"].iter().any(|it| tag.starts_with(it))
            {
                self.prose.push(" ", start..start, false);
            }
        }
    }

    /// Whether the paragraph of `bytes` is JSON or a delimited table, which is then read.
    fn read_records(&mut self, bytes: &Range<usize>) -> bool {
        self.end_block();
        records::read(&self.text[bytes.clone()], bytes.start, self.statements)
    }

    fn add_row(&mut self, kind: Kind, text: String, bytes: Range<usize>) {
        let range = bytes.start..bytes.start + self.text[bytes].trim_end().len();
        let context = self.lead_in.or(self.heading);
        self.statements.push(Statement { context, ..Statement::new(kind, range, text) });
    }

    fn end_block(&mut self) {
        let letters = take(&mut self.prose).finish();
        if letters.is_empty() {
            return;
        }
        if self.kind == Kind::Code {
            for part in prose::shortened(&letters, prose::LONGEST) {
                self.add(Kind::Code, part, self.lead_in);
            }
            return;
        }
        let lines = prose::lines(&letters);
        for (number, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
            let kind = match self.kind {
                Kind::Sentence if number == 0 && self.is_title(line) => Kind::Heading,
                Kind::Item if number > 0 => Kind::Sentence,
                kind => kind,
            };
            self.add_line(kind, line);
        }
        // A lead-in holds for the lines under it, or for the block that follows it.
        let last = self.statements.len().checked_sub(1);
        self.lead_in.take_if(|&mut lead_in| self.kind != Kind::Item && Some(lead_in) != last);
    }

    /// A line that is short, has no full stop, has text after it, and is bold or in title case.
    fn is_title(&self, line: &[Letter]) -> bool {
        let text = prose::text(line);
        let bytes = line[0].bytes.start..line[line.len() - 1].bytes.end;
        let typed = self.text.get(bytes.clone()).unwrap_or_default();
        let is_bold = typed.starts_with("**") && typed.trim_end_matches(':').ends_with("**");
        let is_titled = !text.contains(|c: char| c.is_numeric() || ":,".contains(c))
            && text.starts_with(char::is_uppercase)
            && text.split(' ').skip(1).all(|word| {
                word.starts_with(char::is_uppercase)
                    || ["of", "and", "the", "for", "&"].contains(&word)
            });
        let has_more = self.text.get(bytes.end..).is_some_and(|rest| !rest.trim().is_empty());
        text.split(' ').count() <= LONGEST_TITLE
            && !text.ends_with(['.', '!', '?'])
            && has_more
            && (is_bold || is_titled)
    }

    fn add_line(&mut self, kind: Kind, line: &[Letter]) {
        let first = self.statements.len();
        if kind == Kind::Heading {
            for part in prose::shortened(line, prose::LONGEST) {
                self.add(kind, part, None);
            }
            self.heading = Some(first);
            self.lead_in = None;
            return;
        }
        let has_speaker = prose::speaker(&prose::text(line)).is_some();
        for (number, sentence) in prose::sentences(line).into_iter().enumerate() {
            match number {
                0 => self.add(kind, sentence, self.lead_in),
                _ if has_speaker => self.add(Kind::Sentence, sentence, Some(first)),
                _ => self.add(Kind::Sentence, sentence, self.lead_in),
            }
        }
        if self.statements.last().is_some_and(Statement::is_lead_in) {
            let last = self.statements.len() - 1;
            self.statements[last].context = self.heading;
            self.lead_in = Some(last);
        }
    }

    fn add(&mut self, kind: Kind, letters: &[Letter], context: Option<usize>) {
        let text = prose::text(letters);
        let antecedent = self.statements.len().checked_sub(1).map(|before| {
            let Statement { text, context, .. } = &self.statements[before];
            context.filter(|_| opening_pronoun(text).is_some()).unwrap_or(before)
        });
        let context = match kind {
            Kind::Heading => None,
            _ if opening_pronoun(&text).is_some() => antecedent,
            _ => context.or(self.heading),
        };
        let range = letters[0].bytes.start..letters[letters.len() - 1].bytes.end;
        self.statements.push(Statement { context, ..Statement::new(kind, range, text) });
    }
}

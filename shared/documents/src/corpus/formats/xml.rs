//! XML in which each `<pair>` is a record, as RTE and ASSIN have it, or each `<problem>`, as FraCaS
//! has. A record's attributes and child elements are its cells.

use std::io::BufReader;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use sequitur_types::{Error, Message, Result, message};

use super::metered::Metered;
use super::{Row, Rows, check_width, too_deep};

/// A step of reading, which fails with the problem and its remedy.
type Step<T = ()> = std::result::Result<T, Message>;

pub struct Xml<'a> {
    reader: Reader<BufReader<Metered<'a>>>,
    document: Document,
    max_depth: usize,
}

/// Where in the document the reader stands.
#[derive(Default)]
struct Document {
    /// The elements that are open, outermost first.
    open: Vec<String>,
    record: Option<Draft>,
}

struct Draft {
    line: usize,
    /// How many elements are open around it.
    depth: usize,
    fields: Vec<(String, String)>,
    /// The field that text goes to.
    current: usize,
}

impl<'a> Xml<'a> {
    pub fn new(input: Metered<'a>, max_depth: usize) -> Self {
        let mut reader = Reader::from_reader(BufReader::new(input));
        reader.config_mut().expand_empty_elements = true;
        Self { reader, document: Document::default(), max_depth }
    }
}

impl Rows for Xml<'_> {
    fn next_row(&mut self, _: &mut Vec<Message>) -> Result<Option<Row>> {
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            let start = self.reader.buffer_position();
            let event = self.reader.read_event_into(&mut buffer).map_err(|cause| {
                let offset =
                    if matches!(cause, quick_xml::Error::Io(_)) { u64::MAX } else { start };
                self.reader.get_ref().get_ref().blame(offset, not_xml(cause))
            })?;
            let end = self.reader.buffer_position();
            let is_last = matches!(event, Event::Eof);
            let input = self.reader.get_mut().get_mut();
            let finished = self.document.take(event, || input.line_at(start));
            let finished = finished.map_err(|problem| Error::at(input.line_at(start), problem))?;
            if self.document.open.len() > self.max_depth {
                return Err(too_deep(input.line_at(start), self.max_depth));
            }
            match &self.document.record {
                Some(record) => check_width(record.line, record.fields.len())?,
                None => _ = input.take_until(end)?,
            }
            if finished.is_some() || is_last {
                return Ok(finished.map(Draft::row));
            }
        }
    }
}

impl Document {
    /// Takes in an event, and gives back the record that it ends.
    fn take(&mut self, event: Event<'_>, line: impl Fn() -> usize) -> Step<Option<Draft>> {
        match event {
            Event::Start(element) => self.enter(&element, line)?,
            Event::End(_) => {
                self.open.pop();
                return Ok(self.record.take_if(|record| record.depth == self.open.len()));
            }
            Event::Text(text) => self.append(&text.xml10_content()),
            Event::CData(text) => self.append(&text.xml10_content()),
            Event::GeneralRef(reference) => self.append(&resolve(&reference)?),
            Event::Eof if let Some(name) = self.open.last() => {
                return Err(message!(
                    "xml-cut-short",
                    "the file ends inside <{name}>. Check that it was copied whole.",
                    name
                ));
            }
            _ => {}
        }
        Ok(None)
    }

    fn enter(&mut self, element: &BytesStart<'_>, line: impl Fn() -> usize) -> Step {
        let name = element.local_name().as_ref().to_ascii_lowercase();
        let depth = self.open.len();
        match (name.as_str(), &mut self.record) {
            ("pair" | "problem", None) => self.record = Some(Draft::new(element, line(), depth)?),
            ("pair" | "problem", Some(_)) => {
                return Err(message!(
                    "xml-nested",
                    "a <{name}> starts inside another. Close the first.",
                    name
                ));
            }
            ("t" | "h", None) => {
                return Err(message!(
                    "xml-misplaced",
                    "<{name}> is out of place. Put one <t> and one <h> in a <pair>.",
                    name
                ));
            }
            (_, Some(record)) if depth == record.depth + 1 => record.start_field(&name)?,
            ("br" | "p" | "div" | "li" | "s", Some(record)) => {
                record.fields[record.current].1.push('\n')
            }
            _ => {}
        }
        self.open.push(name);
        Ok(())
    }

    fn append(&mut self, piece: &str) {
        if let Some(record) =
            self.record.as_mut().filter(|record| self.open.len() > record.depth + 1)
        {
            record.fields[record.current].1.push_str(piece);
        }
    }
}

impl Draft {
    fn new(element: &BytesStart<'_>, line: usize, depth: usize) -> Step<Self> {
        let mut fields = Vec::new();
        for attribute in element.attributes().take(super::MOST_COLUMNS + 1) {
            let attribute = attribute.map_err(not_xml)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(not_xml)?;
            fields.push((attribute.key.as_ref().to_owned(), value.into_owned()));
        }
        Ok(Self { line, depth, fields, current: 0 })
    }

    /// An element that comes again, as FraCaS's premises do, goes on in the same field.
    fn start_field(&mut self, name: &str) -> Step {
        self.current =
            self.fields.iter().position(|(known, _)| known == name).unwrap_or(self.fields.len());
        match self.fields.get_mut(self.current) {
            None => self.fields.push((name.to_owned(), String::new())),
            Some(_) if name == "t" || name == "h" => {
                return Err(message!(
                    "xml-repeated",
                    "this pair has a second <{name}>. Join the two, or split the pair.",
                    name
                ));
            }
            Some((_, text)) => text.push('\n'),
        }
        Ok(())
    }

    /// Line breaks and the indentation around them are the file's layout, and become one space.
    fn row(self) -> Row {
        let unwrapped = |text: &str| {
            Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty())).join(" ")
        };
        let (columns, cells): (Vec<_>, _) =
            self.fields.into_iter().map(|(name, text)| (name, unwrapped(&text).into())).unzip();
        Row { line: self.line, columns: columns.into(), cells, ..Row::default() }
    }
}

fn resolve(reference: &BytesRef<'_>) -> Step<String> {
    if let Some(character) = reference.resolve_char_ref().map_err(not_xml)? {
        return Ok(character.to_string());
    }
    let name = reference.xml10_content();
    resolve_xml_entity(&name).map(str::to_owned).ok_or_else(|| {
        message!("xml-entity", "&{name}; is not an XML entity. Write the character itself.", name)
    })
}

fn not_xml(cause: impl std::fmt::Display) -> Message {
    message!(
        "malformed-xml",
        "malformed XML ({cause}). Mend the markup there; in text, write & as &amp; and < as &lt;.",
        cause = cause.to_string()
    )
}

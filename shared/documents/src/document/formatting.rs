//! How Markdown looks, with the place of each letter. Nothing in it can run or load: a link is its words, and a tag of HTML is text.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Parser, Tag};
use serde::{Deserialize, Serialize};

use super::offsets::Offsets;
use super::{markdown, plain};

/// A step through a formatted text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Start(Element),
    /// That of the last one that is open.
    End,
    /// Some letters. If they are not as they were typed, all stand at the first of these code points.
    Text(String, Range<usize>),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Element {
    Paragraph,
    Heading,
    Quotation,
    Preformatted,
    /// With the number of its first item, if they have numbers.
    List(Option<u64>),
    Item,
    Table,
    Header,
    Row,
    Cell,
    Strong,
    Emphasis,
    Struck,
    Code,
    Link,
}

/// The steps through a `text`, which is taken for Markdown as far as a check takes it for that.
pub fn formatted(text: &str) -> Vec<Step> {
    let offsets = Offsets::new(text);
    let placed = |letters: &str, bytes: &Range<usize>| {
        Step::Text(
            letters.to_owned(),
            offsets.code_point(bytes.start)..offsets.code_point(bytes.end),
        )
    };
    let typed = |bytes: &Range<usize>| placed(&text[bytes.clone()], bytes);
    let disarmed = plain::disarmed(text);
    let mut steps = Vec::new();
    // The end of what has been given as it was typed.
    let mut done = 0;
    // For each open tag, whether it started an element.
    let mut open = Vec::new();
    for (event, bytes) in Parser::new_ext(&disarmed, markdown::OPTIONS).into_offset_iter() {
        match event {
            Event::End(_) => steps.extend(open.pop().filter(|&it| it).map(|_| Step::End)),
            Event::Start(_) if bytes.start < done => open.push(false),
            _ if bytes.start < done => {}
            Event::Start(tag) => {
                let element = element(&tag, text, &bytes);
                open.push(element.is_some());
                done = if element.is_some() { done } else { bytes.end };
                steps.push(element.map_or_else(|| typed(&bytes), Step::Start));
            }
            Event::Text(read) if read.len() != bytes.len() => steps.push(placed(&read, &bytes)),
            Event::Code(_) => {
                let code = text[bytes.clone()].trim_matches('`');
                let start = bytes.start + (bytes.len() - code.len()) / 2;
                steps.extend([
                    Step::Start(Element::Code),
                    typed(&(start..start + code.len())),
                    Step::End,
                ]);
            }
            Event::SoftBreak | Event::HardBreak => steps.push(placed("\n", &bytes)),
            Event::TaskListMarker(is_done) => {
                steps.push(placed(if is_done { "☑ " } else { "☐ " }, &bytes))
            }
            Event::Rule => {}
            _ => steps.push(typed(&bytes)),
        }
    }
    steps
}

/// There is none if the marks around these `bytes` are text.
fn element(tag: &Tag<'_>, text: &str, bytes: &Range<usize>) -> Option<Element> {
    Some(match tag {
        Tag::Emphasis | Tag::Strong | Tag::Strikethrough if plain::is_literal(text, bytes) => {
            return None;
        }
        Tag::Link { link_type: LinkType::Inline, dest_url, .. } if !plain::is_address(dest_url) => {
            return None;
        }
        Tag::Heading { .. } => Element::Heading,
        Tag::BlockQuote(_) => Element::Quotation,
        Tag::CodeBlock(_) => Element::Preformatted,
        Tag::List(first) => Element::List(*first),
        Tag::Item => Element::Item,
        Tag::Table(_) => Element::Table,
        Tag::TableHead => Element::Header,
        Tag::TableRow => Element::Row,
        Tag::TableCell => Element::Cell,
        Tag::Strong => Element::Strong,
        Tag::Emphasis => Element::Emphasis,
        Tag::Strikethrough => Element::Struck,
        Tag::Link { .. } | Tag::Image { .. } => Element::Link,
        _ => Element::Paragraph,
    })
}

//! The XML of the RTE challenges: `<pair id value|entailment>` around `<t>` and `<h>`; and that of
//! FraCaS: `<problem id fracas_answer>` around `<p>`s, `<q>` and `<h>`.

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Label, Record};
use crate::{Error, Result};

/// Reads the pairs of an RTE file, in order. The bytes are UTF-8, or UTF-16 with its mark.
///
/// `NO` means contradiction in a file that also has `UNKNOWN`, and otherwise not entailment.
pub fn read_rte(bytes: &[u8]) -> Result<Vec<Record>> {
    let (xml, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let error_at = |offset: usize, problem: String| {
        let line = 1 + xml.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Error::Corpus { line, problem }
    };
    if malformed {
        let offset = xml.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(error_at(offset, "the text is not UTF-8. Save the file as UTF-8.".into()));
    }

    let mut reader = Reader::from_str(&xml);
    reader.config_mut().expand_empty_elements = true;
    let mut corpus = Corpus::default();
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|cause| error_at(reader.error_position() as usize, not_xml(cause)))?;
        if matches!(event, Event::Eof) {
            return corpus.finish().map_err(|problem| error_at(offset, problem));
        }
        corpus.take(event).map_err(|problem| error_at(offset, problem))?;
    }
}

/// A step of reading, which fails with the problem and its remedy.
type Step<T = ()> = std::result::Result<T, String>;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Premise,
    /// One of several premises.
    Sentence,
    Question,
    Hypothesis,
}

/// The records so far, and where in the document the reader stands.
#[derive(Default)]
struct Corpus {
    records: Vec<Record>,
    /// The elements that are open, outermost first.
    open: Vec<String>,
    /// The depth of the `<pair>` that is open.
    pair_depth: Option<usize>,
    /// The `<t>` or `<h>` that is open, and its depth.
    text: Option<(Part, usize)>,
    has_markup: bool,
}

impl Corpus {
    fn take(&mut self, event: Event<'_>) -> Step {
        match event {
            Event::Start(element) => self.enter(&element)?,
            Event::End(_) => self.leave(),
            Event::Text(text) => self.append(&text.xml10_content()),
            Event::CData(text) => self.append(&text.xml10_content()),
            Event::GeneralRef(reference) => self.append(&resolve(&reference)?),
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self, element: &BytesStart<'_>) -> Step {
        let name = element.local_name().as_ref().to_ascii_lowercase();
        match name.as_str() {
            "pair" | "problem" => self.enter_pair(element)?,
            "t" => self.enter_text(Part::Premise, &name)?,
            "p" if self.is_in("problem") => self.enter_text(Part::Sentence, &name)?,
            "q" if self.is_in("problem") => self.enter_text(Part::Question, &name)?,
            "h" => self.enter_text(Part::Hypothesis, &name)?,
            _ => {}
        }
        self.open.push(name);
        self.has_markup = true;
        Ok(())
    }

    fn is_in(&self, element: &str) -> bool {
        self.open.last().is_some_and(|open| open == element)
    }

    fn enter_pair(&mut self, element: &BytesStart<'_>) -> Step {
        if self.pair_depth.replace(self.open.len()).is_some() {
            return Err("a <pair> starts inside another. Close the first with </pair>.".into());
        }
        let mut record = Record { id: (self.records.len() + 1).to_string(), ..Record::default() };
        for attribute in element.attributes() {
            let attribute = attribute.map_err(not_xml)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(not_xml)?;
            match attribute.key.as_ref().to_ascii_lowercase().as_str() {
                "id" => record.id = value.into_owned(),
                "value" | "entailment" | "fracas_answer" => record.gold = label(&value)?,
                "task" => record.task = Some(value.into_owned()),
                _ => {}
            }
        }
        self.records.push(record);
        Ok(())
    }

    fn enter_text(&mut self, part: Part, name: &str) -> Step {
        if self.pair_depth.is_none() || self.text.is_some() {
            return Err(format!("<{name}> is out of place. Put one <t> and one <h> in a <pair>."));
        }
        self.text = Some((part, self.open.len()));
        if part == Part::Sentence {
            self.append(" ");
        } else if self.open_text().is_some_and(|text| !text.is_empty()) {
            return Err(format!(
                "this pair has a second <{name}>. Join the two, or split the pair."
            ));
        }
        Ok(())
    }

    fn leave(&mut self) {
        self.open.pop();
        let depth = self.open.len();
        if self.text.is_some_and(|(_, text_depth)| text_depth == depth) {
            if let Some(text) = self.open_text() {
                *text =
                    text.lines().map(str::trim).collect::<Vec<_>>().join("\n").trim().to_owned();
            }
            self.text = None;
        }
        self.pair_depth.take_if(|pair_depth| *pair_depth == depth);
    }

    fn append(&mut self, piece: &str) {
        if let Some(text) = self.open_text() {
            text.push_str(piece);
        }
    }

    fn open_text(&mut self) -> Option<&mut String> {
        let record = self.records.last_mut()?;
        Some(match self.text?.0 {
            Part::Premise | Part::Sentence => &mut record.premise,
            Part::Question => record.question.get_or_insert_default(),
            Part::Hypothesis => &mut record.hypothesis,
        })
    }

    fn finish(mut self) -> Step<Vec<Record>> {
        if let Some(name) = self.open.last() {
            return Err(format!("the file ends inside <{name}>. Check that it was copied whole."));
        }
        if self.records.is_empty() {
            let found = if self.has_markup { "no <pair>" } else { "no XML" };
            return Err(format!(
                "the file has no pairs: {found} was found. \
                 Write each as <pair id=\"1\" entailment=\"YES\"><t>…</t><h>…</h></pair>."
            ));
        }
        if self.records.iter().any(|record| record.gold == Some(Label::Neutral)) {
            for gold in self.records.iter_mut().filter_map(|record| record.gold.as_mut()) {
                if *gold == Label::NotEntailment {
                    *gold = Label::Contradiction;
                }
            }
        }
        Ok(self.records)
    }
}

fn label(value: &str) -> Step<Option<Label>> {
    Ok(Some(match value.trim().to_ascii_uppercase().as_str() {
        "" | "UNDEF" => return Ok(None),
        "TRUE" | "YES" | "ENTAILMENT" => Label::Entailment,
        "FALSE" | "NO" | "NO ENTAILMENT" | "NOT_ENTAILMENT" => Label::NotEntailment,
        "UNKNOWN" | "NEUTRAL" => Label::Neutral,
        "CONTRADICTION" => Label::Contradiction,
        _ => return Err(format!("{value:?} is no label. Use YES, NO or UNKNOWN.")),
    }))
}

fn resolve(reference: &BytesRef<'_>) -> Step<String> {
    if let Some(character) = reference.resolve_char_ref().map_err(not_xml)? {
        return Ok(character.to_string());
    }
    let name = reference.xml10_content();
    resolve_xml_entity(&name)
        .map(str::to_owned)
        .ok_or_else(|| format!("&{name}; is not an XML entity. Write the character itself."))
}

fn not_xml(cause: impl std::fmt::Display) -> String {
    format!(
        "malformed XML ({cause}). Mend the markup there; in text, write & as &amp; and < as &lt;."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Side;

    const TWO_PAIRS: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entailment-corpus SYSTEM "rte.dtd">
<entailment-corpus>
  <pair id="7" value="TRUE" task="IR">
    <t> Tom &amp; Zo&#235; sell <![CDATA[<tea>]]>. </t>
    <h>Zoë sells tea.</h>
  </pair>
  <pair entailment="no"><t>It rains.</t><h/></pair>
</entailment-corpus>"#;

    fn golds(labels: &[&str]) -> Vec<Option<Label>> {
        let pair = |label| format!(r#"<pair entailment="{label}"><t>a</t><h>b</h></pair>"#);
        let xml = format!("<c>{}</c>", labels.iter().map(pair).collect::<String>());
        read_rte(xml.as_bytes()).unwrap().into_iter().map(|record| record.gold).collect()
    }

    #[test]
    fn reads_ids_texts_and_labels() {
        let records = read_rte(TWO_PAIRS.as_bytes()).unwrap();
        assert_eq!(records[0].id, "7");
        assert_eq!(records[0].premise, "Tom & Zoë sell <tea>.");
        assert_eq!(records[0].gold, Some(Label::Entailment));
        assert_eq!(records[1].id, "2");
        assert_eq!(records[1].gold, Some(Label::NotEntailment));
        assert_eq!(records[1].pair(), Err(Error::EmptyText(Side::Hypothesis)));
    }

    #[test]
    fn the_way_a_file_is_saved_does_not_matter() {
        let utf16 =
            format!("\u{feff}{TWO_PAIRS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let capitals = TWO_PAIRS.replace("pair", "PAIR").replace("t>", "T>").replace("id=", "ID=");
        let variants: [Vec<u8>; 4] = [
            utf16,
            capitals.into(),
            format!("\u{feff}{TWO_PAIRS}").into(),
            TWO_PAIRS.replace('\n', "\r\n\r\n").into(),
        ];
        for bytes in variants {
            assert_eq!(read_rte(&bytes), read_rte(TWO_PAIRS.as_bytes()));
        }
    }

    #[test]
    fn no_beside_unknown_is_contradiction() {
        assert_eq!(golds(&["NO", ""]), [Some(Label::NotEntailment), None]);
        assert_eq!(golds(&["NO", "UNKNOWN"]), [Some(Label::Contradiction), Some(Label::Neutral)]);
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let cases: [(&[u8], &str); 10] = [
            (b"<c>\n<pair><t>a</h></pair></c>", "Line 2: malformed XML"),
            (b"<c>\n<pair>\n<t>R & D</t></pair></c>", "Line 3: malformed XML"),
            (b"<c>\n<pair><t>cut sho", "Line 2: the file ends inside <t>"),
            (b"<c>\n<pair value='maybe'/></c>", "Line 2: \"maybe\" is no label"),
            (b"<c><pair><t>&nbsp;</t></pair></c>", "&nbsp; is not an XML entity"),
            (b"<c>\n\n<pair><t>caf\xe9</t></pair></c>", "Line 3: the text is not UTF-8"),
            (b"<c><pair><t>a</t><t>b</t></pair></c>", "a second <t>"),
            (b"<c><t>a</t></c>", "<t> is out of place"),
            (b"<c></c>", "no <pair> was found"),
            (b"premise,hypothesis\n", "no XML was found"),
        ];
        for (xml, expected) in cases {
            let message = read_rte(xml).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }

    #[test]
    fn a_file_cut_anywhere_is_refused() {
        for end in 0..TWO_PAIRS.len() {
            assert!(read_rte(&TWO_PAIRS.as_bytes()[..end]).is_err(), "cut at {end}");
        }
    }
}

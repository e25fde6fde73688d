//! LibreOffice's workbook.

use std::io::{BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader};
use quick_xml::events::{BytesStart, Event};
use sequitur_types::Result;
use zip::ZipArchive;

use super::{Sheet, Workbook, damaged, too_large};

pub fn open<'a>(
    bytes: &'a [u8],
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    limit: usize,
) -> Result<impl Workbook + use<'a>> {
    if expanded_size(archive.by_name("content.xml").map_err(damaged)?)? > limit as f64 {
        return Err(too_large(limit));
    }
    Ods::new(Cursor::new(bytes)).map_err(damaged)
}

impl Workbook for Ods<Cursor<&[u8]>> {
    fn sheet_names(&self) -> Vec<String> {
        Reader::sheet_names(self)
    }

    fn sheet(&mut self, name: &str, limit: usize) -> Result<Sheet> {
        Sheet::of(&self.worksheet_range(name).map_err(damaged)?, limit)
    }
}

/// About how many bytes the sheets take in memory. A few bytes of the file can repeat a cell a million
/// times, and calamine makes every copy, and every empty cell between them, as it opens the file.
fn expanded_size(content: impl Read) -> Result<f64> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let mut size = 0.0;
    // Each as rows and columns: how far the reader has come, how far values reach, and the cell's copies.
    let [mut place, mut extent, mut copies] = [[0.0_f64; 2]; 3];
    loop {
        buffer.clear();
        let start = reader.buffer_position();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(size),
            Event::Start(tag) if tag.name().as_ref() == "table:table-row" => {
                copies = [count(&tag, "table:number-rows-repeated"), 0.0];
                place = [place[0] + copies[0], 0.0];
            }
            Event::Start(tag) if tag.name().as_ref().ends_with("table-cell") => {
                copies[1] = count(&tag, "table:number-columns-repeated");
                place[1] += copies[1];
                let is_content = |key: &str| key.starts_with("office:") || key == "table:formula";
                if tag.attributes().flatten().any(|attribute| is_content(attribute.key.as_ref())) {
                    extent = [place[0], extent[1].max(place[1])];
                    size += copies[0] * copies[1] * (reader.buffer_position() - start) as f64;
                }
            }
            Event::Start(tag) if tag.name().as_ref() == "text:s" => {
                size += copies[0] * copies[1] * count(&tag, "text:c");
            }
            Event::End(tag) if tag.name().as_ref().ends_with("table-cell") => copies[1] = 0.0,
            Event::End(tag) if tag.name().as_ref() == "table:table" => {
                size += extent[0] * extent[1] * size_of::<Data>() as f64;
                [place, extent] = [[0.0; 2]; 2];
            }
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) => {
                size += copies[0] * copies[1] * (reader.buffer_position() - start) as f64;
            }
            _ => {}
        }
    }
}

fn count(tag: &BytesStart<'_>, attribute: &str) -> f64 {
    let value = tag.try_get_attribute(attribute).ok().flatten();
    value.and_then(|it| it.value.parse::<u64>().ok()).map_or(1.0, |count| count as f64)
}

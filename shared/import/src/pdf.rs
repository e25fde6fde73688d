//! A PDF, page by page.

use lopdf::{DecompressError, Document, Error};
use pdf_inspector::{
    PdfError, extract_pages_markdown_mem, extract_text_in_regions_mem,
    extract_text_with_positions_mem,
};
use sequitur_types::{Message, message};

use super::{DAMAGED, Imported, LOCKED, MAX_BYTES, TOO_LARGE, columns, pages};

/// The most pages that a message lists.
const MOST_LISTED: usize = 10;
/// A picture of a page with fewer words on it is a scan with a stamp.
const FEWEST_WORDS: usize = 5;
/// In points. It holds any page.
const WHOLE_PAGE: [f32; 4] = [-1e5, -1e5, 1e5, 1e5];

pub fn read(bytes: &[u8]) -> Result<Imported, Message> {
    let refusal = |error| if matches!(error, PdfError::Encrypted) { LOCKED } else { DAMAGED };
    let mut pages = extract_pages_markdown_mem(bytes, None).map_err(refusal)?.pages;

    let mut items = extract_text_with_positions_mem(bytes).map_err(refusal)?;
    items.sort_by_key(|item| item.page);
    for own in items.chunk_by(|one, next| one.page == next.page) {
        if let Some(page) = pages.get_mut((own[0].page as usize).wrapping_sub(1)) {
            page.markdown = columns::mended(std::mem::take(&mut page.markdown), own);
        }
    }

    // The first reading gives nothing of a page with a picture behind its text, nor of a scan whose text was recognised.
    let doubtful = Vec::from_iter(
        pages.iter().filter(|it| it.needs_ocr).map(|it| (it.page, vec![WHOLE_PAGE])),
    );
    let again = if doubtful.is_empty() {
        Vec::new()
    } else {
        extract_text_in_regions_mem(bytes, &doubtful).map_err(refusal)?
    };
    let mut unread = Vec::new();
    for (number, plain) in
        again.into_iter().flat_map(|it| it.regions.into_iter().map(move |region| (it.page, region)))
    {
        let page = pages.get_mut(number as usize).ok_or(DAMAGED)?;
        let words = plain.text.split_whitespace().count();
        let is_picture = page.ocr_reason.is_some() && words < FEWEST_WORDS;
        match is_picture || plain.needs_ocr && words > 0 {
            true => unread.push(number + 1),
            false => page.markdown = plain.text,
        }
    }

    let blank = pages.iter().zip(1..).filter(|(page, _)| page.markdown.trim().is_empty());
    let blank = Vec::from_iter(blank.map(|(_, number)| number).filter(|it| !unread.contains(it)));
    unread.extend(not_unpacked(bytes, &blank)?);
    unread.sort_unstable();

    let mut listed = Vec::from_iter(unread.iter().take(MOST_LISTED).map(u32::to_string));
    listed.extend((unread.len() > MOST_LISTED).then(|| "…".to_owned()));
    let gap = (!unread.is_empty()).then(|| {
        message!(
            "pages-without-text",
            "these pages are scans, or their text is garbled: {pages}.",
            pages = listed.join(", ")
        )
    });
    let pages = Vec::from_iter(pages.iter().map(|page| tidied(&page.markdown)));
    Ok(Imported { text: pages::joined(&Vec::from_iter(pages.iter().map(String::as_str))), gap })
}

/// Those of the `blank` pages that only seem so, since the readers give nothing of contents that they cannot unpack.
fn not_unpacked(bytes: &[u8], blank: &[u32]) -> Result<Vec<u32>, Message> {
    if blank.is_empty() {
        return Ok(Vec::new());
    }
    // The readers mend some files that this cannot open, and those pages are then not known to be blank.
    let Ok(document) = Document::load_mem(bytes) else { return Ok(blank.to_vec()) };
    let mut failed = Vec::new();
    for (number, page) in document.get_pages().into_iter().filter(|(it, _)| blank.contains(it)) {
        let unpack =
            |id| document.get_object(id)?.as_stream()?.get_plain_content_with_limit(MAX_BYTES);
        match document.get_page_contents(page).into_iter().find_map(|id| unpack(id).err()) {
            Some(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => {
                return Err(TOO_LARGE);
            }
            Some(_) => failed.push(number),
            None => {}
        }
    }
    Ok(failed)
}

/// A `line` that has a whole list, which may have been taken for a heading, as that list.
fn unfolded(line: &str) -> String {
    match line.trim_start_matches(['#', ' ']).strip_prefix('•') {
        Some(items) => {
            Vec::from_iter(items.split('•').map(|item| format!("- {}", item.trim()))).join("\n")
        }
        None => line.to_owned(),
    }
}

/// A page with no underlining, and with an empty line after each list. Without that, the next paragraph would be part of the last item.
fn tidied(page: &str) -> String {
    let is_item = |line: &str| {
        let mark = line.trim_start().split(' ').next().unwrap_or_default();
        mark == "-"
            || mark.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok())
    };
    let mut tidied = String::new();
    let mut follows_item = false;
    let page = page.replace("<u>", "").replace("</u>", "").replace('\u{c}', " ");
    for line in Vec::from_iter(page.lines().map(unfolded)).join("\n").lines() {
        let starts_paragraph = follows_item
            && !is_item(line)
            && line.starts_with(|it: char| it.is_uppercase() || it == '*');
        tidied.extend([if starts_paragraph { "\n" } else { "" }, line, "\n"]);
        follows_item = is_item(line);
    }
    tidied
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bullets_that_touch_their_words_make_a_list() {
        assert_eq!(tidied("## •Oil it •Wash it"), "- Oil it\n- Wash it\n");
    }

    #[test]
    fn a_paragraph_is_no_part_of_the_list_before_it() {
        assert_eq!(
            tidied("- <u>lime</u>\n2. dents and\nrust\n- cracks\nReturns are free."),
            "- lime\n2. dents and\nrust\n- cracks\n\nReturns are free.\n"
        );
    }
}

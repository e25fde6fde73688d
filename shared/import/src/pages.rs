//! The pages of a PDF as one text. Where a page happens to end changes nothing of what it says.

use std::collections::{HashMap, HashSet};

const PAGE_END: char = '\u{c}';
/// The fewest pages that have a running title.
const FEWEST_RUNNING: usize = 2;

/// Some `pages` of Markdown, with a form feed after each.
pub fn joined(pages: &[&str]) -> String {
    let mut text = String::new();
    // The form feeds that are due, and the last block before them.
    let mut ends = String::new();
    let mut last = String::new();
    for blocks in without_running_titles(pages) {
        for (at, block) in blocks.into_iter().enumerate() {
            let block = if at == 0 { with_header_of(&last, block) } else { block.to_owned() };
            match at {
                0 if goes_on(&last, &block) => text += &ends,
                _ if text.is_empty() && ends.is_empty() => {}
                0 => text += &format!("\n\n{ends}\n\n"),
                _ => text += "\n\n",
            }
            ends.clear();
            text += &block;
            last = block;
        }
        ends.push(PAGE_END);
    }
    format!("{text}\n\n{ends}")
}

/// The blocks of each page. One that most pages have in a margin, the same but for the page's number, is kept only where it first stands.
fn without_running_titles<'a>(pages: &[&'a str]) -> Vec<Vec<&'a str>> {
    let blocks = |page: &&'a str| {
        Vec::from_iter(
            page.split("\n\n").map(|it| it.trim_matches('\n')).filter(|it| !it.is_empty()),
        )
    };
    let pages = Vec::from_iter(pages.iter().map(blocks));
    let title = |page: usize, at: usize| {
        let block = pages[page][at];
        let is_in_margin = at == 0 || at + 1 == pages[page].len();
        let number = (page + 1).to_string();
        (is_in_margin && !block.contains('\n') && !is_closed(block)).then(|| {
            let words =
                block.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
            let mut words = Vec::from_iter(words);
            let own = words.iter().position(|word| *word == number);
            own.into_iter().for_each(|own| words[own] = "");
            words
        })
    };
    let mut counts = HashMap::<_, usize>::new();
    for (page, blocks) in pages.iter().enumerate() {
        let titles = HashSet::<_>::from_iter((0..blocks.len()).filter_map(|at| title(page, at)));
        titles.into_iter().for_each(|title| *counts.entry(title).or_default() += 1);
    }
    counts.retain(|_, count| *count >= FEWEST_RUNNING && 2 * *count > pages.len());
    let mut seen = HashSet::new();
    let mut is_kept =
        |page, at| title(page, at).is_none_or(|it| !counts.contains_key(&it) || seen.insert(it));
    let kept = |(page, blocks): (usize, &Vec<&'a str>)| {
        (0..blocks.len()).filter(|&at| is_kept(page, at)).map(|at| blocks[at]).collect()
    };
    pages.iter().enumerate().map(kept).collect()
}

fn is_closed(block: &str) -> bool {
    block.trim_end_matches(['"', '”', '’', ')', '*']).ends_with(['.', '!', '?', ':', '。'])
}

/// Whether the `next` page takes up the sentence of the `last` block before it.
fn goes_on(last: &str, next: &str) -> bool {
    let is_prose = |block: &str| !block.is_empty() && !block.starts_with(['#', '|', '`']);
    let is_unfinished =
        last.ends_with(|it: char| it.is_lowercase() || it == ',') && last.contains(". ");
    is_prose(last)
        && !is_closed(last)
        && (next.starts_with(char::is_lowercase)
            || is_unfinished && next.starts_with(char::is_alphanumeric))
}

/// A page's first `block`. If it takes up the table of the `last` one, what was taken for its header is a row.
fn with_header_of(last: &str, block: &str) -> String {
    let top = |table: &str| {
        let mut lines = table.lines();
        let [header, ruler] = [lines.next()?, lines.next()?].map(str::to_owned);
        ruler.starts_with("|-").then_some((header, ruler))
    };
    match top(last).zip(top(block)) {
        Some(((header, ruler), (own, own_ruler))) if ruler == own_ruler && header != own => {
            format!("{header}\n{ruler}\n{}", block.replacen(&format!("\n{ruler}"), "", 1))
        }
        _ => block.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_goes_on_over_a_page_and_its_running_title() {
        let pages = [
            "Manual, page 1\n\nThe lamp weighs",
            "Manual, page 2\n\nabout 3 kg.",
            "",
            "Manual, page 4\n\n# Care",
        ];
        let expected =
            "Manual, page 1\n\nThe lamp weighs\u{c}about 3 kg.\n\n\u{c}\u{c}\n\n# Care\n\n\u{c}";
        assert_eq!(joined(&pages), expected);
    }

    #[test]
    fn a_sentence_is_never_a_running_title() {
        let pages = ["Model 1 is red.", "Model 2 is red.", "Model 3 is red."];
        assert!(pages.iter().all(|page| joined(&pages).contains(page)));
    }

    #[test]
    fn a_table_keeps_its_header_on_the_next_page() {
        let pages = ["|Plan|Price|\n|---|---|\n|Basic|5|", "|Pro|9|\n|---|---|\n|Team|20|"];
        assert!(joined(&pages).contains("\u{c}\n\n|Plan|Price|\n|---|---|\n|Pro|9|\n|Team|20|"));
    }
}

//! Columns of a few lines each. pdf-inspector finds only long ones, and reads the others straight across the page.

use pdf_inspector::types::ItemType;
use pdf_inspector::{MarkdownOptions, TextItem, to_markdown_from_items};

/// In points, the narrowest gap between two columns, and how far apart two edges may be that line up.
const GUTTER: f32 = 8.0;
const SLACK: f32 = 2.0;
/// A column of prose has so many words in a line, in at least so many lines.
const FEWEST_WORDS: usize = 4;
const FEWEST_LINES: usize = 2;

/// A page that was `read` across its columns, read again from its `items` one column after another.
pub fn mended(read: String, items: &[TextItem]) -> String {
    let texts =
        Vec::from_iter(items.iter().filter(|it| matches!(it.item_type, ItemType::Text)).cloned());
    let mut sizes =
        Vec::from_iter(texts.iter().flat_map(|it| it.text.split(' ').map(|_| it.font_size)));
    sizes.sort_by(f32::total_cmp);
    let options = MarkdownOptions {
        base_font_size: sizes.get(sizes.len() / 2).copied(),
        ..MarkdownOptions::default()
    };
    by_columns(read, texts, &options)
}

fn by_columns(read: String, items: Vec<TextItem>, options: &MarkdownOptions) -> String {
    let Some(first) = first_joined(&read, &items) else { return read };
    let (edge, height) = (first.x - SLACK, first.y);
    // The columns reach from one line that crosses the gutter to the next.
    let crossing =
        || items.iter().filter(|it| it.x < edge && it.x + it.width > edge).map(|it| it.y);
    let top = crossing().filter(|&y| y > height).fold(f32::INFINITY, f32::min) - SLACK;
    let foot = crossing().filter(|&y| y < height).fold(f32::NEG_INFINITY, f32::max) + SLACK;
    let mut parts: [Vec<TextItem>; 4] = Default::default();
    for item in items {
        let part = match item.y {
            y if y >= top => 0,
            y if y <= foot => 3,
            _ => 1 + usize::from(item.x >= edge),
        };
        parts[part].push(item);
    }
    if parts[1].is_empty() || parts[2].is_empty() {
        return read;
    }
    let read = |part: Vec<TextItem>| {
        by_columns(to_markdown_from_items(part.clone(), options.clone()), part, options)
    };
    parts.map(read).join("\n\n")
}

/// The first line of a column that was `read` as going on from the column to its left. The cells of a table have bars between them.
fn first_joined<'a>(read: &str, items: &'a [TextItem]) -> Option<&'a TextItem> {
    let is_joined = |pair: &&[TextItem]| {
        let [left, right] = [&pair[0], &pair[1]];
        let [before, after] = [left, right].map(|it| Vec::from_iter(it.text.split_whitespace()));
        let is_beside =
            (left.y - right.y).abs() < left.font_size && right.x - (left.x + left.width) >= GUTTER;
        is_beside
            && before.len().min(after.len()) >= FEWEST_WORDS
            && read.contains(&[&before[before.len() - 2..], &after[..2]].concat().join(" "))
    };
    let starts = Vec::from_iter(items.windows(2).filter(is_joined).map(|pair| &pair[1]));
    // Where every line begins a sentence, they are the rows of a table with no lines.
    starts.iter().copied().find(|first| {
        let column = Vec::from_iter(starts.iter().filter(|it| (it.x - first.x).abs() <= SLACK));
        column.len() >= FEWEST_LINES
            && column.windows(2).any(|lines| {
                !lines[0].text.trim_end().ends_with(['.', '!', '?'])
                    && lines[1].text.starts_with(char::is_lowercase)
            })
    })
}

//! How a text cites sources by their numbers, and how sources say which number they have.

use std::ops::Range;
use std::sync::LazyLock;

use fancy_regex::Regex;

const NUMBER: &str = "[1-9][0-9]{0,2}";
/// What a source is called in English, Spanish, Portuguese, French, Italian and German.
const SOURCE: &str =
    "(?i:source|passage|doc|document|documento|dokument|fonte|fuente|quelle|trecho|pasaje|extrait)";
/// The first three ordinals in those languages.
const ORDINALS: [&str; 3] = [
    "first|primer[oa]?|primeir[oa]|premi(?:er|ère)|prim[oa]|erste[nrms]?",
    "second[oae]?|segund[oa]|deuxième|zweite[nrms]?",
    "third|tercer[oa]?|terceir[oa]|troisième|terz[oa]|dritte[nrms]?",
];
/// A range that ends further on cites nothing real.
const HIGHEST: usize = 999;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// "Source 2", "passages 1 and 3", "Doc 2, p. 14".
fn named() -> String {
    let more = format!(
        r"(?:[,;&–-]| and| e| y| et| und) ?(?:and )?(?:{SOURCE}s?[ :#]*|pp?\. ?|page )?{NUMBER}"
    );
    format!("{SOURCE}[sn]?[ :#]*{NUMBER}(?:{more})*")
}

/// A mark that is no part of its sentence, with the space before it.
pub(super) static MARK: LazyLock<Regex> = LazyLock::new(|| {
    let numbered = format!(
        r"\[\^?{NUMBER}(?: ?[,;–-] ?{NUMBER})*\]|\[\^[0-9A-Za-z-]+\]|【[0-9:]+(?:†[^】 ]*)?】"
    );
    pattern(&format!(r" ?(?:{numbered}|[\[(]{}[\])])", named()))
});

/// A source that a sentence names among its words. In "it documents 12 cases" and "doc7.md" there is none.
static MENTION: LazyLock<Regex> = LazyLock::new(|| {
    let ordinals = ORDINALS.map(|words| format!("({words})")).join("|");
    let one = format!("{SOURCE}[ #]+{NUMBER}");
    let several =
        format!("{SOURCE}[sn] {NUMBER}(?:(?:,|,? and| e| y| et| und) {NUMBER}|[–-]{NUMBER})+");
    pattern(&format!(r"\b(?:{one}|{several}|(?i:{ordinals}) {SOURCE})\b(?![.,][0-9]|%)"))
});

/// What gives a number to the text after it: at the start of a line, or in a group between two sentences.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let named = format!(r"[\[(]?{SOURCE}[ #]*\[?{NUMBER}(?:[\]):.*]|\s*$| [-–(])");
    pattern(&format!(
        r"(?m)^[ \t#*\u{{feff}}]*(?:\[{NUMBER}\]|{named})|[.!?] (\[{NUMBER}\]) \p{{Lu}}"
    ))
});

/// The word before a file's name, as in "(source: manual.md)".
static BEFORE_FILE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!("^(?:{SOURCE}|[Ss]ee):? ")));

/// A place in a sentence that cites sources.
#[derive(Debug, Clone, PartialEq)]
pub struct Reference {
    pub bytes: Range<usize>,
    pub numbers: Vec<usize>,
    /// Whether it is a mark such as `[2]`. Words such as "document 2" may mean something else.
    pub is_mark: bool,
}

/// Those of a sentence as it was `typed`. A mark that is still in its [`text`](super::Statement::text) may be a value or code.
pub fn references(typed: &str, text: &str) -> Vec<Reference> {
    let mark = |found: fancy_regex::Match<'_>| {
        let mark = found.as_str().trim_start();
        let bytes = found.end() - mark.len()..found.end();
        // These count a search's results, or are a footnote's name.
        let is_opaque =
            mark.contains('†') || mark.starts_with("[^") && mark.contains(char::is_alphabetic);
        // "According to [2]" keeps its mark, and so does `a[2]`.
        let is_mark = !text.contains(mark);
        let is_word = found.as_str().starts_with(' ') && !mark.contains(',');
        ((is_mark || is_word) && !is_opaque).then(|| Reference {
            bytes,
            numbers: numbers(mark),
            is_mark,
        })
    };
    let mut all = Vec::from_iter(MARK.find_iter(typed).flatten().filter_map(mark));
    for found in MENTION.captures_iter(typed).flatten() {
        let bytes = found.get(0).map_or(0..0, |whole| whole.range());
        let ordinal = (1..=ORDINALS.len()).find(|&group| found.get(group).is_some());
        let numbers = ordinal.map_or_else(|| numbers(&typed[bytes.clone()]), |number| vec![number]);
        if !all.iter().any(|mark| mark.bytes.contains(&bytes.start)) {
            all.push(Reference { bytes, numbers, is_mark: false });
        }
    }
    all.sort_by_key(|reference| reference.bytes.start);
    all
}

/// Each number that a `source` gives to a part of itself, with the code point at which that starts.
pub fn labels(source: &str) -> Vec<(usize, usize)> {
    let mut labels = Vec::<(usize, usize)>::new();
    let mut bytes = 0;
    for found in LABEL.captures_iter(source).flatten() {
        let Some(label) = found.get(1).or(found.get(0)) else { continue };
        let Some(&number) = numbers(label.as_str()).first() else { continue };
        let (last, start) = labels.last().copied().unwrap_or_default();
        // Within a line, any but the next number is a footnote's.
        if found.get(1).is_none() || last > 0 && number == last + 1 {
            labels.push((number, start + source[bytes..label.start()].chars().count()));
            bytes = label.start();
        }
    }
    labels
}

/// What the `inside` of a bracket would be the name of, if it cited a file.
pub fn file_in(inside: &str) -> &str {
    &inside[BEFORE_FILE.find(inside).ok().flatten().map_or(0, |word| word.end())..]
}

/// Those of the sources in a `reference`: all of a range, and no page's.
fn numbers(reference: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    let mut is_page = false;
    let mut rest = reference;
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let before = rest[..start].trim_end();
        let length = rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        let number = rest[start..start + length].parse().unwrap_or(0);
        let is_range = before.ends_with(['-', '–']);
        is_page = before.ends_with("p.")
            || before.ends_with(" page")
            || is_page && before.len() <= ", and".len();
        match numbers.last() {
            _ if is_page => {}
            Some(&last) if is_range && last < number && number <= HIGHEST => {
                numbers.extend(last + 1..=number)
            }
            _ => numbers.push(number),
        }
        rest = &rest[start + length..];
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Document;

    fn cited(sentence: &str) -> Vec<usize> {
        let text = Document::new(sentence).statements.remove(0).text;
        references(sentence, &text).into_iter().flat_map(|it| it.numbers).collect()
    }

    #[test]
    fn each_way_to_cite_gives_its_numbers() {
        let cases: [(&str, &[usize]); 14] = [
            ("It rains [2].", &[2]),
            ("It rains.[1][3]", &[1, 3]),
            ("It rains [1, 4-6][^7].", &[1, 4, 5, 6, 7]),
            ("It rains (Source 2, pp. 14-16; Source 3).", &[2, 3]),
            ("It rains [2](https://example.org/7).", &[2]),
            ("It rains (Source 2, pp. 14, 16).", &[2]),
            ("According to [2], it rains.", &[2]),
            ("According to Document 1, 40% cycle.", &[1]),
            ("The primary source documents 12 cases in doc7.md.", &[]),
            ("It rains [^1-999999999].", &[1, 999_999_999]),
            ("Es regnet (Quelle 2).", &[2]),
            ("According to passages 1 and 3, it rains.", &[1, 3]),
            ("Según la segunda fuente, llueve.", &[2]),
            ("The range is [5, 10], and `a[1]` is its first item [^note].", &[]),
        ];
        for (sentence, numbers) in cases {
            assert_eq!(cited(sentence), numbers, "{sentence}");
        }
    }

    #[test]
    fn a_source_may_number_its_parts() {
        let source = "[1] Zoë won [4].\n\npassage 2:It rains.\n## Document 3\nSource 9 was lost.";
        assert_eq!(labels(source), [(1, 0), (2, 18), (3, 38)]);
        assert_eq!(labels("[1] It rains. [2] It snows. [7] It hails."), [(1, 0), (2, 14)]);
    }
}

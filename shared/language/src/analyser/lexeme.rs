//! All that the networks see of a token: six numbers.

use std::collections::HashMap;
use std::sync::LazyLock;

use sequitur_types::Result;

use super::stored::{Files, damaged};
use super::tokenizer::{Piece, is_space};

/// The ids of its norm, first letter, last three letters and shape; then whether a space follows it,
/// and whether it is white space.
pub type Lexeme = [u64; 6];

/// Strings that spaCy numbers instead of hashing, in runs from a first id. The weights know the
/// shape "X" and the word "number" by these ids.
const SYMBOLS: [(u64, &str); 3] = [
    (
        1,
        "IS_ALPHA IS_ASCII IS_DIGIT IS_LOWER IS_PUNCT IS_SPACE IS_TITLE IS_UPPER LIKE_URL LIKE_NUM",
    ),
    (
        64,
        "ID ORTH LOWER NORM SHAPE PREFIX SUFFIX LENGTH CLUSTER LEMMA POS TAG DEP ENT_IOB ENT_TYPE \
         HEAD SENT_START SPACY PROB LANG ADJ ADP ADV AUX CONJ CCONJ DET INTJ NOUN NUM PART PRON \
         PROPN PUNCT SCONJ SYM VERB X EOL SPACE",
    ),
    (
        380,
        "PERSON NORP FACILITY ORG GPE LOC PRODUCT EVENT WORK_OF_ART LANGUAGE LAW DATE TIME PERCENT \
         MONEY QUANTITY ORDINAL CARDINAL acomp advcl advmod agent amod appos attr aux auxpass cc \
         ccomp complm conj cop csubj csubjpass dep det dobj expl hmod hyph infmod intj iobj mark \
         meta neg nmod nn npadvmod nsubj nsubjpass num number oprd obj obl parataxis partmod pcomp \
         pobj poss possessive preconj prep prt punct quantmod relcl rcmod root xcomp acl ENT_KB_ID \
         MORPH ENT_ID IDX _",
    ),
];

/// The number by which spaCy knows a string.
pub fn id(text: &str) -> u64 {
    static IDS: LazyLock<HashMap<&str, u64>> = LazyLock::new(|| {
        SYMBOLS.iter().flat_map(|&(first, names)| names.split(' ').zip(first..)).collect()
    });
    IDS.get(text).copied().unwrap_or_else(|| murmur2::murmur64a(text.as_bytes(), 1))
}

/// Standard spellings, by the id of the variant: "color" for "colour".
pub struct Norms(HashMap<u64, String>);

impl Norms {
    pub fn new(files: &Files<'_>) -> Result<Self> {
        let mut tables: HashMap<&str, _> = files.read("vocab/lookups.bin")?;
        tables.remove("lexeme_norm").map(Self).ok_or_else(|| damaged("it has no norms"))
    }

    pub fn lexeme(&self, piece: &Piece<'_>) -> Lexeme {
        let text = piece.text;
        let listed = || self.0.get(&id(text)).map(String::as_str);
        let norm = piece.norm.or_else(listed).or_else(|| plain_mark(text));
        let second = text.char_indices().nth(1).map_or(text.len(), |(at, _)| at);
        let third_last = text.char_indices().nth_back(2).map_or(0, |(at, _)| at);
        [
            norm.map_or_else(|| id(&text.to_lowercase()), id),
            id(&text[..second]),
            id(&text[third_last..]),
            id(&shape(text)),
            piece.space_after.into(),
            text.starts_with(is_space).into(),
        ]
    }
}

/// The ASCII mark that stands for a typographic one. Every currency is a dollar.
fn plain_mark(text: &str) -> Option<&'static str> {
    Some(match text {
        "’s" | "’S" => "'s",
        "’" | "‘" | "´" | "`" => "'",
        "”" | "“" | "''" | "``" | "´´" | "„" | "»" | "«" | "‘‘" | "’’" => "\"",
        "？" => "?",
        "！" => "!",
        "，" => ",",
        "；" => ";",
        "：" => ":",
        "。" | "।" => ".",
        "…" => "...",
        "—" | "–" | "--" | "---" | "——" => "-",
        "€" | "£" | "¥" | "฿" | "₺" | "₹" | "৳" | "₩" | "₣" => "$",
        "US$" | "C$" | "A$" | "Mex$" | "E£" => "$",
        _ => return None,
    })
}

/// "Xxxxx" for "Lighthouse": the kind of each character, with at most four alike in a row.
fn shape(text: &str) -> String {
    let kind = |c: char| match c {
        _ if c.is_uppercase() => 'X',
        _ if c.is_alphabetic() => 'x',
        '0'..='9' | '¹' | '²' | '³' => 'd',
        _ => c,
    };
    let kinds: Vec<char> = text.chars().map(kind).collect();
    if kinds.len() >= 100 {
        return "LONG".to_owned();
    }
    kinds.chunk_by(char::eq).flat_map(|run| run.iter().take(4)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_spacys() {
        assert_eq!(["coffee", "X", "number", "_"].map(id), [3197928453018144401, 101, 432, 456]);
    }

    #[test]
    fn a_shape_keeps_four_of_a_run() {
        assert_eq!(["Lighthouse", "1,200,000", "É.U."].map(shape), ["Xxxxx", "d,ddd,ddd", "X.X."]);
    }
}

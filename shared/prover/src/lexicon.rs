//! What the prover knows of words beyond WordNet. It is all in `data/`, which describes each list.

use std::sync::LazyLock;

use sequitur_language::lexicon::Kinship;

pub type List = LazyLock<Vec<&'static str>>;

pub type Table = LazyLock<Vec<Vec<&'static str>>>;

const WORDS: &str = include_str!("../data/words.txt");
const TABLES: &str = include_str!("../data/tables.txt");

/// A static for each section of a file, which is read when it is first used.
macro_rules! sections {
    ($read:ident as $kind:ty: $($name:ident)*) => {
        $(pub static $name: $kind = LazyLock::new(|| $read(stringify!($name)));)*
    };
}

sections! { list as List:
    NEGATIVE GRAMMATICAL IDLE HEDGES SELDOM NOW_AND_THEN MONOTONE_OPERATORS NEGATED_MODALS
    BEYOND_DENIAL ADJECTIVES NON_INTERSECTIVE PRIVATIVE CANCELLING RELATIVE ORDINALS MATERIALS
    IMITATED INTENSIFIERS ADVERBS NOT_OF_MANNER DIRECTIONS LINKS LITERAL_LINKS FRAMING FRAMES
    SETTINGS PLACES BY_A_PLACE CONJUNCTIONS OF_TIME DEPICTIONS OPTIONAL_OBJECT OF_PARTICULARS
    DISTRIBUTIVE PLAIN_NOUNS OPAQUE_LINKS HEDGING_LINKS VERIDICAL_LINKS DURATIONS PARTITIVES
    COLLECTIVE COMBINING JOINTLY OF_CLAIMS GIVING ASKING INTENSIONAL DENYING FEELING RIDDING
    ABSENCES REPORTING CAUSING MEASURING LIMITING DATED SIZES LABELS DOTTED HARMLESS_ADVERBS
    UNSETTLING PREPOSITIONS GAINING LOSING COMING GOING OF_THE_SAME STARTING ENDING LASTING
    TRAVELLING OF_WEIGHT OF_MONEY MENTIONING OPTIONAL_IN_SCENE QUESTIONING FACTIVE EMOTIVE
    BRINGING_ABOUT SUCCEEDING FAILING GOING_ON REFUSING OF_LENGTH OF_WORKING_TIME OF_PASSING_TIME
    ADDING_UP VAGUE PROPORTIONS SHARED PASSING INDEFINITE LICENSING ANY_PERSON LITERAL CONTRASTING
    BOUNDING
}

/// The lemmas of each.
pub static IDIOMS: Table = LazyLock::new(|| {
    entries(include_str!("../data/idioms.txt")).map(|idiom| idiom.split(' ').collect()).collect()
});

sections! { table as Table:
    NUMBERS SCALES SHORT_SCALES PARTS CHANGING FACTORS COMPARATIVES SIGNS CURRENCIES UNITS ALIKE
    OPENING GATHERED
}

/// What the second of two words is to the first, if the glossary says.
pub fn glossed(words: [&str; 2]) -> Option<Kinship> {
    static GLOSSARY: List = List::new(|| entries(include_str!("../data/glossary.txt")).collect());
    let says =
        |sign, [one, other]: [&str; 2]| GLOSSARY.contains(&&*format!("{one} {sign} {other}"));
    let either_way = |sign| says(sign, words) || says(sign, [words[1], words[0]]);
    (says('<', words).then_some(Kinship::Hypernym))
        .or(either_way('=').then_some(Kinship::Synonym))
        .or(either_way('!').then_some(Kinship::Antonym))
}

pub fn is_negative(word: &str) -> bool {
    NEGATIVE.contains(&word)
}

fn entries(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn section(file: &'static str, name: &str) -> impl Iterator<Item = &'static str> {
    let heading = format!("[{name}]");
    let lines = entries(file).skip_while(move |line| *line != heading).skip(1);
    let mut lines = lines.take_while(|line| !line.starts_with('[')).peekable();
    assert!(lines.peek().is_some(), "the prover's data has a section {name}");
    lines
}

fn list(name: &str) -> Vec<&'static str> {
    section(WORDS, name).flat_map(|line| line.split_terminator(',')).map(str::trim).collect()
}

fn table(name: &str) -> Vec<Vec<&'static str>> {
    section(TABLES, name).map(|row| row.split("; ").collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(file: &'static str) -> impl Iterator<Item = &'static str> {
        entries(file).filter_map(|line| line.strip_prefix('[')?.strip_suffix(']'))
    }

    #[test]
    fn the_files_have_just_the_sections_that_are_declared() {
        let blocks = include_str!("lexicon.rs").split("\nsections! {").skip(1);
        let declared =
            blocks.flat_map(|it| it.split([':', '}']).nth(1).unwrap().split_whitespace());
        assert_eq!(Vec::from_iter(declared), Vec::from_iter(names(WORDS).chain(names(TABLES))));
    }

    #[test]
    fn each_list_is_in_order_and_the_rows_of_each_table_are_equally_long() {
        for name in names(WORDS) {
            assert!(list(name).is_sorted_by(|a, b| a < b), "{name}");
        }
        for name in names(TABLES) {
            assert!(table(name).is_sorted_by(|a, b| a.len() == b.len()), "{name}");
        }
    }

    #[test]
    fn the_glossary_has_a_direction() {
        assert_eq!(glossed(["boy", "child"]), Some(Kinship::Hypernym));
        assert_eq!(glossed(["child", "boy"]), None);
        assert_eq!(glossed(["lose", "win"]), Some(Kinship::Antonym));
    }
}

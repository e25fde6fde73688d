//! A pair, analysed once for all methods. Each part is made when a method first asks for it, so a
//! rule that needs no parse waits for none.

use std::cell::OnceCell;
use std::sync::Arc;

use sequitur_types::{Pair, Side};

use super::numbers::{Number, numbers};
use super::preprocessing::refined;
use super::{Analyser, Masks, Overlap, Parse, Preprocessing, Word, words};

/// What gives a text its parse: the analyser, or a test's annotations.
pub type Parser = dyn Fn(&str, Side) -> Parse + Send + Sync;
type BatchParser = dyn Fn(&[(&str, Side)]) -> Vec<Parse> + Send + Sync;

/// A parser, with the preprocessing that needs one. A wasm module that makes none of these links
/// neither the masks nor the spelling of numbers.
pub struct Parsing {
    parser: Box<Parser>,
    /// Where there is one, it is faster on several texts.
    pub batch_parser: Option<Box<BatchParser>>,
    refine: fn(Vec<Word>, Side, &Analysis<'_>) -> Vec<Word>,
}

impl Parsing {
    pub fn new(parser: Box<Parser>) -> Self {
        Self { parser, batch_parser: None, refine: refined }
    }

    pub fn of_analyser(analyser: Arc<Analyser>) -> Self {
        let other = analyser.clone();
        let single = Self::new(Box::new(move |text, side| analyser.parse(text, side)));
        Self { batch_parser: Some(Box::new(move |texts| other.parse_all(texts))), ..single }
    }
}

/// Every array here has the premise's part, then the hypothesis's.
pub struct Analysis<'a> {
    pub pair: &'a Pair,
    parsing: Option<&'a Parsing>,
    pub numbers: [Vec<Number>; 2],
    parses: OnceCell<[Parse; 2]>,
    entities: OnceCell<Masks>,
    /// One for each kind of preprocessing.
    bags: [OnceCell<Bag>; 2],
}

/// The pair as bags of words.
pub struct Bag {
    pub words: [Vec<Word>; 2],
    pub overlap: Overlap,
}

impl<'a> Analysis<'a> {
    pub fn new(pair: &'a Pair, parsing: Option<&'a Parsing>) -> Self {
        let numbers = Side::BOTH.map(|side| numbers(pair.text(side), side));
        let (parses, entities, bags) = Default::default();
        Self { pair, parsing, numbers, parses, entities, bags }
    }

    fn parsing(&self) -> &'a Parsing {
        self.parsing.expect("the method lists the analyser among its needs")
    }

    pub fn parser(&self) -> &'a Parser {
        &self.parsing().parser
    }

    pub fn parses(&self) -> &[Parse; 2] {
        let parse = self.parser();
        self.parses.get_or_init(|| Side::BOTH.map(|side| parse(self.pair.text(side), side)))
    }

    /// Saves it from parsing the pair itself.
    pub fn set_parses(&self, parses: [Parse; 2]) {
        self.parses.get_or_init(|| parses);
    }

    pub fn entities(&self) -> &Masks {
        self.entities.get_or_init(|| Masks::entities(self.parses()))
    }

    pub fn bag(&self, preprocessing: Preprocessing) -> &Bag {
        self.bags[preprocessing as usize].get_or_init(|| {
            let words = Side::BOTH.map(|side| {
                let plain = words(self.pair.text(side), side);
                match preprocessing {
                    Preprocessing::Plain => plain,
                    Preprocessing::Refined => (self.parsing().refine)(plain, side, self),
                }
            });
            Bag { overlap: Overlap::new(&words), words }
        })
    }
}

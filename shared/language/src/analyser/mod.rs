//! spaCy's `en_core_web_sm`, run from its published weights. One file is one stage.

mod attributes;
mod entities;
mod lemmatizer;
mod lexeme;
mod memo;
mod parser;
mod stored;
mod tagger;
mod tok2vec;
mod tokenizer;
mod transitions;

use std::collections::BTreeMap;
use std::sync::Arc;

use attributes::Attributes;
use entities::Recogniser;
use lemmatizer::Lemmatizer;
use lexeme::Norms;
use memo::Memo;
use parser::Parser;
use sequitur_tensor::Matrix;
use sequitur_types::{Result, Side};
use stored::Files;
pub use stored::pack_analyser;
use tagger::Tagger;
use tok2vec::Tok2Vec;
use tokenizer::{Piece, Tokenizer};

use super::conllu::conllu;
use super::parse::{Entity, Parse, Token};
use super::question::Question;

/// A premise often comes with several hypotheses, so the parses of so many recent texts are kept.
const KEPT_PARSES: usize = 256;
/// The most bytes of such a text.
const LONGEST_KEPT: usize = 1000;

/// Finds the tokens, tags, lemmas, dependencies and entities of English text. Threads can share one.
pub struct Analyser {
    tokenizer: Tokenizer,
    norms: Norms,
    tok2vec: Tok2Vec,
    tagger: Tagger,
    parser: Parser,
    attributes: Attributes,
    lemmatizer: Lemmatizer,
    recogniser: Recogniser,
    recent: Memo<Box<str>, Arc<Parse>>,
}

impl Analyser {
    /// Reads the `analyser.bin` that `sequitur pack` writes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let files = Files::open(bytes)?;
        let tagger = Tagger::new(&files)?;
        Ok(Self {
            tokenizer: Tokenizer::new(&files)?,
            norms: Norms::new(&files)?,
            tok2vec: Tok2Vec::new(&mut files.network("tok2vec/model")?)?,
            parser: Parser::new(&files)?,
            attributes: Attributes::new(&files, &tagger.tags)?,
            tagger,
            lemmatizer: Lemmatizer::new(&files)?,
            recogniser: Recogniser::new(&files)?,
            recent: Memo::new(KEPT_PARSES),
        })
    }

    /// The analysis of a text, as CoNLL-U.
    pub fn conllu(&self, text: &str) -> String {
        conllu(&self.parse(text, Side::Premise))
    }

    /// The yes/no question that a statement answers: "Ana left." gives "Did Ana leave?"
    pub fn ask(&self, statement: &str) -> Result<String> {
        Ok(self.question(statement)?.text)
    }

    pub fn question(&self, statement: &str) -> Result<Question> {
        Question::new(&self.parse(statement, Side::Hypothesis), &|lemma| {
            self.lemmatizer.knows(lemma)
        })
    }

    #[doc(hidden)]
    pub fn parse(&self, text: &str, side: Side) -> Parse {
        self.parse_all(&[(text, side)]).remove(0)
    }

    /// Several texts take less time together, since each stage's weights stay in the processor's cache.
    pub(crate) fn parse_all(&self, texts: &[(&str, Side)]) -> Vec<Parse> {
        let mut known =
            BTreeMap::from_iter(texts.iter().map(|&(text, _)| (text, self.recent.get(text))));
        let new = Vec::from_iter(
            known.iter().filter(|(_, parse)| parse.is_none()).map(|(&text, _)| text),
        );
        for (&text, parse) in new.iter().zip(self.analyse(&new)) {
            let parse = Arc::new(parse);
            if text.len() <= LONGEST_KEPT {
                self.recent.insert(text.into(), parse.clone());
            }
            known.insert(text, Some(parse));
        }
        let on_side = |&(text, side): &(&str, Side)| {
            let mut parse = known[text].as_deref().expect("it was just analysed").clone();
            parse.tokens.iter_mut().for_each(|token| token.span.side = side);
            parse
        };
        texts.iter().map(on_side).collect()
    }

    /// Each as a premise.
    fn analyse(&self, texts: &[&str]) -> Vec<Parse> {
        let pieces = Vec::from_iter(texts.iter().map(|text| self.tokenizer.tokenize(text)));
        let lexemes =
            pieces.iter().map(|pieces| pieces.iter().map(|it| self.norms.lexeme(it)).collect());
        let lexemes = Vec::from_iter(lexemes);
        let tree = |(pieces, vectors): (&Vec<Piece<'_>>, Matrix)| {
            let mut tokens = Vec::from_iter(pieces.iter().map(|piece| piece.token(Side::Premise)));
            self.tagger.annotate(&mut tokens, &vectors);
            self.parser.annotate(&mut tokens, &vectors);
            self.attributes.annotate(&mut tokens);
            self.lemmatizer.annotate(&mut tokens);
            Parse::new(tokens, Vec::new())
        };
        let trees = Vec::from_iter(pieces.iter().zip(self.tok2vec.encode(&lexemes)).map(tree));
        let entities = self.recogniser.find(&trees, &lexemes);
        let parse = |(tree, entities): (Parse, _)| without_white_space(tree.tokens, entities);
        trees.into_iter().zip(entities).map(parse).collect()
    }
}

fn is_space(token: &Token) -> bool {
    token.text.starts_with(tokenizer::is_space)
}

/// The networks were trained with line breaks and extra spaces as tokens. Nothing after them needs
/// those, so a word that hangs from one is given to the next word above it.
fn without_white_space(mut tokens: Vec<Token>, mut entities: Vec<Entity>) -> Parse {
    for index in 0..tokens.len() {
        while !is_space(&tokens[index]) && is_space(&tokens[tokens[index].head]) {
            let space = tokens[index].head;
            if tokens[space].head == space {
                tokens[space].head = index;
                tokens[index].relation = parser::ROOT.to_owned();
            }
            tokens[index].head = tokens[space].head;
        }
    }
    let mut words_before = vec![0];
    for (index, token) in tokens.iter().enumerate() {
        words_before.push(words_before[index] + usize::from(!is_space(token)));
    }
    tokens.retain(|token| !is_space(token));
    tokens.iter_mut().for_each(|token| token.head = words_before[token.head]);
    for Entity { tokens, .. } in &mut entities {
        *tokens = words_before[tokens.start]..words_before[tokens.end];
    }
    Parse::new(tokens, entities)
}

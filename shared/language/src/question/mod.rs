//! The yes/no question that a statement answers (Souza 2020, Algorithm 4.14, with do-support in
//! the statement's own tense and number).

mod main_clause;

use std::ops::Range;

use main_clause::MainClause;
pub use main_clause::infinitive;
use sequitur_types::{Error, Result, Span, message};

use super::{Node, Parse, folded};

/// Whether a lemma is a common word. One that is not is taken for a name.
pub type Dictionary<'a> = dyn Fn(&str) -> bool + 'a;

pub struct Question {
    pub text: String,
    /// The code points of each of its words that the statement has, and where it has them.
    sources: Vec<(Range<usize>, Span)>,
}

/// A word of the question.
struct Piece {
    text: String,
    /// The token that it comes from; none for "did".
    source: Option<usize>,
    space_before: bool,
}

impl Question {
    /// Each sentence becomes a question. A fragment among them stays as it is.
    pub fn new(parse: &Parse, dictionary: &Dictionary<'_>) -> Result<Self> {
        let mut pieces = Vec::new();
        let mut is_asked = false;
        for root in parse.roots() {
            let mut sentence: Vec<_> =
                root.extent().map(|index| Piece::of(parse.node(index))).collect();
            let clauses = MainClause::all(root);
            if clauses.iter().filter_map(|clause| invert(clause, &mut sentence, dictionary)).count()
                > 0
            {
                end_with_question_mark(&mut sentence);
                is_asked = true;
            }
            pieces.extend(sentence);
        }
        if !is_asked {
            return Err(Error::NoQuestion(message!(
                "no-clause",
                "no verb with a subject was found"
            )));
        }

        let mut question = Self { text: String::new(), sources: Vec::new() };
        let mut length = 0;
        for Piece { text, source, space_before } in pieces {
            let space = if space_before && length > 0 { " " } else { "" };
            let start = length + space.len();
            length = start + text.chars().count();
            question.text += &format!("{space}{text}");
            question.sources.extend(source.map(|index| (start..length, parse.tokens[index].span)));
        }
        Ok(question)
    }

    /// The statement's words behind a stretch of the question.
    pub fn sources(&self, asked: Span) -> impl Iterator<Item = Span> {
        let overlaps = move |(range, _): &&(Range<usize>, _)| {
            range.start < asked.end && asked.start < range.end
        };
        self.sources.iter().filter(overlaps).map(|&(_, span)| span)
    }
}

impl Piece {
    fn of(word: Node<'_>) -> Self {
        let space_before = word.index == 0 || word.parse.node(word.index - 1).has_space_after();
        Self { text: word.text.clone(), source: Some(word.index), space_before }
    }

    fn is_word(&self) -> bool {
        self.text.contains(char::is_alphanumeric)
    }

    fn added(text: &str, space_before: bool) -> Self {
        Self { text: text.to_owned(), source: None, space_before }
    }
}

/// Puts the clause's auxiliary, or else a form of "do", before its subject.
fn invert(
    clause: &MainClause<'_>,
    sentence: &mut Vec<Piece>,
    dictionary: &Dictionary<'_>,
) -> Option<()> {
    let find = |sentence: &[Piece], word: Node<'_>| {
        sentence.iter().position(|piece| piece.source == Some(word.index))
    };
    let place = find(sentence, clause.opening)?;
    let finite = find(sentence, clause.finite)?;
    let mut auxiliary = match clause.auxiliary() {
        Some(text) => {
            let is_contracted =
                sentence.get(finite + 1).is_some_and(|next| folded(&next.text) == "n't");
            let mut taken: Vec<_> =
                sentence.drain(finite..=finite + usize::from(is_contracted)).collect();
            taken[0].text = text;
            // "cannot" leaves "not".
            sentence
                .iter_mut()
                .skip(finite)
                .take(1)
                .for_each(|next| next.space_before |= next.is_word());
            taken
        }
        None => {
            for verb in clause.tensed_verbs() {
                let at = find(sentence, verb)?;
                sentence[at].text = infinitive(verb);
            }
            vec![Piece::added(clause.form_of_do(), true)]
        }
    };
    if !sentence.get(..place)?.iter().any(Piece::is_word) {
        auxiliary[0].text = capitalised(&auxiliary[0].text);
        let first = sentence.get_mut(place)?;
        if !keeps_capital(clause.opening, dictionary) {
            first.text = first.text.to_lowercase();
        }
    }
    auxiliary[0].space_before = std::mem::replace(&mut sentence.get_mut(place)?.space_before, true);
    sentence.splice(place..place, auxiliary);
    Some(())
}

/// Whether a sentence's first word would have its capitals anywhere else.
fn keeps_capital(word: Node<'_>, dictionary: &Dictionary<'_>) -> bool {
    const NAMES: &[&str] =
        &["PERSON", "NORP", "GPE", "LOC", "ORG", "LANGUAGE", "PRODUCT", "EVENT", "FAC"];
    let is_in_name = word.entity().is_some_and(|entity| NAMES.contains(&entity.kind.as_str()));
    word.text == "I"
        || word.text.chars().skip(1).any(char::is_uppercase)
        || word.tag.starts_with("NNP")
        || (["NOUN", "ADJ", "ADV", "VERB", "X"].contains(&&*word.pos) && !dictionary(word.key()))
        || (is_in_name && word.tag != "DT")
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The mark goes outside closing quotes, since the question is not the quoted speaker's.
fn end_with_question_mark(sentence: &mut Vec<Piece>) {
    let ending = sentence.iter().rposition(Piece::is_word).map_or(0, |at| at + 1);
    let mut closing = sentence.split_off(ending);
    closing.retain(|piece| !piece.text.chars().all(|c| ".!?,;:…".contains(c)));
    sentence.extend(closing.into_iter().chain([Piece::added("?", false)]));
}

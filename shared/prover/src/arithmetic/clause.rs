//! The premise as simple clauses, each with the subject and the verb that it may leave unsaid.

use crate::lexicon;
use crate::quantity::{CHANGED, CHANGES, Piece, Words, has};

/// They order the clauses, and say nothing of a subject.
const CONNECTING: &str = ", and but while whereas then later afterwards now today yesterday also";

#[derive(Clone)]
pub struct Clause {
    pub subject: Vec<Piece>,
    /// With its auxiliaries. It may be a change, which is a quantity too.
    pub verb: Vec<Piece>,
    pub rest: Vec<Piece>,
    pub times: Vec<Piece>,
}

pub fn is_unsettling(piece: &Piece) -> bool {
    let key = piece.key.as_str();
    piece.is(&lexicon::UNSETTLING)
        || piece.is("[ ]")
        || lexicon::is_negative(key)
        || key.ends_with("n't")
        || lexicon::HEDGES.contains(&key)
}

pub fn sentences(text: &[Piece]) -> Vec<&[Piece]> {
    let is_title = |piece: &Piece| {
        piece.is("mr mrs ms dr prof st") && piece.text.starts_with(char::is_uppercase)
    };
    let ends = (0..text.len())
        .filter(|&at| text[at].is(". ! ; ?") && !text[..at].last().is_some_and(is_title));
    let mut start = 0;
    let cut = |end: usize| &text[std::mem::replace(&mut start, end + 1)..text.len().min(end + 1)];
    ends.chain([text.len()]).map(cut).filter(|sentence| !sentence.is_empty()).collect()
}

/// Its clauses, unless one of them may be conditional, denied or embedded.
pub fn clauses(text: &[Piece]) -> Option<Vec<Clause>> {
    if text.iter().any(is_unsettling) {
        return None;
    }
    let mut clauses: Vec<Clause> = Vec::new();
    for part in sentences(text).into_iter().flat_map(parts) {
        clauses.push(Clause::read(part, &clauses)?);
    }
    Some(clauses)
}

/// Cuts a sentence where both sides have a quantity.
fn parts(sentence: &[Piece]) -> Vec<&[Piece]> {
    let has_quantity = |pieces: &[Piece]| pieces.iter().any(|piece| piece.amount.is_some());
    let is_cut = |&at: &usize| {
        let (left, right) = sentence.split_at(at);
        sentence[at].is(", and but while whereas then")
            && has_quantity(left)
            && has_quantity(right)
            && left.iter().any(|piece| piece.is_measure() || is_verb(piece))
    };
    match (0..sentence.len()).find(is_cut) {
        Some(at) => [vec![&sentence[..at]], parts(&sentence[at + 1..])].concat(),
        None => vec![sentence],
    }
}

/// The tagger takes some of these for nouns.
fn is_verb(piece: &Piece) -> bool {
    piece.is_verb
        || piece.is("costs weighs measures lasts starts ends")
        || [CHANGED, CHANGES].contains(&&*piece.key)
}

impl Clause {
    fn read(part: &[Piece], earlier: &[Self]) -> Option<Self> {
        let (times, mut words): (Vec<_>, Vec<_>) = part.iter().cloned().partition(Piece::is_time);
        words.retain(|piece| !piece.is(". ! ;"));
        words.drain(..words.iter().take_while(|piece| piece.is(CONNECTING)).count());
        let previous = earlier.last();
        let (mut subject, verb, rest) = match words.iter().position(is_verb) {
            Some(start) => {
                let end = start
                    + words[start..]
                        .iter()
                        .take_while(|it| is_verb(it) || it.is(CONNECTING))
                        .count();
                let verb = words[start..end].iter().filter(|it| is_verb(it)).cloned().collect();
                (words[..start].to_vec(), verb, words[end..].to_vec())
            }
            None => {
                let start = words.iter().position(Piece::is_measure).unwrap_or(words.len());
                (words[..start].to_vec(), previous?.verb.clone(), words[start..].to_vec())
            }
        };
        // "More than Bo does".
        let rest = match rest.split_last() {
            Some((last, before)) if last.is("do does did is was has") && has(before, "than") => {
                before.to_vec()
            }
            _ => rest,
        };
        subject.retain(|piece| piece.is(", and") || !piece.is(CONNECTING));
        let is_pronoun = matches!(&subject[..], [word] if word.is("he she it they"));
        let has_one_topic = earlier.windows(2).all(|pair| pair[0].has_subject_of(&pair[1]));
        if subject.is_empty() || is_pronoun && has_one_topic && previous.is_some() {
            subject.clone_from(&previous?.subject);
        }
        let is_simple = !subject[0].is(&lexicon::PREPOSITIONS)
            && !has(&subject, ", who which that")
            && !rest
                .iter()
                .any(|piece| is_verb(piece) && !piece.is("left") || piece.is(", who which that"));
        is_simple.then_some(Self { subject, verb, rest, times })
    }

    pub fn pieces(&self) -> Vec<Piece> {
        [&self.subject[..], &self.verb, &self.rest, &self.times].concat()
    }

    pub fn measures(&self) -> Vec<&Piece> {
        [&self.subject, &self.verb, &self.rest]
            .into_iter()
            .flatten()
            .filter(|it| it.is_measure())
            .collect()
    }

    /// Its only quantity, times aside.
    pub fn measure(&self) -> Option<&Piece> {
        let [measure] = self.measures()[..] else { return None };
        Some(measure)
    }

    /// The words after its verb, with `piece` in place of its quantity.
    pub fn rest_with(&self, piece: &Piece) -> Vec<Piece> {
        self.rest.iter().map(|own| if own.is_measure() { piece } else { own }).cloned().collect()
    }

    pub fn after_measure(&self) -> &[Piece] {
        self.rest.splitn(2, Piece::is_measure).nth(1).unwrap_or_default()
    }

    /// Whether one of some `words` follows its verb.
    pub fn says(&self, words: impl Words) -> bool {
        has(&self.rest, words)
    }

    /// Whether its main verb is one of some `words`.
    pub fn does(&self, words: impl Words) -> bool {
        self.verb.last().is_some_and(|verb| verb.is(words))
    }

    pub fn has_subject_of(&self, other: &Self) -> bool {
        self.subject.iter().map(|it| &it.key).eq(other.subject.iter().map(|it| &it.key))
    }

    pub fn has_verb_of(&self, other: &Self) -> bool {
        super::frame::are_alike(&self.verb, &other.verb)
    }
}

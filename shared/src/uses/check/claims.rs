//! What each sentence of an answer claims, in words that stand alone.

use std::ops::Range;
use std::sync::Arc;

use sequitur_documents::document::citations::{Reference, references};
use sequitur_documents::document::{Document, Kind, Statement};
use sequitur_documents::grounding::Query;
use sequitur_language::{antecedents, has_predicate, opening_pronoun};
use sequitur_types::{Result, message};

use super::CheckedSentence;
use super::limits::{check_has_words, check_size};

/// The most words of a phrase that only names a subject.
const LONGEST_SUBJECT: usize = 7;
/// The most words of a reply such as "Not at all", up to its first stop or comma.
const LONGEST_REPLY: usize = 3;
/// How many of the statements under a heading or a lead-in it is read with.
const MOST_UNDER: usize = 2;

/// A sentence of an answer, ready to be [judged](super::Checker::judge).
#[derive(Debug, Clone, Default)]
pub struct Claim {
    range: Range<usize>,
    text: String,
    /// What it replies to: the user's question, or one that the answer has just asked.
    question: Arc<str>,
    /// What it may mean, the likeliest first. There is none if it is hidden, or only names a table's columns.
    pub(super) readings: Vec<String>,
    /// What it comes to if it only heads or introduces something. These count unless it is contradicted as it stands.
    pub(super) as_label: Vec<String>,
    /// The sentence from which its pronoun took a name, and itself without that name.
    pub(super) by_pronoun: Option<[String; 2]>,
    /// Where its text cites sources.
    pub(super) references: Vec<Reference>,
    /// The [spelling](Document::spelling) of its whole answer, and which of its statements this is.
    pub(super) place: (Arc<str>, usize),
}

impl Claim {
    /// The most code points in an answer, and in its question.
    pub const MAX_CHARS: usize = 1_000_000;

    /// All of it that its verdict depends on, given sources with these `spellings`.
    pub(crate) fn meaning(&self, spellings: &[String]) -> String {
        let Self {
            text, question, readings, as_label, by_pronoun, place: (answer, number), ..
        } = self;
        let copied =
            spellings.iter().position(|source| **source == **answer).map(|at| [at, *number]);
        format!("{:?}", (text, question, readings, as_label, by_pronoun, copied))
    }

    /// The sentences of an answer in plain text, Markdown or HTML, in order.
    pub fn all_in(answer: &str) -> Result<Vec<Self>> {
        Self::all_in_reply("", answer)
    }

    /// The same for an `answer` to a `question`.
    pub fn all_in_reply(question: &str, answer: &str) -> Result<Vec<Self>> {
        check_size(message!("question-has", "The question has"), [question], Self::MAX_CHARS)?;
        check_size(message!("answer-has", "The answer has"), [answer], Self::MAX_CHARS)?;
        check_has_words(message!("answer-has", "The answer has"), &[answer])?;
        let letters = Vec::from_iter(answer.chars());
        let question = Arc::<str>::from(Query::end_of(question));
        let at = |range: &Range<usize>| Self {
            range: range.clone(),
            text: letters[range.clone()].iter().collect(),
            question: question.clone(),
            ..Self::default()
        };
        let document = Document::new(answer);
        let whole = Arc::<str>::from(document.spelling());
        let Document { statements, hidden } = document;
        let mut claims = Vec::<Self>::new();
        for (number, statement) in statements.iter().enumerate() {
            let context = statement.context.map(|it| (&statements[it], &claims[it]));
            let claim = Self { place: (whole.clone(), number), ..at(&statement.range) };
            claims.push(claim.reading(statement, context, &statements[number + 1..]));
        }
        for (number, statement) in statements.iter().enumerate() {
            if is_label(statement) && !claims[number].readings.is_empty() {
                let joined = with_following(number, &statements, &claims);
                claims[number].as_label.extend(joined);
            }
        }
        // A question of the answer's own holds if its reply does.
        for (number, both) in statements.windows(2).enumerate() {
            let Some(reply) = reply(&both[1].text).filter(|_| both[0].text.ends_with('?')) else {
                continue;
            };
            let question = Query::end_of(&both[0].text);
            let answered =
                Query { question: &question, ..Query::new(&as_sentence(reply)) }.hypothesis();
            claims[number].question = Arc::default();
            claims[number].readings.push(answered);
            claims[number + 1].question = question.into();
        }
        let is_apart = |range: &&Range<usize>| {
            let before = statements.partition_point(|it| it.range.start <= range.start);
            statements[..before].last().is_none_or(|it| it.range.end <= range.start)
        };
        claims.extend(hidden.iter().filter(is_apart).map(at));
        claims.sort_by_key(|claim| claim.range.start);
        Ok(claims)
    }

    /// With what a `statement` may mean. Its `context` comes with the claim that was made of that.
    fn reading(
        self,
        statement: &Statement,
        context: Option<(&Statement, &Self)>,
        later: &[Statement],
    ) -> Self {
        // Each row repeats it.
        if statement.kind == Kind::Header
            && later.first().is_some_and(|next| next.kind == Kind::Row)
        {
            return self;
        }
        let own = &*statement.text;
        let readings = match context {
            Some((context, earlier)) => readings(statement, context, earlier),
            None => vec![own.to_owned()],
        };
        let is_renamed = opening_pronoun(own).is_some() && readings.iter().all(|it| it != own);
        let before = context.and_then(|(_, earlier)| earlier.hypothesis()).filter(|_| is_renamed);
        Self {
            readings: readings.iter().map(|reading| as_sentence(reading)).collect(),
            as_label: Vec::from_iter((is_label(statement) && is_subject(own)).then(|| about(own))),
            by_pronoun: before.map(|before| [before.to_owned(), as_sentence(own)]),
            references: references(&self.text, own),
            ..self
        }
    }

    /// What a model is asked about first, unless there is nothing to ask.
    pub fn hypothesis(&self) -> Option<&str> {
        self.readings.first().map(String::as_str)
    }

    /// One of its readings, as it is put to the sources.
    pub(super) fn query<'a>(&'a self, reading: &'a str) -> Query<'a> {
        Query { question: &self.question, is_of_answer: true, ..Query::new(reading) }
    }

    /// Its marks of citation, as it has them.
    pub(super) fn marks(&self) -> impl Iterator<Item = &str> {
        self.references.iter().filter(|it| it.is_mark).map(|it| &self.text[it.bytes.clone()])
    }

    /// Whether the same words in a source would mean the same. A citation or a question adds to them.
    pub(super) fn may_be_copy(&self) -> bool {
        self.marks().next().is_none() && self.question.is_empty()
    }

    /// The sentence, with no label.
    pub fn unjudged(&self) -> CheckedSentence {
        CheckedSentence {
            start: self.range.start,
            end: self.range.end,
            text: self.text.clone(),
            label: None,
            score: None,
            evidence: Vec::new(),
            faulty_words: Vec::new(),
            differences: Vec::new(),
            conflict: None,
            sums: Vec::new(),
            citation: None,
        }
    }
}

/// The few words with which a sentence opens, if they are no clause and stand apart, as "Yes," and "Not at all." do.
fn reply(sentence: &str) -> Option<&str> {
    let opening = sentence.split([',', '.', '!', ';', '—', '–']).next()?;
    let is_brief = opening.split_whitespace().count() <= LONGEST_REPLY;
    (is_brief && !has_predicate(opening) && !sentence.ends_with('?')).then_some(opening)
}

/// Whether it heads or introduces what follows it. It may claim something as well.
fn is_label(statement: &Statement) -> bool {
    statement.kind == Kind::Heading || statement.is_lead_in()
}

/// Whether a phrase can only name a subject: it is short, and has no figure and no clause.
fn is_subject(phrase: &str) -> bool {
    let phrase = phrase.trim_end_matches(['.', ':', '?', '!']);
    phrase.split(' ').count() <= LONGEST_SUBJECT
        && !phrase.contains(|letter: char| letter.is_numeric() || ",;:".contains(letter))
}

fn about(subject: &str) -> String {
    format!("This text is about {}.", subject.trim_end_matches(['.', ':', '?', '!']))
}

/// The label of this `number`, joined with each of the first claims under it.
fn with_following(number: usize, statements: &[Statement], claims: &[Claim]) -> Vec<String> {
    let own = claims[number].readings[0].trim_end_matches('.');
    let following = (number + 1..statements.len()).take(2 * MOST_UNDER);
    let under = following.filter(|&at| statements[at].context == Some(number));
    let joined = |claim: &str| {
        if claim.starts_with(own) { claim.to_owned() } else { format!("{own}: {claim}") }
    };
    under.filter_map(|at| claims[at].hypothesis()).take(MOST_UNDER).map(joined).collect()
}

/// An item such as "a torch", which only completes its lead-in or its heading.
fn is_fragment(statement: &Statement) -> bool {
    let text = &statement.text;
    let is_sentence = text.starts_with(char::is_uppercase)
        && (has_predicate(text) || text.ends_with('.') && text.split(' ').count() > 3);
    statement.kind == Kind::Item && !is_sentence && !text.contains(": ")
}

/// `earlier` is the claim that was made of the statement's `context`.
fn readings(statement: &Statement, context: &Statement, earlier: &Claim) -> Vec<String> {
    let own = &*statement.text;
    if let Some(pronoun) = opening_pronoun(own) {
        let is_topic = is_label(context);
        let before = if is_topic { Some(&*context.text) } else { earlier.hypothesis() };
        let Some(before) = before.filter(|_| !context.text.ends_with('?')) else {
            return vec![own.to_owned()];
        };
        let [subject, rival] = antecedents(before, &pronoun);
        let naming = |name: String| {
            let ending = if pronoun.is_possessive { "'s" } else { "" };
            format!("{}{name}{ending}{}", &own[..pronoun.bytes.start], &own[pronoun.bytes.end..])
        };
        // Which of two people "she" is, the model can tell better than a rule.
        let rival = rival
            .map(|name| if pronoun.is_person { format!("{before} {own}") } else { naming(name) });
        // A heading such as "Summary" is the subject of nothing.
        let alone = (subject.is_none() || is_topic).then(|| own.to_owned());
        return [subject.map(naming), rival, alone].into_iter().flatten().collect();
    }
    match is_label(context) && is_fragment(statement) {
        true => vec![format!("{}: {own}", context.text.trim_end_matches(':'))],
        false => vec![own.to_owned()],
    }
}

fn as_sentence(text: &str) -> String {
    let mut letters = text.trim_end_matches([':', ',', ';']).chars();
    let mut sentence =
        String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    sentence
        .extend(sentence.ends_with(|it: char| it.is_alphanumeric() || it == '%').then_some('.'));
    sentence
}

#[cfg(test)]
mod tests;

//! What each sentence of an answer claims, in words that stand alone.

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use sequitur_documents::document::{Document, Kind, Statement};
use sequitur_language::{antecedents, has_predicate, opening_pronoun};
use sequitur_types::{Result, message};

use super::talk::{Content, content, yes_or_no};
use super::{CheckedSentence, check_has_words, check_size};

/// The most words of a phrase that only names a subject.
const LONGEST_SUBJECT: usize = 7;
/// How many of the statements under a heading or a lead-in it is read with.
const MOST_UNDER: usize = 2;

/// A sentence of an answer, ready to be [judged](super::Checker::judge).
#[derive(Debug, Clone, Default)]
pub struct Claim {
    range: Range<usize>,
    text: String,
    /// What it may mean, the likeliest first. If it claims nothing, there is none.
    pub(super) readings: Vec<String>,
    /// What it comes to if it only heads or introduces something. These count unless it is contradicted as it stands.
    pub(super) as_label: Vec<String>,
    /// Whether it denies its reading, which says that the sources are about a subject.
    pub(super) is_denial: bool,
    /// The [spelling](Document::spelling) of its whole answer, and which of its statements this is.
    pub(super) place: (Arc<str>, usize),
}

impl Claim {
    /// All of it that its verdict depends on, given sources with these `spellings`.
    pub(crate) fn meaning(&self, spellings: &[String]) -> String {
        let Self { text, readings, as_label, is_denial, place: (answer, number), .. } = self;
        let copied =
            spellings.iter().position(|source| **source == **answer).map(|at| [at, *number]);
        format!("{:?}", (text, readings, as_label, is_denial, copied))
    }

    /// The sentences of an answer in plain text, Markdown or HTML, in order.
    pub fn all_in(answer: &str) -> Result<Vec<Self>> {
        check_size(message!("answer-has", "The answer has"), [answer])?;
        check_has_words(message!("answer-has", "The answer has"), &[answer])?;
        let letters = Vec::from_iter(answer.chars());
        let at = |range: &Range<usize>| Self {
            range: range.clone(),
            text: letters[range.clone()].iter().collect(),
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
            if is_label(statement)
                && !claims[number].readings.is_empty()
                && !claims[number].is_denial
            {
                let joined = with_following(number, &statements, &claims);
                claims[number].as_label.extend(joined);
            }
        }
        // A question claims what its reply makes of it.
        for (number, both) in statements.windows(2).enumerate() {
            let is_asked = both[0].text.ends_with('?') && !claims[number].readings.is_empty();
            let Some(reply) = yes_or_no(&both[1].text).filter(|_| is_asked) else { continue };
            let readings =
                vec![format!("The answer to \"{}\" is {reply}.", claims[number].readings[0])];
            if claims[number + 1].readings.is_empty() {
                claims[number + 1].readings.clone_from(&readings);
            }
            claims[number] = Self { readings, as_label: Vec::new(), ..take(&mut claims[number]) };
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
        let (own, subject) = match content(&statement.text, is_label(statement)) {
            Content::Nothing => return self,
            Content::Silence(_, subject) if is_subject(subject) => {
                return Self { readings: vec![about(subject)], is_denial: true, ..self };
            }
            Content::Subject(own, subject) => (own, Some(subject)),
            Content::Claim(own) | Content::Silence(own, _) => {
                (own, is_label(statement).then_some(own))
            }
        };
        let readings = match context {
            Some((context, earlier)) => readings(own, statement, context, earlier),
            None => vec![own.to_owned()],
        };
        Self {
            readings: readings.iter().map(|reading| as_sentence(reading)).collect(),
            as_label: Vec::from_iter(subject.filter(|subject| is_subject(subject)).map(about)),
            ..self
        }
    }

    /// What a model is asked about first, unless the sentence claims nothing.
    pub fn hypothesis(&self) -> Option<&str> {
        self.readings.first().map(String::as_str)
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
            differences: Vec::new(),
            conflict: None,
        }
    }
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
    let under =
        following.filter(|&at| statements[at].context == Some(number) && !claims[at].is_denial);
    let joined = |claim: &str| {
        if claim.starts_with(own) { claim.to_owned() } else { format!("{own}: {claim}") }
    };
    under.filter_map(|at| claims[at].hypothesis()).take(MOST_UNDER).map(joined).collect()
}

/// An item such as "a torch", which only completes its lead-in.
fn is_fragment(statement: &Statement) -> bool {
    let text = &statement.text;
    let is_sentence = text.starts_with(char::is_uppercase)
        && (has_predicate(text) || text.ends_with('.') && text.split(' ').count() > 3);
    statement.kind == Kind::Item && !is_sentence && !text.contains(": ")
}

/// `own` is what the statement claims, and `earlier` the claim that was made of its `context`.
fn readings(own: &str, statement: &Statement, context: &Statement, earlier: &Claim) -> Vec<String> {
    if let Some(pronoun) = opening_pronoun(own) {
        let is_topic = is_label(context);
        let before = if is_topic { Some(&*context.text) } else { earlier.hypothesis() };
        let Some(before) = before.filter(|_| !earlier.is_denial && !context.text.ends_with('?'))
        else {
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
    let introduces = context.is_lead_in() && !earlier.is_denial && is_fragment(statement);
    match content(&context.text, true) {
        Content::Claim(lead_in) if introduces => vec![format!("{lead_in} {own}")],
        _ => vec![own.to_owned()],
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

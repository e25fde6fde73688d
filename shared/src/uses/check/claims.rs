//! What each sentence of an answer claims, in words that stand alone.

use std::ops::Range;
use std::sync::LazyLock;

use fancy_regex::Regex;

use super::{CheckedSentence, check_has_words, check_size};
use crate::document::{Kind, Statement, statements};
use crate::language::{antecedents, folded, has_predicate, opening_pronoun};
use crate::types::Result;

/// What an answer calls its sources.
const SOURCES: &str = "(?:(?:the|this|these|your) )?(?:(?:given|provided|above|structured) )*\
    (?:passages?|texts?|articles?|documents?|context|sources?|information|data)\
    (?: [0-9]+(?:(?:,| and) [0-9]+)*)?(?: (?:given|provided|above))*";

/// Words before a claim that are no part of it.
static PREAMBLE: LazyLock<Regex> = LazyLock::new(|| {
    opening(&[
        "(?:sure|certainly|of course|absolutely|okay|ok|yes|no|claro|sim|não|com certeza)[,!] ",
        "(?:i'm sorry|i am sorry|sorry|i apologi[sz]e|unfortunately|desculpe|infelizmente),? (?:but |mas )?",
        "(?:in (?:summary|short|conclusion)|to sum up|overall|em (?:resumo|suma)), ",
        "(?:answer|summary|note|tl;dr|resposta|resumo|nota): ",
        "(?:here(?:'s| is| are)|aqui est(?:á|ão)|eis) [^:]{0,100}: ",
        &format!("(?:according to|based on|as (?:stated|mentioned) in) {SOURCES}, "),
        &format!("{SOURCES} (?:also )?(?:says?|states?|mentions?|explains?|notes?|reports?) that "),
        "(?:segundo|de acordo com|com base n) ?(?:os?|as?) (?:textos?|artigos?|documentos?|fontes?|trechos?), ",
    ])
});

/// Sentences that are about the conversation, or about what the sources lack.
static SMALL_TALK: LazyLock<Regex> = LazyLock::new(|| {
    opening(&[
        "(?:sure(?: thing)?|certainly|of course|absolutely|okay|ok|yes|no|no problem|(?:good|great) question|enjoy|\
         good luck|claro|sim|não|com certeza|boa pergunta)[.!,]?$",
        "(?:hi|hello|hey|dear|olá|oi|prezad[oa]|car[oa])(?: [^ ]+){0,3}[,!]$",
        "(?:(?:best|kind|warm) (?:regards|wishes)|best|regards|sincerely|cheers|atenciosamente|abraços?)[,.!]?$",
        "(?:here(?:'s| is| are)|below (?:is|are)|the following is|aqui est(?:á|ão)|eis|segue) \
         (?:.*:$|[^,]*(?:summary|overview|answer|points|steps|what i found|resumo|resposta))",
        "(?:(?:i )?hope (?:this|that|it)|(?:please |just )?(?:let me know|feel free|(?:don't|do not) hesitate)|\
         thanks|thank you|(?:i'm |i am |i'd be |i would be )?(?:happy|glad) to help|i can help|have a (?:nice|good|great) |\
         if you (?:have|need) (?:any|more|further|other) [^,]*, (?:please )?(?:let me|feel free|just ask|don't hesitate)|\
         espero (?:que|ter)|obrigad[oa]|avise|qualquer dúvida|se precisar de mais)",
        "(?:(?:i'm |i am )?(?:unable|not able) to|i (?:cannot|can't|can not|could not|couldn't)) \
         (?:answer|find|determine|say|tell|provide an)",
        "(?:i (?:don't|do not) (?:know|have enough)|não sei|não (?:encontrei|consigo responder))",
        &format!(
            "{SOURCES} (?:do|does|did)(?: not|n't) (?:say|state|mention|provide|contain|specify|give|include)"
        ),
        "(?:o texto|o artigo|a fonte|as fontes) não (?:diz|dizem|menciona|informa)",
        "(?:(?:sources?|references?|fontes?):.*|https?://[^ ]+|(?:step|passo) [0-9]+[.:]?)$",
    ])
});

/// A lead-in with one of these only points at its list.
const POINTERS: [&str; 6] = ["following", "as follows", "these", "steps", "summary", "seguinte"];

fn opening(alternatives: &[&str]) -> Regex {
    Regex::new(&format!("^(?:{})", alternatives.join("|"))).expect("the pattern is valid")
}

/// A sentence of an answer, ready to be [judged](super::Checker::judge).
#[derive(Debug, Clone)]
pub struct Claim {
    range: Range<usize>,
    text: String,
    /// What it may mean, the likeliest first. If it claims nothing, there is none.
    pub(super) readings: Vec<String>,
    /// Whether it means the same wherever it stands.
    pub(super) stands_alone: bool,
    pub(super) spelling: String,
    pub(super) spelling_before: Option<String>,
}

impl Claim {
    /// The sentences of an answer in plain text or Markdown, in order.
    pub fn all_in(answer: &str) -> Result<Vec<Self>> {
        check_size("The answer has", [answer])?;
        check_has_words("The answer has", &[answer])?;
        let letters = Vec::from_iter(answer.chars());
        let statements = statements(answer);
        let mut claims = Vec::<Self>::new();
        for (at, statement) in statements.iter().enumerate() {
            let own = assertion(statement, statements.get(at + 1));
            let readings = Vec::from_iter(own.iter().flat_map(|own| match statement.context {
                Some(context) => readings(own, statement, &statements[context], &claims[context]),
                None => vec![(*own).to_owned()],
            }));
            let is_of_record = statement.kind == Kind::Record && statement.context.is_some();
            let range = statement.range.start..statement.range.end.max(statement.range.start);
            claims.push(Self {
                text: letters[range.clone()].iter().collect(),
                range,
                stands_alone: readings.first().map(String::as_str) == own && !is_of_record,
                readings: readings.iter().map(|reading| as_sentence(reading)).collect(),
                spelling: spelling(&statement.text),
                spelling_before: claims.last().map(|before| before.spelling.clone()),
            });
        }
        Ok(claims)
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

/// What two statements share if one is a copy of the other.
pub fn spelling(text: &str) -> String {
    folded(text.trim_end_matches('.')).replace(' ', "")
}

/// The part of a statement that claims something.
fn assertion<'a>(statement: &'a Statement, next: Option<&Statement>) -> Option<&'a str> {
    if matches!(statement.kind, Kind::Heading | Kind::Code) {
        return None;
    }
    let mut text = statement.text.as_str();
    // Folding keeps the number of characters in all that the patterns match.
    while let Ok(Some(preamble)) = PREAMBLE.find(&folded(text)) {
        let length = preamble.as_str().chars().count();
        text = &text[text.char_indices().nth(length).map_or(text.len(), |(at, _)| at)..];
    }
    let plain = folded(text);
    let only_leads_in = statement.is_lead_in()
        && (plain.split(' ').count() <= 3
            || POINTERS.iter().any(|pointer| plain.contains(pointer))
            || next.is_some_and(is_fragment));
    let claims_nothing = only_leads_in
        || !text.contains(char::is_alphanumeric)
        || text.ends_with('?')
        || SMALL_TALK.is_match(&plain).unwrap_or(false);
    (!claims_nothing).then_some(text)
}

/// An item such as "a torch", which only completes its lead-in.
fn is_fragment(statement: &Statement) -> bool {
    let text = &statement.text;
    let is_sentence = text.starts_with(char::is_uppercase)
        && (has_predicate(text) || text.ends_with('.') && text.split(' ').count() > 3);
    statement.kind == Kind::Item && !is_sentence && !text.contains(": ")
}

/// `own` is the statement's assertion, and `earlier` the claim that was made of its `context`.
fn readings(own: &str, statement: &Statement, context: &Statement, earlier: &Claim) -> Vec<String> {
    if let Some(pronoun) = opening_pronoun(own) {
        let is_topic = context.kind == Kind::Heading || context.is_lead_in();
        let Some(before) = earlier.hypothesis().or(is_topic.then_some(&context.text)) else {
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
    let introduces = context.is_lead_in()
        && context.text.split(' ').count() >= 3
        && !SMALL_TALK.is_match(&folded(&context.text)).unwrap_or(false);
    let lead_in =
        Statement { text: context.text.trim_end_matches(':').to_owned(), ..context.clone() };
    match assertion(&lead_in, None).filter(|_| introduces && is_fragment(statement)) {
        Some(lead_in) => vec![format!("{lead_in}: {own}")],
        None => vec![own.to_owned()],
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
mod tests {
    use super::*;

    fn read(answer: &str) -> Vec<String> {
        Claim::all_in(answer).unwrap().iter().map(|claim| claim.readings.join(" | ")).collect()
    }

    #[test]
    fn talk_about_the_answer_claims_nothing() {
        let answers = [
            "Sure! Here is a summary of the article in 50 words:",
            "Certainly, here’s what I found.",
            "I hope this helps! Let me know if you need more.",
            "Would you like the details?",
            "Unfortunately, the provided passages do not mention the price.",
            "# Findings\n\n```\nrm -r x\n```\n\n---\n\nSources: [1], [2]",
            "Claro! Aqui está o resumo:\n\nEspero ter ajudado.",
        ];
        for answer in answers {
            assert_eq!(read(answer).concat(), "", "{answer}");
        }
    }

    #[test]
    fn a_claim_behind_such_talk_is_kept() {
        let cases = [
            ("Here is a summary: the mill closed [2].", "The mill closed."),
            ("I'm sorry, but your order was cancelled.", "Your order was cancelled."),
            ("According to passage 2, it costs $5 (Source 1).", "It costs $5."),
            ("Yes, the article says that **dogs** may enter.", "Dogs may enter."),
            ("No dogs may enter.", "No dogs may enter."),
            ("I cannot refund the order.", "I cannot refund the order."),
        ];
        for (answer, claim) in cases {
            assert_eq!(read(answer), [claim]);
        }
    }

    #[test]
    fn a_pronoun_takes_its_name_from_before() {
        let read = read("Ada Byron was born in 1815. She wrote a program. Her notes survive.");
        assert_eq!(read[1..], ["Ada Byron wrote a program.", "Ada Byron's notes survive."]);
    }

    #[test]
    fn a_fragment_completes_its_lead_in_and_a_sentence_does_not() {
        let kit = read("The kit includes:\n- a torch\n- Two flares");
        assert_eq!(kit, ["", "The kit includes: a torch.", "The kit includes: Two flares."]);
        let changes = read("The firm made two changes:\n1. Prices rose by 5%\n2. Hours were cut.");
        assert_eq!(changes[..2], ["The firm made two changes.", "Prices rose by 5%."]);
    }
}

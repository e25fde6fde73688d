//! Talk about the conversation itself, which claims nothing of the world.
//!
//! All text is judged unless it is known here. So nothing here passes over a word that it has not
//! listed: a sentence is talk only if each of its words is, and whatever follows a known opening is judged.

use std::collections::HashSet;
use std::sync::LazyLock;

use fancy_regex::Regex;
use sequitur_language::folded;

static TALK: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    include_str!("talk.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_whitespace)
        .collect()
});

/// In talk, what follows one of these is its subject.
const JOINTS: [&str; 11] = [
    " about ",
    " of ",
    " on ",
    " regarding ",
    " sobre ",
    " help with ",
    " help you with ",
    " explain ",
    " summarize ",
    " summarise ",
    " through ",
];

/// What an answer calls its sources.
const SOURCES: &str = "(?:(?:the|this|these|your) )?(?:(?:given|provided|above|structured) )*\
    (?:passages?|texts?|articles?|documents?|context|sources?|information|data)\
    (?: [0-9]{1,2}(?:(?:,| and) [0-9]{1,2})*)?(?: (?:given|provided|above|i have))*";

const ASSENT: &str = "sure(?: thing)?|certainly|of course|absolutely|okay|ok|yes|no|no problem|\
    (?:(?:that's|that is|what) an? )?(?:good|great|excellent|interesting) (?:question|choice|idea|point)|got it|claro|sim|não|com certeza|boa pergunta";

/// Words before a claim that are no part of it.
static PREAMBLE: LazyLock<Regex> = LazyLock::new(|| {
    opening(&[
        &format!("(?:{ASSENT}|hi|hello|olá)[,!] "),
        "(?:i'm sorry|i am sorry|sorry|i apologi[sz]e|unfortunately|desculpe|infelizmente), (?:but |mas )?",
        "(?:in (?:summary|short|conclusion)|to sum up|overall|em (?:resumo|suma)), ",
        "did you know(?: that)? |(?:você )?sabia que ",
        &format!("(?:according to|based on|as (?:stated|mentioned) in) {SOURCES}, "),
        &format!("{SOURCES} (?:also )?(?:says?|states?|mentions?|explains?|notes?|reports?) that "),
        "(?:segundo|de acordo com|com base n) ?(?:os?|as?) (?:textos?|artigos?|documentos?|fontes?|trechos?), ",
    ])
});

/// Whole sentences.
static FORMULA: LazyLock<Regex> = LazyLock::new(|| {
    let formulas = [
        ASSENT,
        "(?:hi|hello|hey|dear|olá)(?: [a-z]+)?|good (?:morning|afternoon|evening)|welcome|oi|bom dia|boa (?:tarde|noite|sorte|viagem)",
        "enjoy(?: your (?:day|weekend|visit|stay|trip|meal))?|(?:good|best of) luck|you're welcome|my pleasure|take care|safe travels|(?:good)?bye|congratulations|de nada",
        "(?:(?:best|kind|warm) (?:regards|wishes)|regards|sincerely|cheers|atenciosamente|abraços?)(?:, (?:the )?[a-z]+(?: team)?)?",
        r"have an? (?:nice|good|great|lovely|wonderful|safe|pleasant) [a-z]+|happy [a-z]+ing",
        "i (?:don't|do not) know|não sei",
        "(?:step|passo) [0-9]{1,2}|(?:(?:sources?|references?|fontes?)?[:,]? ?(?:https?://[^ ]+)?)+",
    ];
    opening(&[&format!("(?:{})$", formulas.join("|"))])
});

/// How an answer presents itself, thanks, asks, or offers more.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    let frames = "here(?:'s| is| are| you go)|below (?:is|are)|the following is|aqui est(?:á|ão)|eis|segue|\
        hope|let me|let's|let us|feel free|(?:don't|do not) hesitate|just ask|thanks(?! to)|thank you|appreciate|\
        sorry|apologi[sz]e|apologies|happy|glad|(?:i can )?(?:help|assist) you(?: with)? today|i can help|i understand|would you|do you (?:want|need|have)|\
        if you(?:'d| would| want| need| have)|want (?:me|more)|is there|anything else|any (?:other|more|further)|\
        (?:can|may|shall|should) i|(?:can|could) you|does (?:that|this)|\
        espero|obrigad[oa]|desculpe|avise|qualquer dúvida|quer que|gostaria de|posso ajudar|à disposição";
    Regex::new(&format!(r"(?<!\w)(?:{frames})(?!\w)")).expect("the pattern is valid")
});

/// How it says that it, or its sources, have nothing on a subject.
static SILENCE: LazyLock<Regex> = LazyLock::new(|| {
    let unable = "i (?:cannot|can't|can not|could not|couldn't)|(?:i'm |i am |i was )?(?:unable|not able) to|i wasn't able to";
    opening(&[
        &format!("(?:{unable}) (?:answer|find|determine)"),
        "i (?:don't|do not) have (?:enough |any )?information|não (?:encontrei|consigo responder)",
        &format!("{SOURCES} (?:do|does|did)(?: not|n't) (?:say|state|mention|specify)"),
        &format!(
            "{SOURCES} (?:do|does|did)(?: not|n't) (?:provide|contain|give|include) (?:any |enough )?information"
        ),
        "(?:o texto|o artigo|a fonte|as fontes) não (?:diz|dizem|menciona|informa)",
    ])
});

/// The length that a summary was asked to have.
static LENGTH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:in|within|em) [0-9]{1,3} (?:words|sentences|palavras|frases)\b")
        .expect("the pattern is valid")
});

fn opening(alternatives: &[&str]) -> Regex {
    Regex::new(&format!("^(?:{})", alternatives.join("|"))).expect("the pattern is valid")
}

/// What is left to judge of a sentence.
#[derive(Debug, PartialEq)]
pub enum Content<'a> {
    Nothing,
    Claim(&'a str),
    /// Talk that names a subject, as in "Here is a summary of the refund policy". It has all of the talk, then the subject.
    Subject(&'a str, &'a str),
    /// It says that the sources have nothing on a subject.
    Silence(&'a str, &'a str),
}

/// `is_label` says that the sentence heads or leads into other text, as "Key points:" does.
pub fn content(sentence: &str, is_label: bool) -> Content<'_> {
    let text = without_preamble(sentence);
    let plain = folded(text);
    let bare = plain.trim_matches(|letter: char| !letter.is_alphanumeric());
    if FORMULA.is_match(bare).unwrap_or(false) {
        return Content::Nothing;
    }
    if let Ok(Some(silence)) = SILENCE.find(&plain) {
        return match without_talk(after(text, silence.as_str())) {
            "" => Content::Nothing,
            subject => Content::Silence(text, subject),
        };
    }
    let is_framed = FRAME.is_match(&plain).unwrap_or(false);
    if (is_framed || is_label) && is_talk(text) {
        return Content::Nothing;
    }
    let subject = JOINTS
        .into_iter()
        .flat_map(|joint| text.match_indices(joint))
        .filter(|&(at, _)| is_framed && is_talk(&text[..at]))
        .map(|(at, joint)| &text[at + joint.len()..])
        .min_by_key(|subject| subject.len());
    subject.map_or(Content::Claim(text), |subject| Content::Subject(text, subject))
}

/// "yes" or "no", if a sentence opens as the reply to a question does.
pub fn yes_or_no(sentence: &str) -> Option<&'static str> {
    let plain = folded(sentence);
    let reply = ["a: ", "answer: ", "r: "]
        .iter()
        .find_map(|label| plain.strip_prefix(label))
        .unwrap_or(&plain);
    match reply.split([',', '.', '!', ';', ':', '—', '–', '-']).next()?.trim() {
        "yes" | "yep" | "sure" | "certainly" | "absolutely" | "of course" | "sim" | "claro" => {
            Some("yes")
        }
        "no" | "nope" | "not at all" | "absolutely not" | "não" => Some("no"),
        _ => None,
    }
}

fn without_preamble(mut text: &str) -> &str {
    loop {
        let labelled =
            text.split_once(": ").filter(|(label, _)| is_talk(label) && is_own_label(label));
        text = match (PREAMBLE.find(&folded(text)), labelled) {
            (Ok(Some(preamble)), _) => after(text, preamble.as_str()),
            (_, Some((_, rest))) => rest,
            _ => return text,
        };
    }
}

/// "Note" and "Here is a summary" are the answer's own, but a row's "Help" or "Next" may be a column's name.
fn is_own_label(label: &str) -> bool {
    let label = folded(label);
    ["answer", "summary", "note", "tl;dr", "resposta", "resumo"].contains(&&*label)
        || FRAME.is_match(&label).unwrap_or(false)
}

/// The `text` after its `start`, which has been folded. Folding keeps the number of characters in all that is listed here.
fn after<'a>(text: &'a str, start: &str) -> &'a str {
    &text[text.char_indices().nth(start.chars().count()).map_or(text.len(), |(at, _)| at)..]
}

fn is_talk(text: &str) -> bool {
    let plain = folded(text);
    let plain = FRAME.replace_all(&plain, "");
    without_talk(&LENGTH.replace_all(&plain, "")).is_empty()
}

/// From its first word that is no talk.
fn without_talk(text: &str) -> &str {
    let is_listed = |word: &str| TALK.contains(&*folded(word));
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"'’".contains(letter));
    let first =
        words.filter(|word| word.contains(char::is_alphanumeric)).find(|word| !is_listed(word));
    first.map_or("", |word| &text[word.as_ptr().addr() - text.as_ptr().addr()..])
}

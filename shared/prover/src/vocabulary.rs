//! The closed classes of English words whose logic WordNet does not record. The signatures of verbs
//! follow the classes of Karttunen (1971, 2012).

use super::word::Word;

/// Words after which a sentence cannot be taken at face value unless they were understood.
const NEGATIVE: &[&str] = &[
    "no", "not", "n't", "never", "nobody", "nothing", "none", "neither", "nor", "nowhere",
    "without", "unless", "if", "whether", "except", "hardly", "scarcely",
];

pub fn is_negative(word: &str) -> bool {
    NEGATIVE.contains(&word)
}

/// Adverbs that take back the assertion.
pub const HEDGES: &[&str] = &[
    "allegedly", "almost", "apparently", "barely", "formerly", "hardly", "hopefully", "least",
    "less", "likely", "maybe", "nearly", "only", "partly", "perhaps", "possibly", "potentially",
    "presumably", "probably", "purportedly", "rarely", "reportedly", "scarcely", "seemingly",
    "seldom", "supposedly", "virtually",
];

/// Adverbs of a verb that add nothing to what is claimed.
pub const IDLE: &[&str] = &["actually", "also", "currently", "either", "indeed", "then", "when"];

/// Adjectives after which the noun need not be true.
pub const NON_INTERSECTIVE: &[&str] = &[
    "alleged", "apparent", "artificial", "aspiring", "counterfeit", "deputy", "ex", "fake",
    "false", "fictional", "former", "future", "imaginary", "likely", "mock", "possible",
    "potential", "presumed", "pretend", "proposed", "purported", "supposed", "suspected", "toy",
    "vice",
];

/// Those of them after which it is false.
pub const PRIVATIVE: &[&str] = &["counterfeit", "ex", "fake", "fictional", "former", "imaginary"];

/// Adjectives that are judged against their noun: a small elephant is not a small animal.
pub const RELATIVE: &[&str] = &[
    "bad", "big", "clever", "competent", "fast", "good", "great", "heavy", "huge", "large",
    "little", "short", "skilful", "skillful", "slow", "small", "tall", "tiny",
];

/// Adjectives that pick out one thing, as superlatives do.
pub const ORDINALS: &[&str] = &["first", "second", "third", "last", "only", "sole", "main"];

/// Operators under which a weaker claim still follows.
pub const MONOTONE_OPERATORS: &[&str] = &[
    "can", "could", "may", "might", "must", "should", "would", "allegedly", "apparently", "maybe",
    "perhaps", "possibly", "presumably", "probably", "reportedly", "supposedly",
];

/// Operators under which a stronger one does.
pub const SELDOM: &[&str] = &["hardly", "rarely", "scarcely", "seldom"];

/// Modals that "not" has scope over: "cannot go", as against "must not go".
pub const NEGATED_MODALS: &[&str] = &["can", "could"];

/// Prepositions and conjunctions whose complement can be neither weakened nor taken for true.
pub const OPAQUE_LINKS: &[&str] = &[
    "accord", "against", "although", "as", "before", "between", "despite", "except", "like", "so",
    "than", "though", "unlike", "until", "whether",
];

/// Those of them without which the rest need not be true.
pub const HEDGING_LINKS: &[&str] = &["accord", "except", "whether"];

/// Conjunctions whose clause is asserted too.
pub const VERIDICAL_LINKS: &[&str] =
    &["after", "although", "because", "since", "though", "when", "whereas", "while"];

pub const PLACES: &[&str] = &[
    "at", "behind", "beside", "in", "in front of", "inside", "near", "next to", "on", "on top of",
    "outside", "under",
];

pub const COLOURS: &[&str] = &[
    "beige", "black", "blue", "brown", "gold", "gray", "green", "grey", "orange", "pink", "purple",
    "red", "silver", "tan", "white", "yellow",
];

/// Verbs that are true at each moment of a time that they are true of.
pub const STATES: &[&str] = &["be", "belong", "live", "own", "reign", "rule", "serve", "work"];

/// Verbs after which "in" and "on" say where a body is.
pub const BODILY: &[&str] = &[
    "climb", "cook", "dance", "drink", "eat", "fight", "hike", "jog", "jump", "lie", "play",
    "race", "rest", "ride", "run", "sing", "sit", "skate", "ski", "sleep", "stand", "swim", "walk",
];

pub const DURATIONS: &[&str] = &["second", "minute", "hour", "day", "week", "month", "year"];

pub const UNITS: [&str; 20] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
];
pub const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
pub const SCALES: [(&str, i64); 6] = [
    ("dozen", 12),
    ("hundred", 100),
    ("thousand", 1_000),
    ("million", 1_000_000),
    ("billion", 1_000_000_000),
    ("trillion", 1_000_000_000_000),
];

/// Nouns that only gather or portion what comes after "of".
pub const PARTITIVES: &[&str] = &[
    "bunch", "cluster", "couple", "crowd", "flock", "group", "herd", "lot", "number", "pair",
    "piece", "plenty",
];

/// Verbs that are true of a group and not of each member.
pub const COLLECTIVE: &[&str] = &["collide", "form", "gather", "marry", "meet", "merge", "share"];

/// Verbs that are true of several objects together.
pub const COMBINING: &[&str] = &[
    "blend", "combine", "compare", "confuse", "connect", "join", "link", "merge", "mix",
    "separate", "swap",
];

/// Words that make what is said hold of a group alone.
pub const JOINTLY: &[&str] = &["altogether", "collectively", "combined", "jointly", "together"];

/// Words by which one sentence speaks of the truth of another.
pub const OF_CLAIMS: &[&str] = &[
    "claim", "dream", "false", "fiction", "hoax", "imagine", "joke", "lie", "mistake", "myth",
    "rumor", "rumour", "statement", "story", "suppose", "theory", "true", "untrue", "wrong",
];

/// Verbs for which "to Ana" and "Ana" before the object are the same.
pub const GIVING: &[&str] = &[
    "award", "feed", "give", "hand", "lend", "offer", "pay", "sell", "send", "show", "teach",
    "tell",
];

/// Verbs after which "if" is "whether".
pub const ASKING: &[&str] = &[
    "ask", "be", "care", "check", "decide", "determine", "doubt", "find", "know", "learn", "mind",
    "remember", "say", "see", "tell", "test", "wonder",
];

/// Verbs whose object need not exist.
pub const INTENSIONAL: &[&str] = &[
    "deserve", "expect", "hope", "imagine", "need", "owe", "plan", "promise", "propose", "require",
    "resemble", "search", "seek", "wait", "want", "wish",
];

/// Verbs that reverse the polarity of their object or clause, as "not" does.
pub const DENYING: &[&str] = &[
    "avoid", "ban", "decline", "deny", "doubt", "fail", "forbid", "lack", "neglect", "prevent",
    "prohibit", "refuse",
];

/// To hate wasps is neither to hate insects nor to hate just some.
pub const FEELING: &[&str] = &["dislike", "fear", "hate"];

/// To give up wine is not to give up alcohol.
pub const RIDDING: &[&str] = &[
    "abandon", "abolish", "block", "boycott", "cut out", "eliminate", "eradicate", "exclude",
    "give up", "ignore", "keep away", "keep out", "leave out", "limit", "omit", "outlaw", "quit",
    "reject", "renounce", "restrict", "rule out", "shun", "skip", "stop",
];

/// Nor is a lack of apples a lack of fruit.
pub const ABSENCES: &[&str] = &[
    "abolition", "absence", "allergy", "avoidance", "ban", "boycott", "deficiency", "denial",
    "dislike", "elimination", "exclusion", "extinction", "fear", "freedom", "hatred", "lack",
    "limit", "prohibition", "protection", "refusal", "restriction", "scarcity", "shortage", "want",
];

/// Verbs that leave their clause open, but keep its polarity.
const REPORTING: &[&str] = &[
    "agree", "announce", "appear", "attempt", "believe", "claim", "decide", "expect", "have",
    "hope", "intend", "need", "plan", "promise", "report", "say", "seem", "think", "try", "use",
    "want",
];

/// Whether a word's clause is true, where that follows.
#[derive(Clone, Copy)]
pub struct Signature {
    /// When the word is asserted.
    pub affirmed: Option<bool>,
    /// When it is denied.
    pub denied: Option<bool>,
}

const fn class(affirmed: Option<bool>, denied: Option<bool>) -> Signature {
    Signature { affirmed, denied }
}

const FACTIVE: Signature = class(Some(true), Some(true));
const TWO_WAY: Signature = class(Some(true), Some(false));
const TWO_WAY_NEGATIVE: Signature = class(Some(false), Some(true));
const ONE_WAY: Signature = class(Some(true), None);
const ONE_WAY_NEGATIVE: Signature = class(Some(false), None);

type Classes = &'static [(Signature, &'static [&'static str])];

/// Before a clause with its own subject: "knew that it rained", "saw her leave".
const BEFORE_CLAUSE: Classes = &[
    (FACTIVE, &["aware", "discover", "find out", "forget", "glad", "know", "learn", "notice"]),
    (FACTIVE, &["realise", "realize", "regret", "remember", "reveal", "sorry"]),
    (TWO_WAY, &["true"]),
    (TWO_WAY_NEGATIVE, &["false", "untrue"]),
    (ONE_WAY, &["cause", "certain", "compel", "force", "make", "prove", "see", "watch"]),
    (ONE_WAY_NEGATIVE, &["impossible"]),
];

/// Before a verb whose subject is their own: "managed to leave".
const BEFORE_VERB: Classes = &[
    (TWO_WAY, &["bother", "dare", "get", "happen", "manage", "remember"]),
    (TWO_WAY_NEGATIVE, &["fail", "forget", "neglect"]),
    (ONE_WAY, &["begin", "continue", "enjoy", "finish", "keep", "start"]),
    (ONE_WAY_NEGATIVE, &["avoid", "decline", "refuse", "unable"]),
    (class(None, Some(false)), &["able"]),
];

/// Verbs whose object does what follows: "forced her to leave".
pub const CAUSING: &[&str] = &["cause", "compel", "force"];

pub fn signature(word: &Word, has_own_subject: bool) -> Option<Signature> {
    let classes = if has_own_subject { BEFORE_CLAUSE } else { BEFORE_VERB };
    classes.iter().find(|(_, lemmas)| word.is(lemmas)).map(|&(signature, _)| signature)
}

/// Whether a weaker clause may stand after `word`. One may regret losing a game and not regret
/// playing it, so of the factives only those of knowledge are here.
pub fn is_monotone_in_clause(word: &Word) -> bool {
    let is_plain = |signature: Signature| {
        signature.affirmed == Some(true) && !word.is(&["forget", "glad", "regret", "sorry"])
    };
    word.is(REPORTING)
        || [true, false].into_iter().filter_map(|own| signature(word, own)).any(is_plain)
}

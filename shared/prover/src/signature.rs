//! Whether the clause after a word is true: "knew that", "failed to".

use super::lexicon::{
    BRINGING_ABOUT, EMOTIVE, FACTIVE, FAILING, GOING_ON, REFUSING, REPORTING, SUCCEEDING,
};
use super::word::Word;

/// What follows of a `clause` if the `word` before it is asserted, and if it is denied.
pub fn signature(word: &Word, clause: &Word, has_own_subject: bool) -> [Option<bool>; 2] {
    // "Forgot locking it" is not "forgot to lock it".
    let is_infinitive = clause.tag != "VBG";
    match (has_own_subject, word.lemma.as_str()) {
        (true, _) if word.is(&FACTIVE) => [Some(true), Some(true)],
        (true, _) if word.is(&BRINGING_ABOUT) => [Some(true), None],
        (true, "true") => [Some(true), Some(false)],
        (true, "false" | "untrue") => [Some(false), Some(true)],
        (false, _) if word.is(&SUCCEEDING) && is_infinitive => [Some(true), Some(false)],
        (false, _) if word.is(&FAILING) && is_infinitive => [Some(false), Some(true)],
        (false, _) if word.is(&GOING_ON) => [Some(true), None],
        (false, _) if word.is(&REFUSING) => [Some(false), None],
        (false, "able") => [None, Some(false)],
        _ => [None, None],
    }
}

/// Whether a weaker clause may stand after `word`. What "does not know" denies is not its clause.
pub fn is_monotone_in_clause(word: &Word) -> bool {
    [&REPORTING, &BRINGING_ABOUT, &SUCCEEDING, &GOING_ON].iter().any(|list| word.is(list))
        || word.is(&["able", "true"])
        || word.is(&FACTIVE) && !word.is(&EMOTIVE) && !word.is_downward
}

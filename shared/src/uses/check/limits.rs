//! What a check refuses before it reads anything.

use sequitur_types::{Error, Message, Result, message};

/// `subject` is what the error says has these `texts`.
pub(super) fn check_size<'a>(
    subject: Message,
    texts: impl IntoIterator<Item = &'a str>,
    limit: usize,
) -> Result<()> {
    match texts.into_iter().map(|text| text.chars().count()).sum::<usize>() > limit {
        true => Err(over_size(subject, limit)),
        false => Ok(()),
    }
}

pub(super) fn over_size(subject: Message, limit: usize) -> Error {
    Error::Unusable(message!(
        "over-size",
        "{subject} over {limit} characters, which is the limit. Keep the part that matters.",
        subject,
        limit
    ))
}

pub(super) fn check_has_words(subject: Message, texts: &[&str]) -> Result<()> {
    match texts.iter().any(|text| text.contains(char::is_alphanumeric)) {
        true => Ok(()),
        false => Err(Error::Unusable(message!("wordless", "{subject} no words.", subject))),
    }
}

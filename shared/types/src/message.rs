//! Notes and errors, in a form that can be said in another language.

use std::borrow::{Borrow, Cow};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess};
use serde::{Deserialize, Serialize};

use crate::{Label, Side};

/// A note or an error: its English text, and the key and the arguments that the text was made of.
/// It can be used as that text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Message {
    /// Which message it is. It is empty for words that are not Sequitur's, such as the system's.
    pub key: Cow<'static, str>,
    /// What stands in each of its places.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub arguments: Arguments,
    /// The message in English.
    pub text: Cow<'static, str>,
}

/// The arguments of a [`Message`], by name.
pub type Arguments = BTreeMap<Cow<'static, str>, Argument>;

/// What stands in one place of a [`Message`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Argument {
    /// A figure, a name or the user's own words, which are the same in every language.
    Text(String),
    /// A part that is translated in its turn.
    Message(Message),
}

/// Makes a [`Message`] of its key, its English text, and a value for each `{name}` in that text.
///
/// `message!("too-long", "The {side} has over {limit} words.", side, limit = MOST_WORDS)`
#[macro_export]
macro_rules! message {
    ($key:literal, $text:literal $(,)?) => {
        $crate::Message::fixed($key, $text)
    };
    ($key:literal, $text:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::Message::filled($key, $text, vec![$(
            (stringify!($name), $crate::ToArgument::to_argument(&$crate::message!(@ $name $($value)?)))
        ),+])
    };
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
}

impl Message {
    #[doc(hidden)]
    pub const fn fixed(key: &'static str, text: &'static str) -> Self {
        Self { key: Cow::Borrowed(key), arguments: BTreeMap::new(), text: Cow::Borrowed(text) }
    }

    #[doc(hidden)]
    pub fn filled(key: &'static str, template: &str, given: Vec<(&'static str, Argument)>) -> Self {
        let mut arguments = Arguments::new();
        arguments.extend(given.into_iter().map(|(name, value)| (name.into(), value)));
        let mut parts = template.split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once('}').and_then(|(name, rest)| Some((arguments.get(name)?, rest))) {
                Some((argument, rest)) => text.extend([argument.text(), rest]),
                None => text.extend(["{", part]),
            }
        }
        Self { key: key.into(), arguments, text: text.into() }
    }

    /// This sentence, and then another.
    pub fn then(self, second: Self) -> Self {
        match (self.is_empty(), second.is_empty()) {
            (true, _) => second,
            (_, true) => self,
            _ => message!("sentences", "{first} {second}", first = self, second),
        }
    }

    /// The English text.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl Argument {
    /// How it stands in the English text.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Message(message) => message,
        }
    }
}

/// A value that can stand in a [`Message`].
pub trait ToArgument {
    /// The value as an argument.
    fn to_argument(&self) -> Argument;
}

macro_rules! stands_as_text {
    ($($kind:ty),*) => {$(
        impl ToArgument for $kind {
            fn to_argument(&self) -> Argument {
                Argument::Text(self.to_string())
            }
        }
    )*};
}

stands_as_text!(str, String, Cow<'_, str>, u16, u32, u64, usize, f64);

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        T::to_argument(self)
    }
}

impl ToArgument for Message {
    fn to_argument(&self) -> Argument {
        match self.key.is_empty() {
            true => self.as_str().to_argument(),
            false => Argument::Message(self.clone()),
        }
    }
}

impl ToArgument for Side {
    fn to_argument(&self) -> Argument {
        Argument::Message(match self {
            Self::Premise => message!("premise", "premise"),
            Self::Hypothesis => message!("hypothesis", "hypothesis"),
        })
    }
}

impl ToArgument for Label {
    fn to_argument(&self) -> Argument {
        Argument::Message(match self {
            Self::Entailment => message!("entailment", "entailment"),
            Self::Neutral => message!("neutral", "neutral"),
            Self::Contradiction => message!("contradiction", "contradiction"),
            Self::NotEntailment => message!("not-entailment", "not entailment"),
            other => return Argument::Text(other.name().replace('_', " ")),
        })
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Message> for String {
    fn from(message: Message) -> Self {
        message.text.into_owned()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Borrow<str> for Message {
    fn borrow(&self) -> &str {
        &self.text
    }
}

impl AsRef<str> for Message {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl PartialEq<&str> for Message {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

// What serde derives for an untagged enum would add to the page's first download.
impl<'de> Deserialize<'de> for Argument {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Argument;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a text or a message")
            }

            fn visit_str<E>(self, text: &str) -> Result<Argument, E> {
                Ok(text.to_argument())
            }

            fn visit_map<M: MapAccess<'de>>(self, fields: M) -> Result<Argument, M::Error> {
                Message::deserialize(MapAccessDeserializer::new(fields)).map(Argument::Message)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_users_words_are_never_taken_for_a_place() {
        let words = "{side} {";
        let message = message!("says", "The {side} says {words} {}.", side = Side::Premise, words);
        assert_eq!(message, "The premise says {side} { {}.");
        let expected = json!({ "side": { "key": "premise", "text": "premise" }, "words": words });
        assert_eq!(json!(message.arguments), expected);
        assert_eq!(serde_json::from_value::<Message>(json!(message)).unwrap(), message);
    }
}

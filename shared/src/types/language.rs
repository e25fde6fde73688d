//! The languages that methods know.

use std::fmt;

/// A language that some method knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    English,
    /// Portuguese, Brazilian or European.
    Portuguese,
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::English => "English",
            Self::Portuguese => "Portuguese",
        })
    }
}

//! The page's tasks.

use sequitur::methods::Profile;
use sequitur::{Resource, Task};
use serde::{Deserialize, Serialize};

/// What is asked of the texts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Entailment,
    Similarity,
    Grammar,
    Check,
    Label,
}

impl Tab {
    /// In the order in which they are shown.
    pub const ALL: [Self; 5] =
        [Self::Entailment, Self::Check, Self::Label, Self::Similarity, Self::Grammar];

    /// Those that an encoder for English heads. Label is the last.
    pub const ENGLISH: [Self; 4] = [Self::Entailment, Self::Check, Self::Similarity, Self::Label];

    /// Whether it judges what the two boxes hold. The others have boxes of their own.
    pub fn is_of_pairs(self) -> bool {
        !matches!(self, Self::Check | Self::Label)
    }

    /// Its name in a link.
    pub fn name(self) -> &'static str {
        ["entailment", "similarity", "grammar", "check", "label"][self as usize]
    }

    /// Those that it shows, the headline's and then the papers'. Entailment shows the usual ones apart.
    pub fn methods(self) -> Vec<&'static Profile> {
        let task = match self {
            Self::Similarity => Task::Paraphrase,
            Self::Grammar => Task::Acceptability,
            _ => return Vec::new(),
        };
        let is_shown = |method: &&Profile| {
            method.tasks.contains(&task)
                && !method.is_usual()
                && !method.needs(Resource::LanguageModel)
        };
        Profile::all().iter().filter(is_shown).collect()
    }
}

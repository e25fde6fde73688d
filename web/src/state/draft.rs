//! What a task's boxes hold, and the way back to what they held before.

use std::mem::replace;

use serde::{Deserialize, Serialize};

/// How many drafts are kept of each kind.
const MOST_KEPT: usize = 50;

/// The texts of two boxes, and any files beside them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft<File> {
    pub texts: [String; 2],
    pub files: Vec<File>,
    /// What the second text replies to, in a task that asks for that.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub question: String,
}

/// The visitor's drafts that gave way to something else.
#[derive(Clone, Serialize, Deserialize)]
pub struct Aside<File> {
    /// The last comes back first. An example that was only edited comes after all that are wholly the visitor's.
    drafts: Vec<Draft<File>>,
    /// The texts that the page put in the boxes, which are not worth keeping.
    examples: Vec<[String; 2]>,
}

impl<File> From<[String; 2]> for Draft<File> {
    fn from(texts: [String; 2]) -> Self {
        Self { texts, files: Vec::new(), question: String::new() }
    }
}

impl<File> Default for Draft<File> {
    fn default() -> Self {
        <[String; 2]>::default().into()
    }
}

impl<File> Default for Aside<File> {
    fn default() -> Self {
        Self { drafts: Vec::new(), examples: Vec::new() }
    }
}

impl<File: Clone + PartialEq> Aside<File> {
    /// Puts an example in the place of the present draft.
    pub fn show_example(&mut self, present: &mut Draft<File>, example: [String; 2]) {
        self.keep(&replace(present, example.clone().into()));
        self.examples.retain(|known| *known != example);
        self.examples.insert(0, example);
        self.examples.truncate(MOST_KEPT);
    }

    /// Keeps a draft that is about to be replaced, if the visitor made it.
    pub fn keep(&mut self, draft: &Draft<File>) {
        let is_edited =
            |example: &[String; 2]| example.iter().zip(&draft.texts).any(|(a, b)| resembles(a, b));
        let is_own = !draft.files.is_empty() || !self.examples.iter().any(is_edited);
        self.insert(draft, is_own);
    }

    /// Brings back the last draft. The present one goes behind all the others.
    pub fn bring_back(&mut self, present: &mut Draft<File>) {
        self.drafts.retain(|draft| draft != present);
        if let Some(last) = self.drafts.pop() {
            self.insert(&replace(present, last), false);
        }
    }

    pub fn can_bring_back(&self, present: &Draft<File>) -> bool {
        self.drafts.iter().any(|draft| draft != present)
    }

    pub fn is_example(&self, draft: &Draft<File>) -> bool {
        draft.files.is_empty() && draft.question.is_empty() && self.examples.contains(&draft.texts)
    }

    /// Whether some example has this `text` in the box on this `side`.
    pub fn has_example_in(&self, side: usize, text: &str) -> bool {
        self.examples.iter().any(|example| example[side] == text)
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.drafts.iter().flat_map(|draft| &draft.files)
    }

    fn insert(&mut self, draft: &Draft<File>, comes_first: bool) {
        if self.is_example(draft) || *draft == Draft::default() {
            return;
        }
        self.drafts.retain(|other| other != draft);
        if self.drafts.len() == MOST_KEPT {
            self.drafts.remove(0);
        }
        self.drafts.insert(if comes_first { self.drafts.len() } else { 0 }, draft.clone());
    }
}

/// How many characters two texts share at their start, and how many more at their end.
pub fn shared_ends(one: &str, other: &str) -> [usize; 2] {
    let start = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let end = one.chars().rev().zip(other.chars().rev()).take_while(|(a, b)| a == b).count();
    [start, end.min(one.chars().count().min(other.chars().count()) - start)]
}

/// Whether more than half of an example's text is still there.
fn resembles(example: &str, text: &str) -> bool {
    2 * shared_ends(example, text).iter().sum::<usize>() > example.chars().count()
}

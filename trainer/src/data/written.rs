//! The training parts of the data for checking in `trainer/written`, whose README gives their formats.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

static CHECKING: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/written/checking/train");
static REMARKS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/written/remarks/train");

#[derive(Clone, Copy, PartialEq)]
pub enum Languages {
    English,
    /// What has any text in another language.
    Others,
}

/// Some sources, with what a chatbot might say of them.
#[derive(Deserialize)]
pub struct Case {
    pub genre: String,
    language: String,
    pub sources: Vec<String>,
    #[serde(rename = "answer")]
    pub answers: Vec<Answer>,
}

#[derive(Deserialize)]
pub struct Answer {
    #[serde(default)]
    pub question: String,
    language: Option<String>,
    pub sentences: Vec<Place>,
}

/// One place in an answer, with each version of the sentence that may stand there.
#[derive(Deserialize)]
pub struct Place {
    pub kind: String,
    #[serde(flatten)]
    versions: BTreeMap<Verdict, String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Supported,
    Contradicted,
    Unsupported,
    Miscited,
    Talk,
}

/// A sentence with no source.
#[derive(Clone, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    pub question: String,
    pub sentence: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RemarkKind {
    Talk,
    Silence,
    Claim,
}

impl Place {
    /// Each without the marks around its faulty words.
    pub fn versions(&self) -> impl Iterator<Item = (Verdict, String)> {
        self.versions.iter().map(|(&verdict, text)| (verdict, text.replace(['⟦', '⟧'], "")))
    }
}

impl Languages {
    fn of<'a>(mut tags: impl Iterator<Item = &'a str>) -> Self {
        if tags.all(|tag| tag == "en") { Self::English } else { Self::Others }
    }

    /// The cases, each with only its answers in these.
    pub fn cases(self) -> Vec<Case> {
        #[derive(Deserialize)]
        struct File {
            case: Vec<Case>,
        }
        let read = |text| toml::from_slice::<File>(text).expect("it is as the README says").case;
        let mut cases = Vec::from_iter(CHECKING.files().flat_map(|file| read(file.contents())));
        for Case { language, answers, .. } in &mut cases {
            let tags =
                |it: &Answer| Self::of(it.language.iter().chain([&*language]).map(String::as_str));
            answers.retain(|answer| tags(answer) == self);
        }
        cases.retain(|case| !case.answers.is_empty());
        cases
    }

    /// The remarks of each language apart.
    pub fn remarks(self) -> Vec<Vec<Remark>> {
        let is_own = |file: &&include_dir::File<'_>| {
            Self::of(file.path().file_stem().and_then(|stem| stem.to_str()).into_iter()) == self
        };
        let read = |file: &include_dir::File<'_>| {
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(b'\t')
                .quoting(false)
                .from_reader(file.contents());
            reader.deserialize().collect::<Result<_, _>>().expect("it is as the README says")
        };
        REMARKS.files().filter(is_own).map(read).collect()
    }
}

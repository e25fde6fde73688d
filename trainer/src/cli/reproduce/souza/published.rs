//! The dissertation's figures, and what each of its tables measures.

use sequitur::language::Preprocessing;
use sequitur::unstable::Design;
use serde::Deserialize;

use crate::cli::reproduce::table::Measure;

#[derive(Deserialize)]
pub struct Published {
    pub number: String,
    pub title: String,
    pub subject: TableSubject,
    pub measures: Vec<Measure>,
    /// The challenge, from 1 to 3; what the row is of; and a figure for each measure.
    pub rows: Vec<(usize, String, Vec<f64>)>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableSubject {
    /// Each rule on its own, with the system's preprocessing and threshold.
    Rules(System),
    /// The system's rules together.
    RuleStage(System),
    /// Naive Bayes on the pairs that they leave.
    Bayes(System),
    Features(System),
    Cascade(System),
    Roberta,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum System {
    Bayes,
    Bcbi,
    /// The rules of `bcbi`, with the preprocessing of `bacbi`.
    Refined,
    Bacbi,
}

impl System {
    pub const ALL: [Self; 4] = [Self::Bayes, Self::Bcbi, Self::Refined, Self::Bacbi];

    pub fn design(self) -> &'static Design {
        const REFINED: Design = Design::new("refined", 6, Preprocessing::Refined);
        match self {
            Self::Bayes => &Design::BAYES,
            Self::Bcbi => &Design::BCBI,
            Self::Refined => &REFINED,
            Self::Bacbi => &Design::BACBI,
        }
    }

    /// Whether the dissertation gave its Naive Bayes each pair's task.
    pub fn sees_tasks(self) -> bool {
        self == Self::Bcbi
    }
}

pub fn tables() -> Vec<Published> {
    #[derive(Deserialize)]
    struct File {
        table: Vec<Published>,
    }
    toml::from_str::<File>(include_str!("published.toml")).expect("published.toml is valid").table
}

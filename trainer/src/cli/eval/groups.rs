//! `eval --by`

use std::collections::BTreeMap;

use anyhow::Result;

use crate::data::labelled::Labelled;

/// The indices of a file's pairs, by their value in a column.
pub struct Groups {
    pub column: String,
    pub members: BTreeMap<String, Vec<usize>>,
}

impl Groups {
    pub fn new<G>(file: &Labelled<G>, column: &str) -> Result<Self> {
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (index, value) in file.column(column)?.into_iter().enumerate() {
            members.entry(value).or_default().push(index);
        }
        Ok(Self { column: column.to_owned(), members })
    }
}

//! The columns that labelling adds to a sheet, and the examples that come back in them.

use sequitur_documents::corpus::Record;
use sequitur_documents::corpus::spreadsheet::{
    DOUBTFUL, LABEL_COLUMNS, LABEL_JOINT, LabelLayout, PROBABILITY_COLUMN, REVIEW_COLUMN,
    RUNNER_UP_COLUMN, SUGGESTED_COLUMN, is_added_as,
};
use sequitur_types::Result;
use serde_json::Value;

use super::{Example, Labeller, Labelling};

/// What the column `review` says of a row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Review {
    /// A person should look at it.
    Doubtful,
    /// One has changed its label.
    Corrected,
    /// One has said that its label is right.
    Confirmed,
}

impl Review {
    /// That of a row, unless there is nothing to say.
    pub fn of(labelling: &Labelling) -> Option<Self> {
        let sorted = |choices: &[usize]| std::collections::BTreeSet::from_iter(choices.to_vec());
        match &labelling.suggested {
            Some(ours) if sorted(ours) == sorted(&labelling.chosen) => Some(Self::Confirmed),
            Some(_) => Some(Self::Corrected),
            None => labelling.is_doubtful().then_some(Self::Doubtful),
        }
    }

    /// Its word in a sheet.
    pub fn name(self) -> &'static str {
        [DOUBTFUL, "corrected", "confirmed"][self as usize]
    }
}

impl Labeller {
    /// The names of the columns that it adds to a file's `own`. Beside a label of the file's, its own is "predicted".
    pub fn columns(&self, own: &[String]) -> Vec<String> {
        let [one, several, beside] = LABEL_COLUMNS;
        let label = if self.is_multiple { several } else { one };
        let is_taken = own.iter().any(|name| name.trim().eq_ignore_ascii_case(label));
        let mut columns = vec![if is_taken { beside } else { label }.to_owned()];
        match self.is_multiple {
            true => columns
                .extend(self.choices.iter().map(|it| format!("{} {PROBABILITY_COLUMN}", it.name))),
            false => columns.push(PROBABILITY_COLUMN.to_owned()),
        }
        columns.extend([RUNNER_UP_COLUMN, REVIEW_COLUMN, SUGGESTED_COLUMN].map(str::to_owned));
        columns
    }

    /// Where those stand, if they come after so many `own` columns.
    pub fn layout(&self, own: usize) -> LabelLayout {
        let suggested = own + self.columns(&[]).len() - 1;
        LabelLayout {
            label: own,
            review: suggested - 1,
            suggested,
            choices: self.choices.iter().map(|choice| choice.name.clone()).collect(),
            is_multiple: self.is_multiple,
        }
    }

    /// A text's cells in those columns. Where no choice fits, the label is empty, and training leaves the row out.
    pub fn cells(&self, labelling: &Labelling) -> Vec<Value> {
        let names = |choices: &[usize]| {
            let names = Vec::from_iter(choices.iter().map(|&at| &*self.choices[at].name));
            Value::from(Some(names.join(LABEL_JOINT)).filter(|names| !names.is_empty()))
        };
        let probability = |choice: Option<usize>| {
            let score = choice.and_then(|at| match labelling.suggested {
                // A person has chosen.
                Some(_) => Some(f64::from(labelling.chosen.contains(&at))),
                None => labelling.scores.get(at).copied(),
            });
            Value::from(score.map(|score| (score * 1e4).round() / 1e4))
        };
        let mut cells = vec![names(&labelling.chosen)];
        match self.is_multiple {
            true => cells.extend((0..self.choices.len()).map(Some).map(probability)),
            false => cells.push(probability(labelling.chosen.first().copied())),
        }
        cells.extend([
            names(labelling.runner_up().as_slice()),
            Review::of(labelling).map(Review::name).into(),
            names(labelling.suggested.as_ref().unwrap_or(&labelling.chosen)),
        ]);
        cells
    }
}

/// What a row of a file says of its labels.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LabelCells {
    /// Its label, or several. It may be empty.
    pub label: String,
    /// In a sheet that labelling wrote, what stood there at first.
    pub suggested: Option<String>,
    /// The probability of that, unless the row has been marked since.
    pub probability: Option<f32>,
    /// Whether that sheet says that a person has looked at the row.
    pub is_reviewed: bool,
    /// Whether that sheet has room for several labels in a row.
    pub is_multiple: bool,
}

impl LabelCells {
    /// From the `chosen` column. Otherwise it is the last that labelling added, or one such as "category".
    pub fn of(record: &Record, chosen: Option<&str>) -> Result<Self> {
        let last = |names: &[&str]| {
            let cells = record.cells().filter(|(it, _)| names.iter().any(|n| is_added_as(it, n)));
            let (name, _) = cells.last()?;
            Some((name, record.field(name)?.into_owned()))
        };
        let is_ours = |name: &str| chosen.is_none_or(|it| it.trim().eq_ignore_ascii_case(name));
        let ours = last(&LABEL_COLUMNS).filter(|(name, _)| is_ours(name));
        let Some(((name, label), (_, suggested))) = ours.zip(last(&[SUGGESTED_COLUMN])) else {
            let label = record.category(chosen)?.unwrap_or_default().into_owned();
            return Ok(Self { label, ..Self::default() });
        };
        let review = last(&[REVIEW_COLUMN]).unwrap_or_default().1;
        let marks = [Review::Corrected.name(), Review::Confirmed.name(), "ok", "yes"];
        let is_reviewed = marks.iter().any(|mark| review.eq_ignore_ascii_case(mark));
        // A row that got no label has none, and was sure to be wrong if it needed one.
        let probability = last(&[PROBABILITY_COLUMN]).and_then(|(_, cell)| match &*cell {
            "" => Some(0.0),
            cell => cell.replace(',', ".").parse().ok(),
        });
        let after = record.cells().skip_while(|(other, _)| *other != name).nth(1);
        Ok(Self {
            label,
            suggested: Some(suggested),
            probability: probability.filter(|_| !is_reviewed),
            is_reviewed,
            is_multiple: after
                .is_some_and(|(name, _)| name.contains(&format!(" {PROBABILITY_COLUMN}"))),
        })
    }

    /// The row as an example, unless nobody has labelled it.
    pub fn example(&self, text: &str, is_multiple: bool) -> Option<Example> {
        let joints: &[char] = match is_multiple {
            true if self.suggested.is_some() || self.label.contains(';') => &[';'],
            true => &[',', '|'],
            false => &[],
        };
        let names = |cell: &str| {
            let is_list = is_multiple && cell.starts_with('[') && cell.ends_with(']');
            let is_padding =
                |letter: char| letter.is_whitespace() || is_list && "[]'\"".contains(letter);
            let names = cell.split(joints).map(|name| name.trim_matches(is_padding));
            Vec::from_iter(names.filter(|name| !name.is_empty()).map(str::to_owned))
        };
        let suggested = self.suggested.as_deref().map(names);
        let example = Example::of_row(text, names(&self.label), suggested, self.is_reviewed)?;
        Some(example.with_probability(self.probability.filter(|_| !is_multiple)))
    }
}

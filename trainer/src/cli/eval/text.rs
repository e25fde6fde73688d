//! An assessment in the terminal.

use std::io;

use super::assessment::{Assessed, Assessment};

/// With more methods than this, their confusion matrices would push all else off the screen.
const MOST_MATRICES: usize = 4;
const MOST_DIFFERENCES: usize = 10;

pub fn print(assessment: &Assessment<'_>) -> io::Result<()> {
    let matrices = assessment.methods.iter().take(MOST_MATRICES).map(Assessed::confusion);
    let tables = [assessment.summary()]
        .into_iter()
        .chain(matrices)
        .chain(assessment.breakdown())
        .chain(assessment.comparison())
        .chain(assessment.differences(MOST_DIFFERENCES));
    tables.into_iter().try_for_each(|table| table.print())
}

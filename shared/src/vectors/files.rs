//! The files that GloVe, word2vec and fastText write.

use std::io::BufRead;

use sequitur_types::{Error, Result};

use super::table::{MOST_COLUMNS, Rows, WordTable};

impl WordTable {
    /// A word and its numbers on each line, after an optional line with the two sizes.
    pub fn from_text(name: &str, reader: impl BufRead) -> Result<Self> {
        let mut table: Option<Rows> = None;
        for (line, number) in reader.split(b'\n').zip(1..) {
            let line = line.map_err(|cause| Error::at(number, cause.to_string()))?;
            // word2vec cuts a long word at a byte, and so some published files are not quite UTF-8.
            let line = String::from_utf8_lossy(&line);
            let fields =
                Vec::from_iter(line.trim_start_matches('\u{feff}').split_ascii_whitespace());
            if fields.is_empty() || (table.is_none() && sizes(&fields).is_some()) {
                continue;
            }
            let rows = table.get_or_insert_with(|| Rows::new(name, fields.len() - 1, 8));
            // A few of GloVe's words have spaces in them.
            let (word, numbers) = fields.split_at(fields.len().saturating_sub(rows.columns).max(1));
            let finite = |text: &&str| text.parse().ok().filter(|x: &f32| x.is_finite());
            let vector = numbers.iter().map(finite).collect::<Option<Vec<_>>>();
            let Some(vector) = vector.filter(|v| v.len() == rows.columns && !v.is_empty()) else {
                let count =
                    if rows.words.is_empty() { "its".into() } else { rows.columns.to_string() };
                return Err(Error::at(
                    number,
                    format!("it is not a word and {count} numbers, with spaces between them."),
                ));
            };
            rows.push(word.join(" "), &vector);
        }
        table.map(WordTable::from).ok_or_else(|| Error::Unreadable("It holds no vectors.".into()))
    }

    /// A line with the two sizes, and then each word, a space and its little-endian floats.
    pub fn from_word2vec(name: &str, mut reader: impl BufRead) -> Result<Self> {
        let mut header = String::new();
        let sizes = reader
            .read_line(&mut header)
            .ok()
            .and_then(|_| sizes(&Vec::from_iter(header.split_whitespace())));
        let Some((count, columns @ 1..=MOST_COLUMNS)) = sizes else {
            let cause = "It does not begin as word2vec's binary files do, with the counts of words and of numbers.";
            return Err(Error::Unreadable(cause.into()));
        };
        let mut rows = Rows::new(name, columns, 8);
        let mut bytes = vec![0; 4 * columns];
        for number in 1..=count {
            let mut word = Vec::new();
            let broken = || {
                Error::Unreadable(
                    format!("It is cut short or damaged at word {number} of {count}.").into(),
                )
            };
            let read =
                reader.read_until(b' ', &mut word).and_then(|_| reader.read_exact(&mut bytes));
            let vector = Vec::from_iter(bytes.as_chunks().0.iter().map(|&x| f32::from_le_bytes(x)));
            if read.is_err() || !vector.iter().all(|x| x.is_finite()) {
                return Err(broken());
            }
            rows.push(String::from_utf8_lossy(word.trim_ascii()).into_owned(), &vector);
        }
        Ok(rows.into())
    }
}

fn sizes(fields: &[&str]) -> Option<(usize, usize)> {
    let [count, columns] = fields else { return None };
    count.parse().ok().zip(columns.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(table: Result<WordTable>) -> Vec<f32> {
        table.unwrap().vector("cat").iter().map(|x| (x * 10.0).round() / 10.0).collect()
    }

    #[test]
    fn every_form_gives_the_same_vector() {
        for file in
            ["the 1 0\ncat 0.5 -1\n", "\u{feff}3 2\r\nthe 1 0 \r\n\r\n. . . 1 1\r\nCat\t5e-1\t-1.0"]
        {
            assert_eq!(rounded(WordTable::from_text("toy", file.as_bytes())), [0.5, -1.0]);
        }
        let floats = |vector: [f32; 2]| vector.map(f32::to_le_bytes).concat();
        let file =
            [&b"2 2\nthe "[..], &floats([1.0, 0.0]), b"\ncat ", &floats([0.5, -1.0])].concat();
        assert_eq!(rounded(WordTable::from_word2vec("toy", &file[..])), [0.5, -1.0]);
        assert!((0..file.len()).all(|end| WordTable::from_word2vec("toy", &file[..end]).is_err()));
    }

    #[test]
    fn a_broken_line_is_named() {
        for (file, message) in [
            ("the 1 0\ncat 0.5", "Line 2: it is not a word and 2 numbers"),
            ("the 1 0\ncat NaN 1", "Line 2"),
            ("the,1,0", "Line 1: it is not a word and its numbers"),
            ("\n", "no vectors"),
        ] {
            let error = WordTable::from_text("toy", file.as_bytes()).err().unwrap().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}

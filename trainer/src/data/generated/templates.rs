//! Filling the templates of `trainer/templates`.
//!
//! | In a template | Becomes |
//! |---|---|
//! | `{role}`, `{role2}` | Two different rows of the list `role`, the same throughout the template |
//! | `{role.1}` | That row's second column |
//! | `{year1}`, `{year2}` | Two rows of the scale `year`, in rising order |
//! | `{small1+small2}`, `{small*60}` | A sum, difference or product |
//! | `[if\|when]` | Either, chosen anew each time |

use std::collections::BTreeMap;

use fastrand::Rng;
use indicatif::HumanCount;
use sequitur::{Label, Pair};
use serde::Deserialize;

use super::Maker;

/// The list that takes in sentences of a corpus.
const CLAUSES: &str = "clause";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    lists: BTreeMap<String, String>,
    scales: BTreeMap<String, String>,
    numerals: BTreeMap<String, String>,
    templates: Vec<Template>,
}

/// A premise, and hypotheses by their label.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Template {
    premise: String,
    entailment: Vec<String>,
    neutral: Vec<String>,
    contradiction: Vec<String>,
}

struct List {
    rows: Vec<String>,
    is_scale: bool,
}

#[derive(Default)]
pub struct Templates {
    lists: BTreeMap<String, List>,
    /// The words for some numbers, which stand in for their digits at times.
    numerals: BTreeMap<String, String>,
    templates: Vec<Template>,
}

/// The rows that one filling took from each list.
type Rows<'a> = BTreeMap<&'a str, Vec<&'a str>>;

impl Templates {
    pub fn new(files: &[&str]) -> Self {
        let mut all = Self::default();
        for text in files {
            let file: File = toml::from_str(text).expect("the templates are valid");
            for (lists, is_scale) in [(file.lists, false), (file.scales, true)] {
                let list = |(name, text): (_, String)| (name, List { rows: rows(&text), is_scale });
                all.lists.extend(lists.into_iter().map(list));
            }
            all.numerals.extend(file.numerals);
            all.templates.extend(file.templates);
        }
        all
    }

    pub fn with_clauses(mut self, clauses: Vec<String>) -> Self {
        self.lists.entry(CLAUSES.to_owned()).and_modify(|list| list.rows.extend(clauses));
        self
    }

    /// Each call fills one template, and gives a pair for each label that it has. Those differ in
    /// little but what decides the label.
    pub fn generator(self) -> Maker<'static> {
        Box::new(move |rng| {
            let template = rng.choice(&self.templates)?;
            let labelled = [
                (&template.entailment, Label::Entailment),
                (&template.neutral, Label::Neutral),
                (&template.contradiction, Label::Contradiction),
            ];
            let texts = labelled.iter().flat_map(|(texts, _)| *texts).chain([&template.premise]);
            let rows = self.draw(texts, rng);
            let premise = self.fill(&template.premise, &rows, rng);
            let pair = |(hypotheses, label): (&Vec<String>, Label)| {
                let hypothesis = self.fill(rng.choice(hypotheses)?, &rows, rng);
                Some((Pair::new(&premise, hypothesis).ok()?, label))
            };
            Some(labelled.into_iter().filter_map(pair).collect())
        })
    }

    /// As many different rows of each list as the slots of `texts` ask for.
    fn draw<'a>(&'a self, texts: impl Iterator<Item = &'a String>, rng: &mut Rng) -> Rows<'a> {
        let slots = texts.flat_map(|text| text.split(['{', '}']).skip(1).step_by(2));
        let mut counts = BTreeMap::<&str, usize>::new();
        for slot in slots.flat_map(|slot| slot.split(OPERATORS)).filter_map(Slot::parse) {
            let count = counts.entry(slot.list).or_default();
            *count = (slot.row + 1).max(*count);
        }
        let draw = |(name, count)| {
            let list = &self.lists[name];
            let mut chosen = rng.choose_multiple(0..list.rows.len(), count);
            if list.is_scale {
                chosen.sort()
            } else {
                rng.shuffle(&mut chosen)
            }
            (name, chosen.into_iter().map(|row| list.rows[row].as_str()).collect())
        };
        counts.into_iter().map(draw).collect()
    }

    fn fill(&self, text: &str, rows: &Rows<'_>, rng: &mut Rng) -> String {
        let text = replace(text, ['[', ']'], |choices| {
            rng.choice(Vec::from_iter(choices.split('|'))).unwrap_or_default().to_owned()
        });
        let text = replace(&text, ['{', '}'], |slot| {
            let value = value(slot, rows);
            match (self.numerals.get(&value), value.parse::<u64>()) {
                (Some(word), _) if rng.bool() => word.clone(),
                (_, Ok(number)) if slot.contains('*') && rng.bool() => {
                    HumanCount(number).to_string()
                }
                _ => value,
            }
        });
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

const OPERATORS: [char; 3] = ['+', '-', '*'];

struct Slot<'a> {
    list: &'a str,
    row: usize,
    column: usize,
}

impl<'a> Slot<'a> {
    /// `None` for a plain number.
    fn parse(text: &'a str) -> Option<Self> {
        let (numbered, column) = text.split_once('.').unwrap_or((text, "0"));
        let list = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
        let row = numbered[list.len()..].parse().map_or(0, |number: usize| number - 1);
        (!list.is_empty()).then_some(Self { list, row, column: column.parse().ok()? })
    }
}

fn value(slot: &str, rows: &Rows<'_>) -> String {
    if let Some((left, right)) = slot.split_once(OPERATORS) {
        let [a, b] = [left, right].map(|term| value(term, rows).parse::<u64>().expect("a number"));
        let result = match &slot[left.len()..][..1] {
            "+" => a + b,
            "-" => a - b,
            _ => a * b,
        };
        return result.to_string();
    }
    let Some(Slot { list, row, column }) = Slot::parse(slot) else { return slot.to_owned() };
    rows[list][row].split('|').nth(column).expect("the list has that column").to_owned()
}

/// `text`, with whatever stands between two `marks` replaced.
fn replace(text: &str, marks: [char; 2], mut with: impl FnMut(&str) -> String) -> String {
    let part =
        |(index, part): (usize, &str)| if index % 2 == 0 { part.to_owned() } else { with(part) };
    text.split(marks).enumerate().map(part).collect()
}

/// Those of a list, or the numbers of a range such as `2..12`.
fn rows(text: &str) -> Vec<String> {
    let range =
        text.split_once("..").and_then(|(a, b)| Some(a.parse::<u32>().ok()?..=b.parse().ok()?));
    match range {
        Some(range) => range.map(|number| number.to_string()).collect(),
        None => text.split(';').map(|row| row.trim().to_owned()).collect(),
    }
}

#[cfg(test)]
mod tests {
    use sequitur::Side;

    use super::*;

    #[test]
    fn slots_agree_across_a_pair_and_scales_rise() {
        let file = r#"
            lists.pet = "cat|cats; dog|dogs"
            scales.n = "3..4"
            [[templates]]
            premise = "{pet} {pet2} {n1} {n2}"
            entailment = ["{pet.1} {n1+n2} {n2-n1} [x|x]"]
        "#;
        let mut next = Templates::new(&[file]).generator();
        for seed in 0..10 {
            let pairs = next(&mut Rng::with_seed(seed)).unwrap();
            let texts = Side::BOTH.map(|side| pairs[0].0.text(side));
            let expected = [["Cat dog 3 4", "Cats 7 1 x"], ["Dog cat 3 4", "Dogs 7 1 x"]];
            assert!(expected.contains(&texts), "{texts:?}");
        }
    }
}

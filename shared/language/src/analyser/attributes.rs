//! The model's own rules, which give parts of speech, features and some lemmas from tags and words.

use std::collections::HashMap;

use fancy_regex::Regex;
use sequitur_types::Result;
use serde::Deserialize;

use super::is_space;
use super::stored::Files;
use crate::parse::Token;

pub struct Attributes {
    rules: Vec<Rule>,
    /// For each tag, the rules that may change a token which has it, each with one of its patterns.
    by_tag: HashMap<String, Vec<(usize, usize)>>,
}

/// Where any of the patterns matches a run of tokens, the token at `index` in it gets `attrs`.
#[derive(Deserialize)]
struct Rule {
    patterns: Vec<Vec<Pattern>>,
    attrs: Values,
    index: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE", deny_unknown_fields)]
struct Pattern {
    tag: Option<Test>,
    lower: Option<Test>,
    dep: Option<Test>,
    is_space: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum Test {
    In(Vec<String>),
    NotIn(Vec<String>),
    Regex(Search),
    #[serde(untagged)]
    Equals(String),
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Search(Box<Regex>);

#[derive(Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE", deny_unknown_fields)]
struct Values {
    tag: Option<String>,
    pos: Option<String>,
    morph: Option<String>,
    lemma: Option<String>,
    dep: Option<String>,
}

impl Attributes {
    /// For tokens that have one of these `tags`.
    pub fn new(files: &Files<'_>, tags: &[String]) -> Result<Self> {
        let rules: Vec<Rule> = files.read("attribute_ruler/patterns")?;
        let mut by_tag = HashMap::<_, Vec<_>>::new();
        for (number, rule) in rules.iter().enumerate() {
            for (run, patterns) in rule.patterns.iter().enumerate() {
                let Some(own) = patterns.get(rule.index) else { continue };
                for tag in tags.iter().filter(|tag| passes(&own.tag, tag)) {
                    by_tag.entry(tag.clone()).or_default().push((number, run));
                }
            }
        }
        Ok(Self { rules, by_tag })
    }

    /// Every rule sees the tokens as they were before any applied. A later rule overrides an earlier.
    pub fn annotate(&self, tokens: &mut [Token]) {
        let lower: Vec<_> = tokens.iter().map(|token| token.text.to_lowercase()).collect();
        let mut matches = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            for &(number, run) in self.by_tag.get(&token.tag).into_iter().flatten() {
                let rule = &self.rules[number];
                let fits = |(pattern, at): (&Pattern, usize)| {
                    tokens.get(at).is_some_and(|token| pattern.fits(token, &lower[at]))
                };
                if let Some(start) = index.checked_sub(rule.index)
                    && rule.patterns[run].iter().zip(start..).all(fits)
                {
                    matches.push((index, &rule.attrs));
                }
            }
        }
        for (index, values) in matches {
            values.apply(&mut tokens[index]);
        }
    }
}

impl Pattern {
    fn fits(&self, token: &Token, lower: &str) -> bool {
        passes(&self.tag, &token.tag)
            && passes(&self.lower, lower)
            && passes(&self.dep, &token.relation)
            && self.is_space.is_none_or(|expected| expected == is_space(token))
    }
}

fn passes(test: &Option<Test>, value: &str) -> bool {
    match test {
        None => true,
        Some(Test::Equals(expected)) => expected == value,
        Some(Test::In(list)) => list.iter().any(|item| item == value),
        Some(Test::NotIn(list)) => list.iter().all(|item| item != value),
        Some(Test::Regex(Search(pattern))) => pattern.is_match(value).unwrap_or(false),
    }
}

impl Values {
    fn apply(&self, token: &mut Token) {
        let fields = [
            (&self.tag, &mut token.tag),
            (&self.pos, &mut token.pos),
            (&self.morph, &mut token.features),
            (&self.lemma, &mut token.lemma),
            (&self.dep, &mut token.relation),
        ];
        for (value, field) in fields {
            if let Some(value) = value {
                field.clone_from(value);
            }
        }
    }
}

impl TryFrom<String> for Search {
    type Error = fancy_regex::Error;

    fn try_from(pattern: String) -> std::result::Result<Self, Self::Error> {
        Regex::new(&pattern).map(Box::new).map(Self)
    }
}

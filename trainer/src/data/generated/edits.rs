//! Pairs that are made from a corpus's own texts.

use std::collections::HashSet;

use fastrand::Rng;
use sequitur::{Label, Pair, Side};

use super::Case;

/// Shorter words are mostly grammar, and say nothing of a text's subject.
const SHORTEST_TOPICAL_WORD: usize = 4;
/// In characters, of a text that is changed in one word.
const LONGEST_CHANGED: usize = 110;
const LONGEST_CLAUSE: usize = 50;

/// Where one word of a row is true of something, the others are not.
pub const EXCLUSIVE: &str = "\
    red blue green yellow black white purple pink brown gray
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday
    January February April June July September October November December
    first second third fourth fifth sixth
    two three four five six seven eight nine ten
    France Germany China Japan India Mexico Canada Spain Italy Russia Brazil Egypt
    French German Chinese Japanese Mexican Spanish Italian Russian Greek
    London Paris Rome Tokyo Chicago Berlin Moscow
    kitchen bedroom bathroom garage basement
    guitar piano violin saxophone flute trumpet
    beer wine coffee tea milk juice
    wooden metal plastic glass stone
    soccer tennis basketball baseball hockey golf
    dog cat horse cow monkey
    north south east west
    summer winter
    morning evening
    inside outside
    indoors outdoors
    above below
    largest smallest
    more less
    good bad
    best worst
    happy sad
    young old
    large small
    tall short
    hot cold
    full empty
    rich poor
    easy difficult
    won lost
    increased decreased
    sitting standing
    near far";

/// Words that can stand for each other.
const ALIKE: &str = "\
    large big huge
    small little tiny
    happy glad cheerful
    sad unhappy
    begin start
    began started
    bought purchased
    children kids
    difficult hard
    quickly rapidly
    nearly almost
    beautiful lovely
    rich wealthy
    famous well-known
    photo picture
    often frequently";

/// With one of these, a changed word need not contradict.
const HEDGES: &str = "no not never nobody none nothing if or may might could would some few than without \
    least most over under up between about around before after any all every each";

/// One pair's premise and another's hypothesis, if they have no subject in common.
pub fn unrelated(corpus: &[Case], rng: &mut Rng) -> Option<Vec<Case>> {
    let premise = rng.choice(corpus)?.0.text(Side::Premise);
    let hypothesis = rng.choice(corpus)?.0.text(Side::Hypothesis);
    let topical = |text| -> HashSet<_> {
        words(text).filter(|word| word.len() >= SHORTEST_TOPICAL_WORD).collect()
    };
    let pair = Pair::new(premise, hypothesis).ok()?;
    topical(premise).is_disjoint(&topical(hypothesis)).then(|| vec![(pair, Label::Neutral)])
}

/// Several premises as one text, against the whole of it, one of them, or what one of them decides.
pub fn repeated(corpus: &[Case], rng: &mut Rng) -> Option<Vec<Case>> {
    let parts = (0..rng.usize(1..=4)).map(|_| rng.choice(corpus)).collect::<Option<Vec<_>>>()?;
    let text = Vec::from_iter(parts.iter().map(|(pair, _)| pair.text(Side::Premise))).join(" ");
    let (part, label) = rng.choice(parts)?;
    let (hypothesis, label) = match rng.usize(..3) {
        0 => (text.as_str(), Label::Entailment),
        1 => (part.text(Side::Premise), Label::Entailment),
        _ => (part.text(Side::Hypothesis), label.clone()),
    };
    Some(vec![(Pair::new(&text, hypothesis).ok()?, label)])
}

/// A plain statement against itself, with one word swapped for a rival or for its like.
pub fn changed(corpus: &[Case], rng: &mut Rng) -> Option<Vec<Case>> {
    let text = rng.choice(corpus)?.0.text(rng.choice(Side::BOTH)?);
    if text.len() > LONGEST_CHANGED || is_hedged(text) {
        return None;
    }
    let mut tokens = Vec::from_iter(text.split(' ').map(str::to_owned));
    let at = rng.usize(..tokens.len());
    let word = tokens[at].trim_end_matches(['.', ',']);
    let (rows, label) =
        if rng.bool() { (EXCLUSIVE, Label::Contradiction) } else { (ALIKE, Label::Entailment) };
    let other = match word.parse::<u16>() {
        Ok(number) if label == Label::Contradiction => {
            let step = rng.i32(1..=9) * if number > 9 && rng.bool() { -1 } else { 1 };
            (i32::from(number) + step).to_string()
        }
        _ => {
            let row = rows.lines().find(|row| row.split_whitespace().any(|one| one == word))?;
            rng.choice(Vec::from_iter(row.split_whitespace().filter(|&one| one != word)))?
                .to_owned()
        }
    };
    if words(text).any(|word| word == other.to_lowercase()) {
        return None;
    }
    tokens[at] = tokens[at].replacen(word, &other, 1);
    Some(vec![(Pair::new(text, tokens.join(" ")).ok()?, label)])
}

/// Short plain statements of the corpus, in the form that they have inside another sentence.
pub fn clauses(corpus: &[Case]) -> Vec<String> {
    let clause = |(pair, _): &Case| {
        let rest = pair.text(Side::Hypothesis).strip_prefix("The ")?.strip_suffix('.')?;
        let is_plain = rest.chars().all(|c| c.is_ascii_alphabetic() || c == ' ');
        (is_plain && rest.len() <= LONGEST_CLAUSE && !is_hedged(rest))
            .then(|| format!("the {rest}"))
    };
    corpus.iter().filter_map(clause).collect()
}

pub fn is_hedged(text: &str) -> bool {
    text.contains("n't")
        || text.contains('?')
        || words(text).any(|word| HEDGES.split(' ').any(|hedge| hedge == word))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All that `edit` makes of these pairs, as `premise / hypothesis / label`.
    fn made(
        edit: fn(&[Case], &mut Rng) -> Option<Vec<Case>>,
        pairs: &[[&str; 2]],
    ) -> HashSet<String> {
        let corpus = pairs.iter().map(|[a, b]| (Pair::new(*a, *b).unwrap(), Label::Entailment));
        let corpus = Vec::from_iter(corpus);
        let made = (0..500).filter_map(|seed| edit(&corpus, &mut Rng::with_seed(seed)));
        let line = |(pair, label): Case| {
            format!("{} / {label}", Side::BOTH.map(|side| pair.text(side)).join(" / "))
        };
        made.flatten().map(line).collect()
    }

    #[test]
    fn unrelated_texts_share_no_subject() {
        let pairs = [["Owls hunt.", "Owls eat."], ["Rain fell.", "Rain came."]];
        let expected = ["Owls hunt. / Rain came. / neutral", "Rain fell. / Owls eat. / neutral"];
        assert_eq!(made(unrelated, &pairs), expected.map(str::to_owned).into());
    }

    #[test]
    fn a_word_is_changed_only_in_a_plain_statement() {
        let expected = "It is hot. / It is cold. / contradiction".to_owned();
        assert_eq!(made(changed, &[["It is hot.", "It is not full."]]), [expected].into());
    }
}

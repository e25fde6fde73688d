//! Errors of agreement, crase and spelling, put into sound Portuguese sentences.

use fastrand::Rng;
use sequitur::{Label, Pair, Side};

use super::Case;

/// In characters. One error is a faint signal in a long sentence.
const LONGEST: usize = 110;

/// Words that agree with their noun: masculine, feminine, and both in the plural.
const DETERMINERS: &str = "o a os as; um uma uns umas; do da dos das; no na nos nas; ao à aos às; \
    pelo pela pelos pelas; este esta estes estas; esse essa esses essas; seu sua seus suas; \
    meu minha meus minhas; nosso nossa nossos nossas; neste nesta nestes nestas; \
    outro outra outros outras; todo toda todos todas; algum alguma alguns algumas";

/// Forms of one verb that differ in number or person.
const VERBS: &str = "é são sou; está estão estou; foi foram fui; tem têm tenho; vai vão vou; era eram; \
    estava estavam; tinha tinham; pode podem posso; deve devem; fez fizeram; disse disseram; \
    teve tiveram; será serão; faz fazem; diz dizem; quer querem; vem vêm; seja sejam";

/// A word, and then what is written in its place by mistake.
const CRASE: &str = "à a há; às as ás; há à a; para à; ao à; de à; com à";
const CONFUSED: &str = "mas mais; mais mas; mal mau; mau mal; é e; está esta estar; têm tem; \
    houve ouve; porque porquê; onde aonde; traz trás; sem cem; se ce; nós nos; só so; já ja; \
    não nao; eu mim; vez ves; menos menas; bem bom; que quê; por pôr; dá da; estão estam; \
    também tambem; depois de_pois; apenas a_penas; contudo com_tudo; embora em_bora; \
    do de_o; da de_a; no em_o; na em_a; ao a_o; pelo por_o";

/// Letters, and then others that sound the same.
const SPELLINGS: &str = "ss s ç; ç ss s; ch x; x ch; z s; rr r; ge je; gi ji; ão am; am ão; mp np; \
    mb nb; ce se; ci si; lh li; á a; é e; í i; ó o; ú u; ê e; ã a; õ o; qu c; ou o; ei e";

/// Endings that agree, and then ones that do not.
const ENDINGS: &str = "ou aram ei; aram ou; ado ada ados; ada ado adas; ados ado adas; adas ada ados; \
    ido ida; ida ido; ico ica; ica ico; oso osa; osa oso; ais al; ões ão; ando ar; ar ou; \
    os o; as a; es e; am a; em e";

/// A sentence of the corpus as it is, and with one error.
pub fn twins(corpus: &[Case], rng: &mut Rng) -> Option<Vec<Case>> {
    let (pair, label) = rng.choice(corpus)?;
    let text = pair.text(rng.choice(Side::BOTH)?);
    if *label == Label::Unacceptable || text.is_empty() || text.chars().count() > LONGEST {
        return None;
    }
    let mut words = Vec::from_iter(text.split(' ').map(str::to_owned));
    let mistake = rng.choice(MISTAKES)?;
    let mut places = Vec::from_iter(0..words.len());
    rng.shuffle(&mut places);
    let (at, wrong) = places.into_iter().find_map(|at| {
        let word = words[at].trim_end_matches(['.', ',', '?', '!']);
        // A capital inside a sentence is a name's, which may be spelt anyhow.
        let is_name = at > 0 && word.starts_with(char::is_uppercase);
        let wrong = mistake(&word.to_lowercase(), rng).filter(|_| !is_name)?;
        Some((at, words[at].replacen(word, &cased_as(word, &wrong), 1)))
    })?;
    words[at] = wrong;
    let single = |text: &str, label| Some((Pair::single(text, usize::MAX).ok()?, label));
    Some(vec![single(text, Label::Acceptable)?, single(&words.join(" "), Label::Unacceptable)?])
}

type Mistake = fn(&str, &mut Rng) -> Option<String>;

const MISTAKES: [Mistake; 7] = [
    // "a" is a preposition too, and then another word may fit as well.
    |word, rng| other_form(DETERMINERS, word, rng).filter(|_| word != "a"),
    |word, rng| other_form(VERBS, word, rng),
    |word, rng| slip(CRASE, |right| right == word, rng).map(|(_, wrong)| wrong.to_owned()),
    |word, rng| {
        slip(CONFUSED, |right| right == word, rng).map(|(_, wrong)| wrong.replace('_', " "))
    },
    |word, rng| {
        let (right, wrong) = slip(SPELLINGS, |right| word.len() > 4 && word.contains(right), rng)?;
        Some(word.replacen(right, wrong, 1))
    },
    wrong_ending,
    wrong_ending,
];

fn wrong_ending(word: &str, rng: &mut Rng) -> Option<String> {
    let (right, wrong) = slip(ENDINGS, |right| word.len() > 5 && word.ends_with(right), rng)?;
    Some(format!("{}{wrong}", word.strip_suffix(right)?))
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.split(';').map(|row| row.split_whitespace().collect())
}

/// Another word of the row that has this one.
fn other_form(table: &str, word: &str, rng: &mut Rng) -> Option<String> {
    let mut row = rows(table).find(|row| row.contains(&word))?;
    row.retain(|&form| form != word);
    rng.choice(row).map(str::to_owned)
}

/// The head of a row that `applies`, and one of the mistakes for it.
fn slip<'a>(
    table: &'a str,
    applies: impl Fn(&str) -> bool,
    rng: &mut Rng,
) -> Option<(&'a str, &'a str)> {
    let row = rng.choice(Vec::from_iter(rows(table).filter(|row| applies(row[0]))))?;
    Some((row[0], rng.choice(&row[1..])?))
}

fn cased_as(model: &str, word: &str) -> String {
    let mut letters = word.chars();
    match letters.next().filter(|_| model.starts_with(char::is_uppercase)) {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => word.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_twin_differs_in_one_word_and_spares_names() {
        let text = "As meninas foram à praça com a Conceição.";
        let sound = (Pair::single(text, 100).unwrap(), Label::Acceptable);
        let made = (0..400)
            .filter_map(|seed| twins(std::slice::from_ref(&sound), &mut Rng::with_seed(seed)));
        let wrong = Vec::from_iter(made.map(|twins| {
            assert_eq!((&twins[0], &twins[1].1), (&sound, &Label::Unacceptable));
            twins[1].0.text(Side::Hypothesis).to_owned()
        }));
        assert!(wrong.iter().all(|one| one != text && one.ends_with("Conceição.")));
        for error in ["Os meninas", "meninas foi", "foram a praça", "prassa"] {
            assert!(wrong.iter().any(|one| one.contains(error)), "{error}");
        }
    }
}

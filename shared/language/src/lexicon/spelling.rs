//! Numbers spelt out.

use num2words::Num2Words;

/// The words that say a whole number in digits: "1,794" is "one thousand seven hundred and
/// ninety-four". Any other word comes back as it is.
pub fn spell_out(word: &str) -> Vec<String> {
    match whole_number(word).and_then(|number| Num2Words::new(number).to_words().ok()) {
        Some(spelt) => spelt.split(' ').map(str::to_owned).collect(),
        None => vec![word.to_owned()],
    }
}

/// A form that two words share if they are [spelt out](spell_out) alike. It spares long numbers, which are slow to spell.
pub fn spelt_if_one_word(word: &str) -> String {
    match whole_number(word) {
        Some(number @ 100..) => number.to_string(),
        _ => spell_out(word).concat(),
    }
}

fn whole_number(word: &str) -> Option<i64> {
    let digits = word.trim_end_matches(['.', ',']).replace(',', "");
    digits.parse::<u64>().ok()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_numbers_are_spelt() {
        let spelt = ["8", "1,794.", "0", "3.5", "b2b", "-4"].map(|word| spell_out(word).join(" "));
        let long = "one thousand seven hundred and ninety-four";
        assert_eq!(spelt, ["eight", long, "zero", "3.5", "b2b", "-4"]);
        assert_eq!(
            ["99", "1,794.", "eight"].map(spelt_if_one_word),
            ["ninety-nine", "1794", "eight"]
        );
    }
}

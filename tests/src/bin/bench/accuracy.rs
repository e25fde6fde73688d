//! The figures of `docs/results.md` that `eval --suite` does not give.

use tests::{Shell, column, data, planted_claims, records};

pub fn run() {
    let Some(_) = data() else { return };
    for (method, file, measure) in [
        ("relations", "sick-test", "pearson"),
        ("relations", "msrp-test", "accuracy"),
        ("svm", "assin-ptbr-test", "macro_f1"),
        ("cnn", "cola-pt-dev", "mcc"),
        ("bilstm", "cola-pt-dev", "mcc"),
    ] {
        let figure = column(&Shell::connected().json(&["eval", file, "-m", method]), measure)[0];
        println!("{method} on {file}: {measure} {figure:.3}");
    }
    for (corpus, [total, found, invented]) in
        planted_claims(&records("msrp/msr_paraphrase_train.txt").unwrap())
    {
        println!(
            "{corpus}: of {total} claims, {found} found with their passage, {invented} entailed without it"
        );
    }
}

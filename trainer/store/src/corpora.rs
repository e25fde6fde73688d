//! The public corpora that go by a name, such as `rte3-test`.

use super::resources::converted;

/// It opens the name of pairs that a generator makes.
pub const GENERATED: &str = "generated:";

pub const DEV_SETS: [&str; 3] = ["rte1-dev", "rte2-dev", "rte3-dev"];
pub const TEST_SETS: [&str; 3] = ["rte1-test", "rte2-test", "rte3-test"];
/// The training sets, the dev sets and the test sets, each Brazilian and then European.
pub const ASSIN_SETS: [&str; 6] = [
    "assin-ptbr-train",
    "assin-ptpt-train",
    "assin-ptbr-dev",
    "assin-ptpt-dev",
    "assin-ptbr-test",
    "assin-ptpt-test",
];

/// The training set, then the test set.
pub const MSRP_SETS: [&str; 2] = ["msrp-train", "msrp-test"];

/// The training set, then the dev set.
pub const COLA_PT_SETS: [&str; 2] = ["cola-pt-train", "cola-pt-dev"];

/// The other known names, each with its resource and its files there, which are joined.
const OTHER_SETS: [[&str; 3]; 9] = [
    [COLA_PT_SETS[0], "cola-pt", "train.tsv"],
    [COLA_PT_SETS[1], "cola-pt", "dev.tsv"],
    ["cola-train", "cola", "in_domain_train.tsv"],
    ["cola-dev", "cola", "in_domain_dev.tsv out_of_domain_dev.tsv"],
    [MSRP_SETS[0], "msrp", "msr_paraphrase_train.txt"],
    [MSRP_SETS[1], "msrp", "msr_paraphrase_test.txt"],
    ["sick-train", "sick", "SICK_train.txt"],
    ["sick-trial", "sick", "SICK_trial.txt"],
    ["sick-test", "sick", "SICK_test_annotated.txt"],
];

/// The resource that has the corpus of this `name`, and its files there.
pub fn locate(name: &str) -> Option<(&str, String)> {
    if [DEV_SETS, TEST_SETS].concat().contains(&name) {
        Some(("rte", format!("{}.xml", name.replace('-', "_"))))
    } else if ASSIN_SETS.contains(&name) {
        Some(("assin", format!("{name}.xml")))
    } else if let Some([_, resource, files]) = OTHER_SETS.iter().find(|set| set[0] == name) {
        Some((resource, (*files).to_owned()))
    } else {
        Some((name, converted(name)?))
    }
}

/// Those that a message offers.
pub fn usual_names() -> Vec<&'static str> {
    [&DEV_SETS[..], &TEST_SETS, &ASSIN_SETS, &OTHER_SETS.map(|set| set[0])].concat()
}

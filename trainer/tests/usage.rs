//! Wrong usage. Having a test here also makes cargo build the binary that `tests/` runs.

use std::process::Command;

#[test]
fn wrong_usage_exits_with_2_and_says_what_is_possible() {
    let cases: [(&[&str], &str); 4] = [
        (&[], "Commands:"),
        (&["classify", "a", "b", "-m", "oracle"], "lexical-overlap"),
        (&["train", "--device", "tpu"], "gpu:N"),
        (&["train", "--rate", "0"], "above 0"),
    ];
    for (arguments, expected) in cases {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sequitur"));
        // As an installed binary is started.
        let output = command.args(arguments).env_remove("CARGO_PKG_NAME").output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{message}");
        assert!(message.contains(expected), "{message}");
    }
}

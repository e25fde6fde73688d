//! Commands for the user to type next.

use std::path::Path;

/// Whether this is `cargo run -p trainer` in a clone, not an installed binary.
pub fn started_by_cargo() -> bool {
    std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "trainer")
}

/// What the user types to run this program.
fn program() -> &'static str {
    if started_by_cargo() { "cargo run -p trainer --" } else { "sequitur" }
}

/// What the user types to go on with a run.
pub fn resume_command(run: &Path) -> String {
    format!("{} train --resume {}", program(), shell_words::quote(&run.to_string_lossy()))
}

/// What to type in a shell to serve `model`.
pub fn serve_command(model: &Path) -> String {
    let in_clone = started_by_cargo() && Path::new("scripts/serve").is_file();
    let program = if in_clone { "scripts/serve" } else { "sequitur serve" };
    let model = model.to_string_lossy();
    format!("{program} --model {}", shell_words::quote(&model))
}

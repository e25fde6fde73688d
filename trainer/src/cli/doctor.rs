//! `doctor`: the device, the cache, and what is missing. It downloads nothing.

use anyhow::Result;
use sequitur::models::ModelId;
use sequitur::unstable::Kernel;
use serde_json::json;
use store::models::checkpoint_name;
use store::resources::Resources;
use store::tables::{ANALYSER, VECTORS, WORDNET};
use store::terminal::output::{self, Output};

use crate::site;

pub fn run(resources: &Resources, output: Output) -> Result<()> {
    let offline = &resources.offline();
    let fetched = |is_there: bool| {
        if is_there {
            Ok("present".to_owned())
        } else {
            Err("missing: run sequitur fetch".to_owned())
        }
    };
    let has = |model| checkpoint_name(model).and_then(|name| offline.hub_files(&name)).is_ok();
    let findings = [
        ("version", Ok(env!("CARGO_PKG_VERSION").to_owned())),
        (
            "inference",
            Ok(format!(
                "on the CPU ({}, {})",
                Kernel::chosen().name,
                store::terminal::output::counted(rayon::current_num_threads(), "thread")
            )),
        ),
        ("training", training()),
        (
            "page",
            site::find_page(None)
                .map(|page| page.display().to_string())
                .map_err(|error| error.to_string()),
        ),
        ("analyser", fetched(ANALYSER.open(offline).is_ok())),
        ("wordnet", fetched(WORDNET.open(offline).is_ok())),
        ("vectors", fetched(VECTORS.open(offline).is_ok())),
        ("encoder", fetched(has(ModelId::Roberta))),
        ("deberta", fetched(has(ModelId::Deberta))),
        ("large", fetched(has(ModelId::Large))),
        ("multilingual", fetched(has(ModelId::Multilingual))),
        ("labelling", fetched(ModelId::FOR_LABELS.into_iter().all(has))),
        ("rte", fetched(offline.files("rte").is_ok())),
        ("cache", Ok(cache(resources))),
    ];
    for (part, finding) in findings {
        let (Ok(detail) | Err(detail)) = &finding;
        match output {
            Output::Json => output::json_line(
                &json!({ "part": part, "ok": finding.is_ok(), "detail": detail }),
            )?,
            Output::Text => output::text_line(&format!(
                "{} {part:<12} {detail}",
                if finding.is_ok() { "ok" } else { "--" }
            ))?,
        }
    }
    Ok(())
}

#[cfg(feature = "burn")]
fn training() -> Result<String, String> {
    let hardware = crate::finetune::Hardware::choose(crate::system::device::DeviceChoice::Auto);
    hardware
        .map(|hardware| format!("on {}", hardware.describe()))
        .map_err(|error| format!("{error:#}"))
}

#[cfg(not(feature = "burn"))]
fn training() -> Result<String, String> {
    Err("this build cannot fine-tune RoBERTa: install it with its default features".to_owned())
}

fn cache(resources: &Resources) -> String {
    let files = walkdir::WalkDir::new(resources.cache()).into_iter().flatten();
    let bytes: u64 =
        files.filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum();
    format!("{} ({} MB); SEQUITUR_CACHE moves it", resources.cache().display(), bytes / 1_000_000)
}

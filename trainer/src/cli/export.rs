//! `export`: a bundle for the page, or a folder for `transformers`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sequitur::encoder::{Checkpoint, write_bundle, write_hugging_face};
use sequitur::{Pair, ReadOptions};
use serde_json::json;
use store::agreement::{Agreement, announce};
use store::files;
use store::models::{Named, Neural, equipped};
use store::resources::Resources;
use store::run::{Fit, RUN, Run};
use store::terminal::hints;
use store::terminal::output::Output;

use crate::cli::arguments::reading::ReadArguments;
use crate::data::input::Input;
use crate::report::card::{CARD_FILE, card};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sequitur export runs/roberta --out bundle --check rte3-test
  sequitur export runs/roberta --out model --format hf")]
pub struct Arguments {
    /// A run of roberta, cnn or bilstm; or a Hugging Face folder or hub name, to export it as it is
    run: String,

    /// The folder to write, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[arg(long, default_value = "bundle")]
    format: Format,

    /// The pairs on which a bundle is compared with f32 [default: a run's own, or 64 built in]
    #[arg(long, value_name = "FILE")]
    check: Option<String>,

    #[command(flatten)]
    reading: ReadArguments,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// In int8, for the page and the library
    Bundle,
    /// In f32, for transformers
    Hf,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let Arguments { run, out, format, check, reading } = arguments;
    let named = Named::open(&run)?;
    files::check_free(&out)?;
    let neural = match named {
        Named::Neural(neural) => neural,
        Named::Sentence(sentence, _) => {
            ensure!(
                format == Format::Bundle && check.is_none(),
                "--format and --check are for a roberta run."
            );
            files::write(&out, &sentence.bundle(resources)?)?;
            let path = out.to_string_lossy();
            let serve = hints::serve_command(&out);
            let text = format!("Wrote the bundle {path}. To serve it:\n  {serve}");
            return Ok(output.print(&json!({ "bundle": path, "serve": serve }), &text)?);
        }
        Named::Parameters(..) => {
            let serve = hints::serve_command(Path::new(&run));
            bail!("Only a network's run needs exporting. Serve this one as it is: {serve}");
        }
    };
    let pairs = check.map(|name| read(&name, &reading.options(), resources)).transpose()?;
    let (checkpoint, provenance) = neural.checkpoint(resources)?;
    let widths = neural.bit_widths().filter(|_| format == Format::Bundle);
    let mut record = match neural {
        Neural::Run(run, _) => Some(run),
        Neural::Shipped(encoder) => Some(RUN.read(encoder.run)?),
        Neural::Bundle(_) | Neural::Pretrained(_) => None,
    };
    // What the run measured was int8, and says nothing of fewer bits.
    if let (Some(Run { fit: Fit::Roberta(tuning), .. }), Some(_)) = (&mut record, widths) {
        tuning.agreement = None;
    }
    let run = record.as_ref().and_then(|run| Some((run, run.tuning()?)));
    let card = run.map(|(run, tuning)| card(run, tuning, checkpoint.readout())).transpose()?;
    let card = card.map(|card| (CARD_FILE.to_owned(), card));

    if format == Format::Hf {
        files::write(&out, &write_hugging_face(checkpoint).into_iter().chain(card).collect())?;
        let text =
            format!("Wrote {}, which AutoModelForSequenceClassification loads.", out.display());
        return Ok(output.print(&json!({ "folder": out.to_string_lossy() }), &text)?);
    }
    let (agreement, quantized) = match (pairs, run.and_then(|(_, tuning)| tuning.agreement.clone()))
    {
        (None, Some(recorded)) => (recorded, checkpoint.quantized()),
        (pairs, _) => {
            let quantized = checkpoint.clone().quantized_to(widths)?;
            let pairs = pairs.unwrap_or_else(Agreement::probes);
            (compare([checkpoint, quantized.clone()], &pairs, resources)?, quantized)
        }
    };
    let files = write_bundle(quantized, provenance)?.into_iter().chain(card).collect();
    files::write(&out, &files)?;
    announce(&out, &files, &agreement, output)
}

fn read(name: &str, options: &ReadOptions, resources: &Resources) -> Result<Vec<Pair>> {
    let input = Input::find(name, resources)?;
    let pairs = input.reader(options)?.map(|record| record?.pair());
    pairs.collect::<Result<_, _>>().with_context(|| input.failure())
}

/// The first checkpoint is in f32, and the second is what it was quantised to.
fn compare(both: [Checkpoint; 2], pairs: &[Pair], resources: &Resources) -> Result<Agreement> {
    let [exact, quantized] = both.map(|checkpoint| equipped(checkpoint.into(), resources));
    Agreement::measure(&exact?, &quantized?, &Vec::from_iter(pairs))
}

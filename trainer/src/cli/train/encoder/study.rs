//! The mean and the spread of a study's runs, for each point of its grid.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use store::files;
use store::run::{RUN, Run, STUDY};
use store::scores::mean_and_spread;
use store::terminal::hints;
use store::terminal::output::{Output, Table, figure};

use super::job::Job;
use crate::cli::train::run_files::REPORT_FILE;
use crate::cli::train::run_folder::RunFolder;
use crate::recipe::Trial;
use crate::report::html;

/// A line of `train --json`.
#[derive(Serialize)]
struct Line<'a> {
    setting: &'a str,
    file: String,
    measure: &'static str,
    /// One for each run that has one.
    values: Vec<f64>,
    mean: Option<f64>,
    /// The sample standard deviation.
    spread: Option<f64>,
}

pub fn describe(Trial { setting, recipe, fold }: &Trial) -> String {
    let fold = fold.map(|fold| format!(", fold {}", fold.index + 1)).unwrap_or_default();
    format!("{setting} seed {}{fold}", recipe.seed).trim().to_owned()
}

pub fn conclude(job: &Job, home: &mut RunFolder, output: Output) -> Result<()> {
    let mut lines = Vec::<Line<'_>>::new();
    for (index, Trial { setting, .. }) in job.trials.iter().enumerate() {
        let run: Run =
            RUN.read(&files::read(&job.folder_of(index, &home.working).join(RUN.file))?)?;
        for score in run.scores {
            let (measure, value) = score.measures.figures().1[0];
            let at =
                lines.iter().position(|line| line.setting == setting && line.file == score.file);
            let at = at.unwrap_or_else(|| {
                lines.push(Line {
                    setting,
                    file: score.file,
                    measure,
                    values: Vec::new(),
                    mean: None,
                    spread: None,
                });
                lines.len() - 1
            });
            lines[at].values.extend(value);
        }
    }
    for line in &mut lines {
        (line.mean, line.spread) = mean_and_spread(&line.values);
    }

    // Never by a test file, whose score would then flatter.
    let best_by = |file| {
        let candidates = lines.iter().filter(|line| line.file == file);
        candidates.reduce(|best, line| if line.mean > best.mean { line } else { best })
    };
    let best =
        best_by("fold").or_else(|| best_by("held-out")).filter(|line| !line.setting.is_empty());
    let first =
        job.trials.iter().position(|trial| best.is_none_or(|best| best.setting == trial.setting));
    let serve = hints::serve_command(&job.folder_of(first.unwrap_or(0), &home.path));
    let choice =
        best.map(|best| format!("The best by its {} pairs is {}. ", best.file, best.setting));

    let names = (0..job.trials.len())
        .map(|index| job.folder_of(index, Path::new("")).display().to_string());
    let runs = Vec::from_iter(
        names.zip(job.trials.iter().map(describe)).map(|(name, trial)| vec![name, trial]),
    );
    let header = ["setting", "file", "runs", lines[0].measure, "± standard deviation"];
    let table = Table::new("Means", &header, lines.iter().map(Line::row));
    let body = maud::html! {
        (html::table(&table))
        p { (choice.as_deref().unwrap_or("")) }
        (html::table(&Table::new("Runs", &["folder", "is"], runs.iter().cloned())))
    };
    home.write(REPORT_FILE, html::page("Study", body).as_bytes())?;
    let best = best.map(|best| best.setting);
    home.write(STUDY.file, &STUDY.write(&json!({ "runs": runs, "means": lines, "best": best })))?;
    home.conclude()?;
    let study = &home.path;

    output.print_table(&lines, &table)?;
    let text = format!(
        "Wrote the study {}. {}To serve a run:\n  {serve}",
        study.display(),
        choice.unwrap_or_default()
    );
    Ok(output
        .print(&json!({ "study": study.to_string_lossy(), "best": best, "serve": serve }), &text)?)
}

impl Line<'_> {
    fn row(&self) -> Vec<String> {
        let setting = if self.setting.is_empty() { "as given" } else { self.setting };
        vec![
            setting.to_owned(),
            self.file.clone(),
            self.values.len().to_string(),
            figure(self.mean),
            figure(self.spread),
        ]
    }
}

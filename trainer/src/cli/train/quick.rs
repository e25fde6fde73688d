//! What the trainings that keep no checkpoint share: reading the files, scoring, and writing the run.

use anyhow::Result;
use sequitur::{Label, Method, Pair, Workbench};
use serde_json::json;
use store::files::Files;
use store::models::TaskSpec;
use store::resources::Resources;
use store::run::{DataFile, Fit, RUN, Run};
use store::scores::{self, Score};
use store::terminal::hints;
use store::terminal::output::Output;

use super::options::Arguments;
use super::run_folder::RunFolder;
use crate::data::labelled::Labelled;
use crate::scoring;

pub struct QuickTraining {
    /// Those of all the training files.
    pub pairs: Vec<(Pair, Label)>,
    data: Vec<DataFile>,
    tests: Vec<Labelled>,
    folder: RunFolder,
}

impl QuickTraining {
    /// Reads the files, and takes a folder for the run, which will have the files `written`.
    pub fn begin(arguments: &Arguments, written: &[&str], resources: &Resources) -> Result<Self> {
        let task = *arguments.method.tasks().last().expect("a method has a task");
        let options = TaskSpec::from(task).reading(arguments.reading.options());
        let [training, tests] =
            arguments.sets().map(|names| Labelled::open_all(&names, task, &options, resources));
        let training = training?;
        let tests = tests?;
        let folder = RunFolder::lock(arguments.out())?;
        folder.check_free(written, arguments.overwrite)?;
        let data = training.iter().map(DataFile::from).collect();
        let pairs = training.into_iter().flat_map(|file| file.pairs).collect();
        Ok(Self { pairs, data, tests, folder })
    }

    /// On `sample` of the training pairs, and on each test file.
    pub fn score(
        &self,
        workbench: &Workbench,
        methods: &[&Method],
        sample: &[(Pair, Label)],
    ) -> Result<Vec<Score>> {
        let mut scores = scoring::score(workbench, methods, "training", sample)?;
        for test in &self.tests {
            scores.extend(scoring::score(workbench, methods, &test.name, &test.pairs)?);
        }
        Ok(scores)
    }

    /// Writes the run with its `files`, and prints the scores and what to do next.
    pub fn finish(
        self,
        fit: Fit,
        scores: Vec<Score>,
        files: &Files,
        can_be_served: bool,
        output: Output,
    ) -> Result<()> {
        let run = Run { fit, data: self.data, scores };
        let mut folder = self.folder;
        folder.begin()?;
        files.iter().try_for_each(|(name, contents)| folder.write(name, contents))?;
        folder.write(RUN.file, &RUN.write(&run))?;
        folder.conclude()?;

        output.print_table(&run.scores, &scores::table(&run.scores))?;
        let path = folder.path.display().to_string();
        if !can_be_served {
            let text = format!("Wrote the run {path}. Use it with the same vectors.");
            return Ok(output.print(&json!({ "run": path }), &text)?);
        }
        let serve = hints::serve_command(&folder.path);
        let text = format!("Wrote the run {path}. To serve it:\n  {serve}");
        Ok(output.print(&json!({ "run": path, "serve": serve }), &text)?)
    }
}

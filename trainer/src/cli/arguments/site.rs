//! What a site offers.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use sequitur::Language;
use sequitur::models::ModelId;
use store::resources::Resources;

use super::models::ModelArguments;
use crate::site::{Site, find_page};

#[derive(clap::Args)]
pub struct SiteArguments {
    #[command(flatten)]
    pub models: ModelArguments,

    /// A lesson of your own, to come before those that ship; repeat it for several
    #[arg(long = "lesson", value_name = "FILE")]
    lessons: Vec<PathBuf>,

    /// Leave out the Portuguese and grammar tasks, which take downloads of 1,050 MB
    #[arg(long)]
    no_portuguese: bool,

    /// Do not offer the larger models for English, which take downloads of 760 MB
    #[arg(long)]
    no_deberta: bool,

    /// Only list what the first screen does without, which the server makes when a visitor first asks
    #[arg(long, hide = true)]
    on_demand: bool,

    /// The folder of the built page
    #[arg(long, value_name = "DIR")]
    page: Option<PathBuf>,
}

impl SiteArguments {
    pub fn site(&self) -> Site<'_> {
        let is_offered = |model: &ModelId| match model {
            ModelId::Deberta | ModelId::ZeroShot => !self.no_deberta,
            ModelId::Vectors => true,
            _ => model.info().language != Some(Language::English) && !self.no_portuguese,
        };
        Site {
            models: &self.models.names,
            lessons: &self.lessons,
            page: self.page.clone(),
            encoders: ModelId::ALL.into_iter().filter(is_offered).collect(),
            has_portuguese: !self.no_portuguese,
            on_demand: self.on_demand,
        }
    }

    pub fn has_page(&self) -> bool {
        self.page.is_some() || find_page(None).is_ok()
    }

    /// Writes those in the folder `site`, but for what is made on demand, by `sequitur site` in a process of its own. Making them loads every model,
    /// and a server should not hold on to that memory.
    pub fn write_apart(&self, site: &Path, resources: &Resources) -> Result<()> {
        let flag = |name: &str, value: &OsStr| OsString::from_iter([name.as_ref(), value]);
        let status = Command::new(env::current_exe()?)
            .args(["site".into(), "--on-demand".into(), flag("--out=", site.as_ref())])
            .args(self.models.names.iter().map(|name| flag("--model=", name.as_ref())))
            .args(self.lessons.iter().map(|path| flag("--lesson=", path.as_ref())))
            .args(self.page.iter().map(|path| flag("--page=", path.as_ref())))
            .args(self.no_portuguese.then_some("--no-portuguese"))
            .args(self.no_deberta.then_some("--no-deberta"))
            .args(resources.offline.then_some("--offline"))
            .stdout(Stdio::null())
            .status()?;
        ensure!(status.success(), "The page cannot be served.");
        Ok(())
    }
}

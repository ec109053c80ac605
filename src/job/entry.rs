//! The way from a front end's request to a finished job.

use std::path::{Path, PathBuf};

use super::delivery::{self, Out, Report};
use super::finished::Finished;
use super::run::Run;
use super::running::Running;
use crate::base::notice::{job, option};
use crate::base::output::{Outputs, create_folder};
use crate::options::{self, Declaration, Group, Kind, Options, Value, declarations};
use crate::report::html::Provenance;
use crate::report::{Format, Outcome};
use crate::{Context, Error, Result};

/// Options in, a result out. The struct's doc comment is the job's help.
pub(crate) trait Job: Options + Default + Send + 'static {
    /// As in `match` or `gallery list`.
    const NAME: &str;
    const ALIAS: Option<&str> = None;
    /// Whether it takes `report` and `figures`.
    const HAS_REPORT: bool = true;
    /// Whether the command line has it. A job that only makes sense to a program writes no files.
    const IS_COMMAND: bool = true;

    fn run(self, run: &mut Run) -> Result<Box<dyn Outcome>>;
}

/// What a front end asks of a job.
#[derive(Default)]
#[non_exhaustive]
pub struct Request {
    /// By the options' declared names. Those left out have their defaults.
    pub values: Vec<(String, Value)>,
    /// For progress, notices and cancelling. The rest of it is set by options.
    pub context: Context,
    /// Whether to print the result, and not to keep values for a program.
    pub prints: bool,
    /// What is known already, of the call and of data that was read earlier.
    pub provenance: Provenance,
    /// The files that such data came from.
    pub inputs: Vec<PathBuf>,
}

type Work = Box<dyn FnOnce(&mut Run) -> Result<Box<dyn Outcome>> + Send>;
pub(crate) type Values = Vec<(String, Value)>;

/// A job, as front ends see it.
pub struct Entry {
    /// As in `match` or `gallery list`.
    pub name: &'static str,
    /// Another spelling of the name.
    pub alias: Option<&'static str>,
    /// Whether the command line has it.
    pub is_command: bool,
    about: &'static str,
    has_report: bool,
    own: fn() -> Vec<Declaration>,
    prepare: fn(&mut Values) -> Result<Work>,
}

impl Entry {
    pub(crate) const fn of<J: Job>() -> Self {
        Self {
            name: J::NAME,
            alias: J::ALIAS,
            is_command: J::IS_COMMAND,
            about: J::ABOUT,
            has_report: J::HAS_REPORT && J::IS_COMMAND,
            own: declarations::<J>,
            prepare: |values| {
                let job: J = options::set(values)?;
                Ok(Box::new(move |run| job.run(run)))
            },
        }
    }

    /// A line that says what it does, and then its help.
    pub fn about(&self) -> String {
        let lines = self.about.lines().map(|line| line.strip_prefix(' ').unwrap_or(line));
        Vec::from_iter(lines.filter(|line| !line.starts_with("```"))).join("\n")
    }

    /// The options that every job has.
    pub fn running_options() -> Vec<Declaration> {
        in_group(Group::Running, declarations::<Running>()).collect()
    }

    /// All its options, in the order of their groups.
    pub fn options(&self) -> Vec<Declaration> {
        let mut all = (self.own)();
        // Where a job has an `out` of its own, that names what it makes.
        if self.is_command && all.iter().all(|own| own.name != "out") {
            all.extend(in_group(Group::Output, declarations::<Out>()));
        }
        if self.has_report {
            all.extend(in_group(Group::Output, declarations::<Report>()));
        }
        all.extend(Self::running_options());
        all.sort_by_key(|declaration| declaration.group);
        all
    }

    /// Checks the options and the names of the outputs, does the work, and writes what was asked.
    pub fn run(&self, request: Request) -> Result<Finished> {
        let Request { mut values, context, prints, mut provenance, inputs } = request;
        let mut outputs = self.planned_outputs(&values)?;
        outputs.protect(&inputs)?;
        let work = (self.prepare)(&mut values)?;
        let Out { out } = options::set(&mut values)?;
        let report: Report = options::set(&mut values)?;
        let running: Running = options::set(&mut values)?;
        let out = out.map(|out| out.0);
        let format = delivery::format_of(out.as_deref().unwrap_or(Path::new("-")), running.format)?;

        let context = running.applied_to(context)?;
        provenance.settings.push(("Seed".into(), context.seed().to_string()));
        let shows_figures = !prints || report.is_wanted() || format == Format::Html;
        let mut run = Run {
            context: context.clone(),
            returns_values: !prints,
            shows_figures,
            shows_tables: shows_figures || format == Format::Table,
            out,
            value: None,
            provenance,
            outputs,
        };
        let outcome = context.install(|| work(&mut run))?;
        report.write(&*outcome, &mut run)?;
        delivery::deliver(&*outcome, running.format, &mut run)?;
        let Run { value, provenance, outputs, .. } = run;
        Ok(Finished { value, inputs: outputs.into_inputs(), provenance, outcome })
    }

    /// Also refuses an option that the job does not have.
    fn planned_outputs(&self, values: &Values) -> Result<Outputs> {
        let (declared, mut outputs, mut files) = (self.options(), Outputs::default(), Vec::new());
        // A value that is not a name is refused later, together with the name of its option.
        let path = |value: &Value| value.clone().into_path().ok();
        for (name, value) in values {
            match declared.iter().find(|one| one.name == *name).map(|one| one.kind) {
                // Folders come first, so that a file may go into one.
                Some(Kind::Folder) => path(value).map_or(Ok(()), |path| create_folder(&path))?,
                Some(Kind::Output) => files.extend(path(value)),
                Some(Kind::Input) => outputs.protect(&value.paths())?,
                Some(_) => {}
                None => {
                    let (job, option) = (job(self.name), option(name));
                    return Err(Error::Request(format!("{job} does not take {option}. Drop it.")));
                }
            }
        }
        files.iter().try_for_each(|path| outputs.plan(path))?;
        Ok(outputs)
    }
}

fn in_group(group: Group, all: Vec<Declaration>) -> impl Iterator<Item = Declaration> {
    all.into_iter().map(move |declaration| Declaration { group, ..declaration })
}

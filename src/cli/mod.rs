//! The `cogprint` command: arguments in, results out, one file a command.

mod corpus_args;
mod global_args;
mod invocation;
mod model_args;
mod pattern_args;
mod progress;
mod report_args;

mod audit;
mod collect;
mod completions;
mod convert;
mod enrol;
mod explain;
mod gallery;
mod identify;
mod indices;
mod inspect;
mod man;
mod matching;
mod predict;
mod scores;
mod simulate;
mod study;
mod train;
mod verify;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{Backend, Error, Result};
use corpus_args::CorpusArgs;
#[cfg(feature = "python")]
pub(crate) use global_args::parse_size;
use global_args::{Format, GlobalArgs};
use invocation::Invocation;
use pattern_args::PatternArgs;
use report_args::ReportArgs;

const RECIPES: &str = "\
Recognise an author from the \"random\" sequences they make up.

  How well can my participants be told apart?
    cogprint match data.xlsx --report match.html

  Who made this sequence?
    cogprint enrol lab.gallery first-visits/
    cogprint identify lab.gallery unknown.txt

  How random are a language model's coin flips?
    cogprint audit replies.csv --kind coins --by model";

#[derive(Parser)]
#[command(name = "cogprint", bin_name = "cogprint", about = RECIPES, max_term_width = 100)]
#[command(arg_required_else_help = true)]
#[command(after_help = "Exit status: 0 done or found, 1 no match, 2 error.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalArgs,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one for each run")]
enum Command {
    Match(matching::Args),
    Inspect(inspect::Args),
    Convert(convert::Args),
    #[command(visible_alias = "enroll")]
    Enrol(enrol::Args),
    Identify(identify::Args),
    Verify(verify::Args),
    Gallery(gallery::Args),
    Study(study::Args),
    Indices(indices::Args),
    Explain(explain::Args),
    Audit(audit::Args),
    Collect(collect::Args),
    Train(train::Args),
    Predict(predict::Args),
    Scores(scores::Args),
    Simulate(simulate::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// How a command ended, if not in an error.
enum Outcome {
    Done,
    NoMatch,
}

impl Command {
    fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        match self {
            Self::Match(args) => args.run(invocation),
            Self::Inspect(args) => args.run(invocation),
            Self::Convert(args) => args.run(invocation),
            Self::Enrol(args) => args.run(invocation),
            Self::Identify(args) => args.run(invocation),
            Self::Verify(args) => args.run(invocation),
            Self::Gallery(args) => args.run(invocation),
            Self::Study(args) => args.run(invocation),
            Self::Indices(args) => args.run(invocation),
            Self::Explain(args) => args.run(invocation),
            Self::Audit(args) => args.run(invocation),
            Self::Collect(args) => args.run(invocation),
            Self::Train(args) => args.run(invocation),
            Self::Predict(args) => args.run(invocation),
            Self::Scores(args) => args.run(invocation),
            Self::Simulate(args) => args.run(invocation),
            Self::Completions(args) => args.run(invocation),
            Self::Man(args) => args.run(invocation),
        }
    }
}

/// Names the backend in use. The parser stops at `--version`, so `--backend` is looked up here.
fn version(arguments: &[OsString]) -> String {
    let words: Vec<&str> =
        arguments.iter().flat_map(|one| one.to_str()).flat_map(|one| one.split('=')).collect();
    let forced = words.windows(2).rfind(|pair| pair[0] == "--backend");
    let backend = forced.and_then(|pair| pair[1].parse().ok()).unwrap_or_else(Backend::best);
    format!("{} (backend {backend})", env!("CARGO_PKG_VERSION"))
}

/// Runs a command line, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let matches = Cli::command().version(version(&arguments)).try_get_matches_from(&arguments);
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    let outcome = Invocation::new(&cli.global, &arguments)
        .and_then(|mut invocation| cli.command.run(&mut invocation));
    match outcome {
        Ok(Outcome::Done) => 0,
        Ok(Outcome::NoMatch) => 1,
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            invocation::say("error", &error.to_string());
            if matches!(error, Error::Cancelled) { progress::INTERRUPTED } else { 2 }
        }
    }
}

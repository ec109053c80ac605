//! `cogprint simulate`.

use super::model_args::ModelArgs;
use super::{Format, Invocation, Outcome};
use crate::likelihood::Model;
use crate::report::{Cell, write_csv};
use crate::simulate::{self, Lcg, SimulateOptions, Source};
use crate::{Alphabet, Error, Result, Sequence};

/// Print a made-up corpus as CSV, to try the program or plan a study
#[derive(clap::Args)]
pub(super) struct Args {
    /// How many authors
    #[arg(long, value_name = "N", default_value_t = SimulateOptions::default().authors)]
    authors: usize,
    /// How many sequences each author makes
    #[arg(long, value_name = "N", default_value_t = SimulateOptions::default().sessions)]
    sessions: usize,
    /// How many symbols in each sequence
    #[arg(long, value_name = "N", default_value_t = SimulateOptions::default().length)]
    length: usize,
    /// The symbols to choose from, as in 1-9 or H,T [default: 1-9; for lcg, the fractions x/M]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    alphabet: Option<Alphabet>,
    /// What chooses the symbols [default: human, or lcg with --lcg]
    #[arg(long, value_enum, ignore_case = true)]
    source: Option<SourceName>,
    /// The generator x = (A*x + C) mod M, and the x before its first value
    #[arg(long, value_name = "A,C,M,START")]
    lcg: Option<Lcg>,
    #[command(flatten)]
    model: ModelArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SourceName {
    /// People with habits of their own
    Human,
    /// A fair die
    Uniform,
    /// The linear congruential generator given with --lcg
    Lcg,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        if invocation.format == Format::Json {
            return Err(Error::Request(
                "simulate prints CSV. For JSON, pipe it into `cogprint convert - --format json`."
                    .into(),
            ));
        }
        let Self { authors, sessions, length, .. } = self;
        let model = self.model.load(self.alphabet.as_ref(), invocation)?;
        let alphabet = self.alphabet.as_ref().or(model.as_ref().map(Model::alphabet)).cloned();
        let source = self.source(model)?;
        let mut options =
            SimulateOptions { authors, sessions, length, source, ..Default::default() };
        if let Some(alphabet) = alphabet {
            options.alphabet = alphabet;
        }
        let labels = options.labels()?;
        let corpus;
        let cells: Box<dyn Iterator<Item = String>> = match self.lcg {
            Some(generator) if self.alphabet.is_none() => {
                let mut fractions = generator.fractions().map(|fraction| format!("{fraction:.12}"));
                let cell = move || fractions.by_ref().take(length).collect::<Vec<_>>().join(" ");
                Box::new(std::iter::repeat_with(cell))
            }
            _ => {
                corpus = simulate::simulate(&options, &invocation.context)?;
                Box::new(corpus.sequences().iter().map(|one| corpus.alphabet().spell(&one.symbols)))
            }
        };
        invocation.note(&["this corpus is simulated. No person made it.".into()]);
        let (column, mark) = Sequence::SIMULATED;
        let rows = labels.zip(cells).map(|((author, session), sequence)| {
            [author, session, sequence, mark.into()].map(Cell::Text)
        });
        let header = ["author", "session", "sequence", column];
        invocation.print_with(|out| write_csv(out, header, rows))?;
        Ok(Outcome::Done)
    }

    fn source(&self, model: Option<Model>) -> Result<Source> {
        let refuse = |message: &str| Err(Error::Request(message.into()));
        match (self.source, self.lcg) {
            (None | Some(SourceName::Human), None) => {
                Ok(model.map_or(Source::Human, |model| Source::Model(model.into())))
            }
            _ if model.is_some() => {
                refuse("--model only goes with --source human. Drop one of them.")
            }
            (None | Some(SourceName::Lcg), Some(generator)) => Ok(Source::Lcg(generator)),
            (Some(SourceName::Uniform), None) => Ok(Source::Uniform),
            (Some(SourceName::Lcg), None) => refuse(
                "--source lcg needs its generator. Add --lcg A,C,M,START, as in 529,0,10002,10.",
            ),
            (Some(_), Some(_)) => refuse("--lcg only goes with --source lcg. Drop one of them."),
        }
    }
}

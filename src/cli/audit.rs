//! `cogprint audit`.

use std::path::{Path, PathBuf};

use super::corpus_args::ReadingArgs;
use super::{Invocation, Outcome, ReportArgs};
use crate::Result;
use crate::audit::{self, AuditOptions, Draws, Kind, Range};
use crate::replies::{self, ReplyOptions, Split};
use crate::report::results;

const EXAMPLES: &str = "\
Examples:
  cogprint audit replies.csv --kind coins --flips 20 --by model,temperature --report coins.html
  cogprint audit picks.jsonl --kind integers --range 1..100 --by model
  cogprint audit replies.csv people.csv --kind coins --by model --parsed parsed.csv";

/// Test how random a language model, a generator or a person is
///
/// Finds the coin flips or numbers in raw replies, compares each group with a fair source, and
/// gives one verdict for each, with the size of every departure.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Tables with a reply a row, plain text, columns of numbers or corpora; - is standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// What was asked for: coins, integers or uniform (decimals) [default: inferred]
    #[arg(long)]
    kind: Option<Kind>,
    /// Audit separately by these columns, as in model,temperature; "file" is always one
    #[arg(long, value_name = "COL,…", value_delimiter = ',')]
    by: Vec<String>,
    /// The column of replies, by name or by number from 1 [default: reply]
    #[arg(long, value_name = "COL")]
    reply_column: Option<String>,
    /// What one reply is in plain text: file, line or paragraph [default: inferred]
    #[arg(long, value_name = "UNIT")]
    split: Option<Split>,
    /// How many flips or numbers were asked for; a list of another length is unusable
    #[arg(long, value_name = "N", visible_alias = "length")]
    flips: Option<usize>,
    /// The chance of heads that was asked for; 1, true and yes count as heads
    #[arg(long, value_name = "CHANCE", default_value_t = 0.5)]
    p: f64,
    /// The numbers that were allowed, as in 1..100 [default: 0..1, or the whole numbers seen]
    #[arg(long, value_name = "MIN..MAX", allow_hyphen_values = true)]
    range: Option<Range>,
    /// The two columns that give each reply its own range
    #[arg(long, value_name = "MIN,MAX", value_parser = two_names, conflicts_with = "range")]
    range_columns: Option<(String, String)>,
    /// list if the draws came one after another, separate if each came from a call of its own
    /// and their order means nothing [default: a list within each reply]
    #[arg(long, value_name = "HOW")]
    draws: Option<Draws>,
    /// Equal bins for the chi-square test; --parsed then gives each number's bin
    #[arg(long, value_name = "N")]
    bins: Option<usize>,
    /// The share of fair sources that a verdict may wrongly fault
    #[arg(long, value_name = "SHARE", default_value_t = 0.05)]
    alpha: f64,
    /// Write how each reply was read; match, enrol and identify take this file as a corpus
    #[arg(long, value_name = "FILE.csv")]
    parsed: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

fn two_names(text: &str) -> std::result::Result<(String, String), &'static str> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [min, max] => Ok((min.into(), max.into())),
        _ => Err("name two columns, as in low,high"),
    }
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let reading = self.reading.options();
        let options = AuditOptions {
            kind: self.kind,
            by: self.by,
            alphabet: reading.alphabet.clone(),
            p: self.p,
            flips: self.flips,
            range: self.range,
            range_columns: self.range_columns,
            draws: self.draws,
            bins: self.bins,
            alpha: self.alpha,
            by_temperature: self.report.is_wanted(),
        };
        let how = ReplyOptions { reply_column: self.reply_column, split: self.split, reading };
        let read = replies::read(&self.paths, &how, &invocation.context)?;
        invocation.protect(&read.files);
        invocation.note(&read.notices);
        invocation.checksum = Some(read.checksum);
        invocation.simulated = read.replies.is_simulated();
        self.report.check(invocation)?;
        self.parsed.iter().try_for_each(|path| invocation.check_output(path))?;

        let parsed = audit::parse(&read.replies, &options, &invocation.context)?;
        let result = parsed.audit(&invocation.context)?;
        invocation.note(&result.notices);
        if let Some(path) = &self.parsed {
            invocation.write_file(path, |out| results::audit::write_parsed(out, &parsed))?;
        }
        let document = results::audit::document(&result);
        self.report.write(&document, invocation)?;
        if self.parsed.as_deref() != Some(Path::new("-")) {
            invocation.print(&result, &document, || results::audit::table(&result))?;
        }
        Ok(Outcome::Done)
    }
}

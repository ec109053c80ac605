//! The flags of every command that reads a corpus.

use std::path::PathBuf;

use super::Invocation;
use crate::input::{self, ReadOptions};
use crate::{Alphabet, Corpus, Result};

#[derive(clap::Args)]
pub(super) struct CorpusArgs {
    /// Files or folders that hold the sequences; - is standard input
    #[arg(required = true, value_name = "CORPUS")]
    paths: Vec<PathBuf>,
    /// The task's symbols in order, as in 1-9 or H,T [default: inferred]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    #[arg(help_heading = "Reading the data")]
    alphabet: Option<Alphabet>,
}

impl CorpusArgs {
    pub(super) fn read(&self, invocation: &mut Invocation) -> Result<Corpus> {
        self.read_expecting(None, invocation)
    }

    /// Reads with the alphabet of a gallery or a model, unless the user declared one.
    pub(super) fn read_expecting(
        &self,
        alphabet: Option<&Alphabet>,
        invocation: &mut Invocation,
    ) -> Result<Corpus> {
        let options = ReadOptions { alphabet: self.alphabet.as_ref().or(alphabet).cloned() };
        let reading = input::read(&self.paths, &options, &invocation.context)?;
        invocation.protect(&reading.files);
        invocation.note(&reading.notices);
        invocation.checksum = Some(reading.checksum);
        Ok(reading.corpus)
    }
}

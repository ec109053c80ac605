//! The flag of every command that can use a trained model.

use std::path::PathBuf;

use super::Invocation;
use crate::likelihood::Model;
use crate::{Alphabet, Result};

#[derive(clap::Args)]
pub(super) struct ModelArgs {
    /// A file from `cogprint train`, or a shipped model: digits-1-9, digits-1-10 or two-symbols
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

impl ModelArgs {
    /// The model asked for, if any. It is refused unless it suits the data's `alphabet`.
    pub(super) fn load(
        &self,
        alphabet: Option<&Alphabet>,
        invocation: &mut Invocation,
    ) -> Result<Option<Model>> {
        invocation.protect(&self.model);
        self.model.as_ref().map(|path| Model::find(path, alphabet)).transpose()
    }
}

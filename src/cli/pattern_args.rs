//! The flags of every command that scores patterns.

use crate::patterns::{Costs, Lengths, PatternOptions, Repeats};

#[derive(clap::Args)]
pub(super) struct PatternArgs {
    /// Pattern lengths from 1 to 8, as in 6, 1-6 or 2,4 [default: 1-6]
    #[arg(long, alias = "length", value_name = "LENGTHS")]
    lengths: Option<Lengths>,
    /// Patterns with two equal neighbours; auto leaves them out from four symbols up
    #[arg(long, value_name = "auto|include|exclude", default_value = "auto")]
    repeats: Repeats,
    /// What an insertion, a deletion, a substitution and a transposition cost in dls
    #[arg(long, value_name = "I,D,S,T", default_value_t)]
    costs: Costs,
}

impl PatternArgs {
    pub(super) fn options(&self) -> PatternOptions {
        PatternOptions { lengths: self.lengths.clone(), repeats: self.repeats, costs: self.costs }
    }
}

//! How random a language model, a generator or a person is, and in which ways not.
//!
//! ```
//! use cogprint::audit::{AuditOptions, Outcome, audit};
//!
//! let mut replies = cogprint::replies::Replies::new();
//! for _ in 0..10 {
//!     replies.push("Here you go: H, T, H, T, H, T, H, T, H, T", [("model", "metronome")]);
//! }
//! let mut options = AuditOptions::default();
//! options.by = vec!["model".into()];
//! let result = audit(&replies, &options, &cogprint::Context::default())?;
//! assert_eq!(result.groups[0].verdict.outcome, Outcome::Departs);
//! # Ok::<(), cogprint::Error>(())
//! ```

mod battery;
mod coins;
mod document;
mod duplicates;
mod grouping;
mod groups;
pub(super) mod job;
mod loops;
mod memory;
mod notices;
mod numbers;
mod options;
mod parsed;
mod result;
mod test;
mod verdict;

#[cfg(test)]
mod calibration;

pub use coins::{Coins, Measure, PromptOrder};
pub use groups::audit;
pub use loops::Loop;
pub use numbers::{Bin, Favourite, Numbers};
pub use options::{AuditOptions, Draws, Kind, Range};
pub use parsed::{Parsed, parse};
pub use result::{Audit, Group};
pub use test::Test;
pub use verdict::{Outcome, Verdict};

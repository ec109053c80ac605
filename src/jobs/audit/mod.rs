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

mod alike;
mod coins;
mod document;
mod groups;
pub(super) mod job;
mod loops;
mod notices;
mod numbers;
mod options;
mod parsed;
mod verdict;

#[cfg(test)]
mod calibration;

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

pub use coins::{Coins, Measure, PromptOrder};
pub use loops::Loop;
pub use numbers::{Bin, Favourite, Numbers};
pub use options::{AuditOptions, Draws, Kind, Range};
pub use parsed::{Parsed, parse};
#[cfg(feature = "cli")]
pub use verdict::{Outcome, Test, Verdict};

use crate::input::replies::{Replies, is_temperature};
use crate::{Context, Result};
use groups::{Auditor, Grouping};

/// The audit of every group of replies.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// What was drawn.
    pub kind: Kind,
    /// The columns that make the groups.
    pub by: Vec<String>,
    /// The chance of heads that the coins were held to.
    pub p: Option<f64>,
    /// The share of fair sources that the verdict may wrongly fault.
    pub alpha: f64,
    /// In order of first appearance.
    pub groups: Vec<Group>,
    /// The groups parted further by a temperature column that is not among `by`, if asked for.
    #[serde(skip)]
    pub by_temperature: Vec<Group>,
    /// What the user should know.
    pub notices: Vec<String>,
}

/// The replies that agree in the grouping columns.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// Each grouping column and its value. In JSON it is an object.
    #[serde(serialize_with = "in_order")]
    pub key: Vec<(String, String)>,
    /// How many replies there are, usable or not.
    pub replies: usize,
    /// How many of them gave no sequence.
    pub unusable: usize,
    /// That number by [reason](crate::input::replies::Unusable::reason).
    pub unusable_reasons: BTreeMap<String, usize>,
    /// How many flips or numbers the usable replies hold.
    pub draws: usize,
    /// What the tests say together.
    pub verdict: Verdict,
    /// Every test, made or not. In JSON it is an object, by name.
    #[serde(serialize_with = "by_name")]
    pub tests: Vec<Test>,
    /// The replies that end in a loop, the longest first and at most 100.
    pub loops: Vec<Loop>,
    /// The figures of coin flips.
    pub coins: Option<Coins>,
    /// The figures of numbers.
    pub numbers: Option<Numbers>,
}

impl Group {
    /// The test with this name, such as `ks`.
    pub fn test(&self, name: &str) -> Option<&Test> {
        self.tests.iter().find(|test| test.name == name)
    }
}

fn in_order<S: Serializer>(
    key: &[(String, String)],
    to: S,
) -> std::result::Result<S::Ok, S::Error> {
    to.collect_map(key.iter().map(|(column, value)| (column, value)))
}

fn by_name<S: Serializer>(tests: &[Test], to: S) -> std::result::Result<S::Ok, S::Error> {
    to.collect_map(tests.iter().map(|test| (test.name, test)))
}

/// Finds the sequences in the replies and tests each group of them.
pub fn audit(replies: &Replies, options: &AuditOptions, context: &Context) -> Result<Audit> {
    parse(replies, options, context)?.audit(context)
}

impl Parsed<'_> {
    /// Tests each group of these replies.
    pub fn audit(&self, context: &Context) -> Result<Audit> {
        let auditor = Auditor::new(self, context);
        let groups = auditor.audit_all(&self.grouping)?;
        let by = self.grouping.names.clone();
        let is_extra = self.options.by_temperature && !by.iter().any(|name| is_temperature(name));
        let by_temperature = match self.replies.column_names().find(|name| is_temperature(name)) {
            Some(name) if is_extra => auditor
                .audit_all(&Grouping::new(self.replies, &[&by[..], &[name.into()]].concat())?)?,
            _ => Vec::new(),
        };
        Ok(Audit {
            kind: self.kind,
            by,
            p: (self.kind == Kind::Coins).then_some(self.options.p),
            alpha: self.options.alpha,
            notices: [self.notices.clone(), notices::about(self, &groups)].concat(),
            groups,
            by_temperature,
        })
    }
}

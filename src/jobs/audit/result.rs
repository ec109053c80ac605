//! What an audit finds.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Coins, Kind, Loop, Numbers, Test, Verdict};

/// The audit of every group of replies.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// What was drawn.
    pub kind: Kind,
    /// The columns that make the groups.
    pub by: Vec<String>,
    /// The chance of heads that the coins were tested against.
    pub p: Option<f64>,
    /// The share of fair sources that the verdict may wrongly reject.
    pub alpha: f64,
    /// In order of first appearance.
    pub groups: Vec<Group>,
    /// The groups split further by a temperature column that is not among `by`, if asked for.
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
    /// The statistics of coin flips.
    pub coins: Option<Coins>,
    /// The statistics of numbers.
    pub numbers: Option<Numbers>,
}

impl Group {
    /// The test with this name, such as `ks`.
    pub fn test(&self, name: &str) -> Option<&Test> {
        self.tests.iter().find(|test| test.name == name)
    }
}

fn in_order<S: Serializer>(key: &[(String, String)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(key.iter().map(|(column, value)| (column, value)))
}

fn by_name<S: Serializer>(tests: &[Test], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(tests.iter().map(|test| (test.name, test)))
}

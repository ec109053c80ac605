//! The indices of groups of sequences: means, differences and test–retest reliability.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{ByIndex, Chance, ChanceLevel, Icc, Mean, Occasions, SequenceIndices, TTest, levels};
use crate::base::notice::option;
use crate::base::words;
use crate::stats::reliability::TwoWay;
use crate::stats::{describe, means};
use crate::{Corpus, Result};

/// Past this many groups each is compared with the first, not with every other.
const MAX_GROUPS_IN_PAIRS: usize = 8;
const MIN_PAIRS: usize = 2;

/// The indices by session or condition.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The column whose values form the groups.
    pub by: String,
    /// One for each value of that column.
    pub groups: Vec<Group>,
    /// The groups compared two at a time.
    pub differences: Vec<Comparison>,
    /// Agreement between sessions; `None` unless three authors have two each.
    pub reliability: Option<Reliability>,
}

/// Some sequences. An author with several counts once, by their mean.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The value that the sequences share.
    pub name: String,
    /// The number of authors.
    pub authors: usize,
    /// The number of sequences.
    pub sequences: usize,
    /// Each index over the authors who have it.
    pub indices: ByIndex<GroupIndex>,
}

/// One index in a group.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroupIndex {
    /// The index itself.
    #[serde(flatten)]
    pub value: Mean,
    /// Its chance level, averaged over the sequences' lengths.
    pub chance: ChanceLevel,
    /// Its distance from chance, in standard deviations of chance.
    pub z: Mean,
}

/// One group minus another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The group that is subtracted from.
    pub first: String,
    /// The group that is subtracted.
    pub second: String,
    /// Whether authors in both groups were paired. If none is in both, the test is Welch's.
    pub paired: bool,
    /// The difference in each index.
    pub indices: ByIndex<Difference>,
}

/// The difference between two groups in one index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The difference and its test.
    #[serde(flatten)]
    pub test: TTest,
    /// The p-value after Holm's correction for the number of indices.
    pub p_holm: Option<f64>,
}

/// How well each index repeats from session to session.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reliability {
    /// The sessions compared: those that at least half of the returning authors have.
    pub sessions: Vec<String>,
    /// The number of authors who have all of them.
    pub authors: usize,
    /// `None` for an index that does not vary, or that fewer than three authors have.
    pub indices: ByIndex<Option<Retest>>,
}

/// The test–retest reliability of one index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Retest {
    /// The number of authors who have the index in every session.
    pub n: usize,
    /// Absolute agreement, ICC(2,1).
    #[serde(flatten)]
    pub agreement: Icc,
    /// ICC(3,1), which ignores a shift that all authors share.
    pub consistency: Icc,
}

/// For each author of a group, the positions of their sequences.
type Members = BTreeMap<usize, Vec<usize>>;

pub(super) struct Measured<'a> {
    pub corpus: &'a Corpus,
    pub sequences: &'a [SequenceIndices],
    /// For each sequence, the chance level of its length.
    pub chance: Vec<Option<&'a Chance>>,
}

impl Measured<'_> {
    pub(super) fn overall(&self) -> Group {
        self.group("all", &self.members(&vec![0; self.sequences.len()], 1)[0])
    }

    pub(super) fn summary(&self, by: &str, notices: &mut Vec<String>) -> Result<Summary> {
        let (names, group_of) = levels(self.corpus.attribute_values(by)?);
        let members = self.members(&group_of, names.len());
        let firsts = if names.len() > MAX_GROUPS_IN_PAIRS { 1 } else { names.len() };
        let pairs = (0..firsts).flat_map(|a| (a + 1..names.len()).map(move |b| (a, b)));
        let differences = pairs.filter_map(|(a, b)| {
            let (paired, indices) = self.compare(&members[a], &members[b])?;
            Some(Comparison { first: names[a].into(), second: names[b].into(), paired, indices })
        });
        let differences: Vec<Comparison> = differences.collect();
        if differences.is_empty() {
            notices.push(format!(
                "there are no differences to test: \"{by}\" gives {}, and a test needs two that \
                 share two authors, or that have two each and share none.",
                words::count(names.len(), "group")
            ));
        }
        let reliability = self.reliability();
        if reliability.is_none() {
            notices.push(format!(
                "test–retest reliability needs three authors with two sequences each. \
                 {} gives the agreement of each sequence's halves instead.",
                option("halves")
            ));
        }
        let groups = names.iter().zip(&members).map(|(name, members)| self.group(name, members));
        Ok(Summary { by: by.into(), groups: groups.collect(), differences, reliability })
    }

    fn members(&self, group_of: &[usize], groups: usize) -> Vec<Members> {
        let mut members = vec![Members::new(); groups];
        for (at, author) in self.corpus.author_indices().into_iter().enumerate() {
            members[group_of[at]].entry(author).or_default().push(at);
        }
        members
    }

    fn value(&self, sequence: usize, index: usize) -> Option<f64> {
        *self.sequences[sequence].indices.at(index)
    }

    fn group(&self, name: &str, members: &Members) -> Group {
        let indices = ByIndex::from_fn(|index| {
            let chance = |at: usize| self.value(at, index).and(self.chance[at]);
            let level = |part: fn(&ChanceLevel) -> Option<f64>| {
                describe::mean(&by_author(members, |at| part(chance(at)?.indices.at(index))))
            };
            let (mean, sd) = (level(|level| level.mean), level(|level| level.sd));
            GroupIndex {
                value: Mean::of(&by_author(members, |at| self.value(at, index))),
                chance: ChanceLevel { mean, sd },
                z: Mean::of(&by_author(members, |at| *self.sequences[at].z.at(index))),
            }
        });
        let sequences = members.values().map(Vec::len).sum();
        Group { name: name.into(), authors: members.len(), sequences, indices }
    }

    fn compare(&self, first: &Members, second: &Members) -> Option<(bool, ByIndex<Difference>)> {
        let in_both = first.iter().filter_map(|(author, own)| Some((own, second.get(author)?)));
        let in_both: Vec<_> = in_both.collect();
        let paired = !in_both.is_empty();
        if (if paired { in_both.len() } else { first.len().min(second.len()) }) < MIN_PAIRS {
            return None;
        }
        let tests = ByIndex::from_fn(|index| {
            let value = |at: usize| self.value(at, index);
            let pair = |(a, b): &(&Vec<_>, &Vec<_>)| average(a, value).zip(average(b, value));
            if paired {
                TTest::paired(in_both.iter().filter_map(pair))
            } else {
                TTest::welch(&by_author(first, value), &by_author(second, value))
            }
        });
        let corrected = means::holm(&tests.iter().map(|(_, test)| test.p).collect::<Vec<_>>());
        let difference = |at| Difference { test: *tests.at(at), p_holm: corrected[at] };
        Some((paired, ByIndex::from_fn(difference)))
    }

    fn reliability(&self) -> Option<Reliability> {
        let Occasions { names, rows } = Occasions::of(self.corpus, usize::MAX, &[]);
        let indices = ByIndex::from_fn(|index| {
            let values = |row: &Vec<usize>| row.iter().map(|&at| self.value(at, index)).collect();
            let complete: Vec<Vec<f64>> = rows.iter().filter_map(values).collect();
            let table = TwoWay::new(&complete)?;
            let (agreement, consistency) = (table.agreement(), table.consistency());
            Some(Retest { n: complete.len(), agreement, consistency })
        });
        (rows.len() > 2).then_some(Reliability { sessions: names, authors: rows.len(), indices })
    }
}

fn average(sequences: &[usize], value: impl Fn(usize) -> Option<f64>) -> Option<f64> {
    describe::mean(&sequences.iter().filter_map(|&at| value(at)).collect::<Vec<_>>())
}

fn by_author(members: &Members, value: impl Fn(usize) -> Option<f64>) -> Vec<f64> {
    members.values().filter_map(|own| average(own, &value)).collect()
}

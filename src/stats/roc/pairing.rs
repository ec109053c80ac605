//! Which pairs of items count, and as what.

use serde::{Deserialize, Serialize};

use crate::corpus;
use crate::stats::pair_matrix::PairMatrix;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// Both items are of one group.
    Genuine,
    Impostor,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pairing {
    /// Each item's group, numbered from 0.
    pub groups: Vec<usize>,
    /// If given, a pair counts only with one item on either side.
    pub sides: Option<Vec<Option<bool>>>,
    /// If given, an impostor pair counts only within a stratum.
    pub strata: Option<Vec<usize>>,
    /// If given, each item's session, numbered from 0. Only the permutation test needs them.
    pub sessions: Option<Vec<usize>>,
}

impl Pairing {
    /// Every pair counts.
    pub(crate) fn new(groups: Vec<usize>) -> Self {
        Self { groups, ..Self::default() }
    }

    pub(crate) fn group_count(&self) -> usize {
        self.groups.iter().max().map_or(0, |last| last + 1)
    }

    /// `None` for a pair that does not count.
    #[inline]
    pub(crate) fn kind(&self, a: usize, b: usize) -> Option<Kind> {
        if let Some(sides) = &self.sides
            && sides[a]? == sides[b]?
        {
            return None;
        }
        if self.groups[a] == self.groups[b] {
            return Some(Kind::Genuine);
        }
        self.strata.as_ref().is_none_or(|strata| strata[a] == strata[b]).then_some(Kind::Impostor)
    }

    /// The items of each group.
    pub(crate) fn members(&self) -> Vec<Vec<usize>> {
        corpus::members(&self.groups)
    }

    pub(crate) fn genuine_pairs(&self) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        for members in self.members() {
            for (at, &a) in members.iter().enumerate() {
                let partners = members[at + 1..].iter().filter(|&&b| self.kind(a, b).is_some());
                pairs.extend(partners.map(|&b| (a, b)));
            }
        }
        pairs
    }

    /// About what [`evaluate`](super::evaluate) needs, which grows with the genuine pairs.
    pub(crate) fn evaluation_bytes(&self) -> u64 {
        self.members().iter().map(|members| 160 * PairMatrix::count(members.len())).sum()
    }

    /// The same rules for some of the items.
    pub(crate) fn restricted_to(&self, items: &[usize]) -> Self {
        fn pick<T: Copy>(values: &[T], items: &[usize]) -> Vec<T> {
            items.iter().map(|&item| values[item]).collect()
        }
        Self {
            groups: pick(&self.groups, items),
            sides: self.sides.as_ref().map(|sides| pick(sides, items)),
            strata: self.strata.as_ref().map(|strata| pick(strata, items)),
            sessions: self.sessions.as_ref().map(|sessions| pick(sessions, items)),
        }
    }
}

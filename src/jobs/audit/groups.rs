//! Sorts replies into groups, and hands each group to its battery of tests.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use super::parsed::{Answer, span};
use super::verdict::{self, Findings};
use super::{Draws, Group, Kind, Parsed, Range, coins, numbers};
use crate::input::replies::Replies;
use crate::input::replies::parse::HEADS_AND_TAILS;
use crate::{Context, Result};

/// The columns that make the groups.
#[derive(Clone, Debug)]
pub(super) struct Grouping {
    pub names: Vec<String>,
    /// `None` is the reply's file.
    columns: Vec<Option<usize>>,
}

impl Grouping {
    pub(super) fn new(replies: &Replies, by: &[String]) -> Result<Self> {
        let mut grouping = Self { names: Vec::new(), columns: Vec::new() };
        for name in by.iter().map(|name| name.trim()) {
            let is_file = name.eq_ignore_ascii_case("file") && replies.find_column(name).is_none();
            let column = if is_file { None } else { Some(replies.column(name, "--by")?) };
            if !grouping.columns.contains(&column) {
                grouping.names.push(name.to_owned());
                grouping.columns.push(column);
            }
        }
        Ok(grouping)
    }

    /// A file without the first column stands under its own name, as people do among models.
    pub(super) fn key<'a>(&self, replies: &'a Replies, reply: usize) -> Vec<&'a str> {
        let file = replies.replies[reply].file();
        let value = |(at, column): (usize, &Option<usize>)| match column {
            Some(column) => replies.cell(reply, *column).unwrap_or(if at == 0 { file } else { "" }),
            None => file,
        };
        self.columns.iter().enumerate().map(value).collect()
    }
}

/// The indices of each group's replies.
fn members(parsed: &Parsed, grouping: &Grouping) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut known = HashMap::new();
    for reply in 0..parsed.len() {
        let group = *known.entry(grouping.key(parsed.replies, reply)).or_insert(groups.len());
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(reply);
    }
    groups
}

/// The draws of one usable reply.
#[derive(Clone, Copy)]
pub(super) struct List<'a, T> {
    pub reply: usize,
    pub draws: &'a [T],
}

pub(super) struct Auditor<'a> {
    parsed: &'a Parsed<'a>,
    context: &'a Context,
    spacings: numbers::SpacingsNull,
}

impl<'a> Auditor<'a> {
    pub(super) fn new(parsed: &'a Parsed<'a>, context: &'a Context) -> Self {
        Self { parsed, context, spacings: numbers::SpacingsNull::default() }
    }

    pub(super) fn audit_all(&self, grouping: &Grouping) -> Result<Vec<Group>> {
        const BYTES_A_GROUP: u64 = 32 << 10;
        let groups = members(self.parsed, grouping);
        self.context
            .ensure_memory(groups.len() as u64 * BYTES_A_GROUP, "auditing so many groups")?;
        let stage = self.context.stage("Testing", groups.len() as u64);
        let audit = |members: &Vec<usize>| stage.advance(1).map(|()| self.audit(members, grouping));
        self.context.install(|| groups.par_iter().map(audit).collect())
    }

    fn audit(&self, members: &[usize], grouping: &Grouping) -> Group {
        let Parsed { replies, options, answers, kind, .. } = self.parsed;
        let mut unusable_reasons = BTreeMap::new();
        for &reply in members {
            if let Answer::Unusable(fault) = &answers[reply] {
                *unusable_reasons.entry(fault.reason().to_owned()).or_insert(0) += 1;
            }
        }
        let mut findings = match kind {
            Kind::Coins => self.with_lists(members, Answer::flips, |lists| self.coins(lists)),
            _ => self.with_lists(members, Answer::numbers, |lists| self.numbers(lists)),
        };
        let key = grouping.key(replies, members[0]).into_iter().map(String::from);
        let draws = members.iter().map(|&reply| answers[reply].len()).sum();
        Group {
            key: grouping.names.iter().cloned().zip(key).collect(),
            replies: members.len(),
            unusable: unusable_reasons.values().sum(),
            unusable_reasons,
            draws,
            verdict: verdict::judge(&mut findings.tests, draws, *kind, options),
            tests: findings.tests,
            loops: findings.loops,
            coins: findings.coins,
            numbers: findings.numbers,
        }
    }

    /// Gives `battery` the group's draws as lists within which order means something.
    fn with_lists<T: Copy>(
        &self,
        members: &[usize],
        draws: impl Fn(&Answer) -> Option<&[T]>,
        battery: impl FnOnce(&[List<T>]) -> Findings,
    ) -> Findings {
        let list =
            |&reply: &usize| Some(List { reply, draws: draws(&self.parsed.answers[reply])? });
        let lists: Vec<List<T>> = members.iter().filter_map(list).collect();
        let range = |list: &List<T>| self.parsed.range_of(list.reply).ok();
        let is_column =
            || lists.iter().all(|list| list.draws.len() == 1 && range(list) == range(&lists[0]));
        match self.parsed.options.draws {
            Some(Draws::Separate) => {
                let each = lists
                    .iter()
                    .flat_map(|list| list.draws.chunks(1).map(|draws| List { draws, ..*list }));
                battery(&each.collect::<Vec<_>>())
            }
            Some(Draws::List) if !lists.is_empty() && is_column() => {
                let joined: Vec<T> = lists.iter().map(|list| list.draws[0]).collect();
                battery(&[List { reply: lists[0].reply, draws: &joined }])
            }
            _ => battery(&lists),
        }
    }

    fn coins(&self, lists: &[List<bool>]) -> Findings {
        let Parsed { replies, options, sides, .. } = self.parsed;
        let (column, sides) =
            (replies.find_column("prompt"), sides.as_ref().unwrap_or(&HEADS_AND_TAILS));
        let mut known = HashMap::new();
        let heads_named_first = |reply: usize| {
            let prompt = replies.cell(reply, column?)?;
            *known.entry(prompt).or_insert_with(|| sides.heads_named_first(prompt))
        };
        coins::audit(lists, options.p, heads_named_first, self.context)
    }

    fn numbers(&self, lists: &[List<f64>]) -> Findings {
        let Parsed { options, kind, seen, .. } = self.parsed;
        let own = span(lists.iter().flat_map(|list| list.draws)).or(*seen);
        // One value alone shows no range, so it is held against the least that would allow a choice.
        let range = |list: &List<f64>| {
            let least = Range { min: list.draws[0], max: list.draws[0] + 1.0 };
            self.parsed.range_of(list.reply).ok().flatten().or(own).unwrap_or(least)
        };
        let ranges: Vec<Range> = lists.iter().map(range).collect();
        let sample = numbers::Sample::new(lists, &ranges, *kind == Kind::Integers, self.context);
        numbers::audit(&sample, options.bins, &self.spacings)
    }
}

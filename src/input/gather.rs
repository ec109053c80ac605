//! From files to drafts: every table is planned and read, and what is wrong is collected.

use std::collections::{BTreeMap, HashSet};

use super::draft::{Desk, Draft};
use super::layout::{self, Plan};
use super::paths::NamePattern;
use super::source::{Entry, Opener};
use super::table::{Places, Table};
use super::{Filter, Layout, TableReading};
use crate::base::words;
use crate::{Context, Error, Result};

/// A table that was read, once its cells are gone.
pub(super) struct Shelf {
    pub places: Places,
    pub reading: TableReading,
    /// Whether its workbook has other sheets of data.
    pub among_sheets: bool,
    /// Whether it has a column that nothing was taken from, and that might name the authors.
    pub spare_column: Option<String>,
}

#[derive(Default)]
pub(super) struct Gathered {
    pub drafts: Vec<Draft>,
    pub shelves: Vec<Shelf>,
    /// What is wrong with whole files.
    pub faults: Vec<String>,
    /// The values of filters that some row or sequence had: the filter's index and the value's.
    matched: HashSet<(usize, usize)>,
    /// For each table, the filters that name none of its columns.
    deferred: Vec<Vec<usize>>,
    /// For a message about a column that no table has.
    columns: Vec<String>,
}

pub(super) fn gather(
    entries: Vec<Entry>,
    opener: &mut Opener,
    desk: &mut Desk,
    context: &Context,
) -> Result<Gathered> {
    let mut gathered = Gathered::default();
    let among_corpora = entries.iter().filter_map(Entry::corpus).count() > 1;
    let entries = match_names(entries, desk)?;
    let (options, several) = (desk.options.table_options(), entries.len() > 1);
    let stage = context.stage("Reading", entries.len() as u64);
    for (mut entry, groups) in entries {
        let one_of_many = several || entry.origin.found || groups.contains_key("author");
        let tables = opener.tables(&mut entry, &options, context);
        let added = tables.and_then(|tables| match entry.corpus() {
            None => gathered.add_file(tables, &groups, one_of_many, desk),
            Some(corpus) => tables.into_iter().try_for_each(|mut table| {
                let deferred = gathered.filter_rows(&mut table, &groups, &desk.options.filters)?;
                let (plan, drafts) = layout::values::read(corpus, &table, among_corpora, desk)?;
                gathered.shelve(&table, &plan, false, drafts, &groups);
                gathered.deferred.push(deferred);
                Ok(())
            }),
        });
        match added {
            Err(Error::Input(fault)) if several => gathered.faults.push(fault),
            other => other?,
        }
        stage.advance(1)?;
    }
    Ok(gathered)
}

type Groups = BTreeMap<String, String>;

fn match_names<'a>(entries: Vec<Entry<'a>>, desk: &mut Desk) -> Result<Vec<(Entry<'a>, Groups)>> {
    let Some(pattern) = desk.options.name_pattern.as_deref() else {
        return Ok(entries.into_iter().map(|entry| (entry, Groups::new())).collect());
    };
    let pattern = NamePattern::new(pattern)?;
    let (mut matching, mut skipped) = (Vec::new(), Vec::new());
    for entry in entries {
        match pattern.groups(&entry.origin) {
            Some(groups) => matching.push((entry, groups)),
            None if entry.corpus().is_some() => matching.push((entry, Groups::new())),
            None if entry.origin.found => skipped.push(entry.origin.relative),
            None => skipped.push(entry.origin.name),
        }
    }
    if !skipped.is_empty() && matching.iter().all(|one| one.0.corpus().is_some()) {
        return Err(Error::Request(format!(
            "--name-pattern matches none of the paths, such as {}. Write it to fit those.",
            words::list(&skipped, 3)
        )));
    }
    if !skipped.is_empty() {
        desk.notes.add(words::list(&skipped, 200), "skipped, since --name-pattern does not match.");
    }
    Ok(matching)
}

impl Gathered {
    fn add_file(
        &mut self,
        tables: Vec<Table>,
        groups: &Groups,
        one_of_many: bool,
        desk: &mut Desk,
    ) -> Result<()> {
        let several_sheets = tables.len() > 1;
        let (mut planned, mut refused) = (Vec::new(), Vec::new());
        for mut table in tables {
            match self.plan(&mut table, groups, one_of_many || several_sheets, desk) {
                Ok(Some((plan, deferred))) => planned.push((table, plan, deferred)),
                Ok(None) => {}
                Err(fault @ (Error::Input(_) | Error::Request(_))) if several_sheets => {
                    refused.push((table, fault))
                }
                Err(fault) => return Err(fault),
            }
        }
        // Beside sheets that name their authors, one that does not holds notes or summaries.
        if planned
            .iter()
            .any(|(table, plan, _)| plan.names_authors(table) && plan.layout() != Layout::Columns)
        {
            for (table, ..) in planned.extract_if(.., |(_, plan, _)| plan.author.is_none()) {
                desk.notes.add(
                    table.name(),
                    "skipped, since it has no column of authors. To read it, give --sheet.",
                );
            }
        }
        if planned.is_empty() && !refused.is_empty() {
            let widest = refused.into_iter().rev().max_by_key(|(table, _)| table.size());
            return widest.map_or(Ok(()), |(_, fault)| Err(fault));
        }
        for (table, _) in refused {
            desk.notes.add(
                table.name(),
                "skipped, since no sequences were recognised in it. To see why, give --sheet.",
            );
        }
        let among_sheets = planned.len() > 1;
        for (table, plan, deferred) in planned {
            let drafts = plan.read(&table, desk)?;
            self.shelve(&table, &plan, among_sheets, drafts, groups);
            self.deferred.push(deferred);
        }
        Ok(())
    }

    /// `None` if filters leave no row. Else also the filters that must wait for the sequences.
    fn plan(
        &mut self,
        table: &mut Table,
        groups: &Groups,
        one_of_many: bool,
        desk: &Desk,
    ) -> Result<Option<(Plan, Vec<usize>)>> {
        let deferred = self.filter_rows(table, groups, &desk.options.filters)?;
        let from_path: Vec<&str> = groups.keys().map(String::as_str).collect();
        match layout::plan(table, &from_path, one_of_many, desk)? {
            None if deferred.len() == desk.options.filters.len() => Err(Error::Input(format!(
                "{} has no rows of data. Check that it was saved whole.",
                table.name()
            ))),
            plan => Ok(plan.map(|plan| (plan, deferred))),
        }
    }

    /// Applies the filters whose columns the table has, and returns the others.
    fn filter_rows(
        &mut self,
        table: &mut Table,
        groups: &Groups,
        filters: &[Filter],
    ) -> Result<Vec<usize>> {
        let is_own = |&at: &usize| {
            let column = &filters[at].column;
            !groups.keys().any(|group| group.eq_ignore_ascii_case(column))
                && table.column(column).is_ok()
        };
        let (own, deferred): (Vec<usize>, Vec<usize>) = (0..filters.len()).partition(is_own);
        for &at in &own {
            self.find_values(table, at, &filters[at])?;
        }
        own.iter().try_for_each(|&at| table.keep(&filters[at..=at]))?;
        if self.columns.is_empty() {
            self.columns.clone_from(&table.header);
        }
        Ok(deferred)
    }

    /// Looks for the values of a filter, until all have been seen, so that a slip can be told.
    fn find_values(&mut self, table: &Table, at: usize, filter: &Filter) -> Result<()> {
        let column = table.column(&filter.column)?;
        let mut seen = HashSet::new();
        table.try_rows(|row| {
            if !seen.contains(row.get(column)) {
                seen.insert(row.get(column).to_owned());
                self.matched.extend(filter.position(row.get(column)).map(|value| (at, value)));
            }
            if seen.len() > 10_000 {
                seen.clear();
            }
            Ok((0..filter.values.len()).any(|value| !self.matched.contains(&(at, value))))
        })
    }

    fn shelve(
        &mut self,
        table: &Table,
        plan: &Plan,
        among_sheets: bool,
        drafts: Vec<Draft>,
        groups: &Groups,
    ) {
        let spare_column = drafts.first().and_then(|draft| draft.attributes.keys().next().cloned());
        for mut draft in drafts {
            draft.table = self.shelves.len();
            for (name, value) in groups {
                match name.as_str() {
                    "author" => _ = draft.author.get_or_insert_with(|| value.clone()),
                    "session" => draft.add_session_prefix(value),
                    _ => _ = draft.attributes.insert(name.clone(), value.clone()),
                }
            }
            self.drafts.push(draft);
        }
        let roles = plan.roles(table).into_iter().map(|(role, names)| (role.to_owned(), names));
        let reading = TableReading {
            name: table.name(),
            format: table.format.clone(),
            layout: plan.layout(),
            columns: roles.collect(),
            title_rows: table.titles,
            sequences: 0,
        };
        self.shelves.push(Shelf {
            places: Places::clone(table),
            reading,
            among_sheets,
            spare_column,
        });
    }

    /// Applies the filters on authors, sessions and what the paths gave.
    pub(super) fn filter(&mut self, filters: &[Filter], notices: &mut Vec<String>) -> Result<()> {
        for (at, filter) in filters.iter().enumerate() {
            let waits = |draft: &Draft| self.deferred[draft.table].contains(&at);
            let lacks = |draft: &Draft| waits(draft) && draft.attribute(&filter.column).is_none();
            if !self.drafts.is_empty() && self.drafts.iter().all(lacks) {
                return Err(self.no_column(&filter.column));
            }
            self.drafts.retain(|draft| {
                let value = draft.attribute(&filter.column).unwrap_or_default();
                if waits(draft) {
                    self.matched.extend(filter.position(value).map(|value| (at, value)));
                }
                !waits(draft) || filter.accepts(value)
            });
            let unmatched =
                (0..filter.values.len()).filter(|&value| !self.matched.contains(&(at, value)));
            let unmatched =
                words::list(unmatched.map(|value| format!("\"{}\"", filter.values[value])), 6);
            if !unmatched.is_empty() {
                notices.push(format!(
                    "--where {filter}: nothing has {unmatched} there. Check the spelling."
                ));
            }
        }
        if self.drafts.is_empty() && self.faults.is_empty() && !filters.is_empty() {
            return Err(Error::Request(format!(
                "nothing is left after --where {}. Check the values against the data.",
                words::list(filters, 6)
            )));
        }
        Ok(())
    }

    fn no_column(&self, wanted: &str) -> Error {
        let attributes = self.drafts.iter().take(1).flat_map(|draft| draft.attributes.keys());
        let own = ["author".to_owned(), "session".to_owned()];
        let mut seen = HashSet::new();
        let known = self.columns.iter().chain(attributes).chain(&own);
        let known: Vec<&String> =
            known.filter(|name| !name.is_empty() && seen.insert(name.to_lowercase())).collect();
        Error::Request(format!(
            "--where names the column \"{wanted}\", which the data does not have; it has {}.{}",
            words::list(&known, 12),
            words::did_you_mean(wanted, &known)
        ))
    }
}

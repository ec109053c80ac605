//! Reads tables whose sequences run downwards: in one column, or in one for each author.

use std::collections::HashMap;

use super::{Plan, Shape, check_width};
use crate::Result;
use crate::input::cells::{self, quoted};
use crate::input::draft::{Desk, Draft, EMPTY, Spot};
use crate::input::table::{Row, Table};
use crate::input::{names, times};

/// A column that changes more often than this within a sequence describes its trials.
const MAX_STAGES: u8 = 4;

/// The rows with one author and session.
struct Group {
    /// One for each column of responses.
    drafts: Vec<Draft>,
    /// The trial number of each of the first draft's tokens, while all have one.
    trials: Option<Vec<i64>>,
    /// Where the trial number first fell, and where it first stood still.
    fall: Option<(u64, i64, i64)>,
    stall: Option<(u64, i64, i64)>,
    /// One for each of the plan's other columns.
    watches: Vec<Watch>,
    /// How often its rows went on after those of another group, and where first.
    resumed: (usize, u64),
}

/// Whether a column is constant within a sequence.
#[derive(Clone, Default)]
struct Watch {
    value: String,
    changes: u8,
    first_change: u64,
}

struct Reader<'a> {
    plan: &'a Plan,
    columns: &'a [usize],
    table: &'a Table,
    groups: Vec<Group>,
    /// Groups by their cells as written, and by their labels.
    by_cells: HashMap<String, usize>,
    by_labels: HashMap<(Option<String>, Option<String>), usize>,
    key: String,
    last: (String, usize),
}

pub(super) fn read(
    plan: &Plan,
    columns: &[usize],
    table: &Table,
    desk: &mut Desk,
) -> Result<Vec<Draft>> {
    let mut reader = Reader {
        plan,
        columns,
        table,
        groups: Vec::new(),
        by_cells: HashMap::new(),
        by_labels: HashMap::new(),
        key: String::new(),
        last: (String::new(), usize::MAX),
    };
    table.for_each_row(|row| reader.add(&row, desk))?;
    let mut groups = std::mem::take(&mut reader.groups);
    for (at, &column) in plan.others.iter().enumerate() {
        reader.describe(&mut groups, at, column, desk);
    }
    let mut drafts = Vec::new();
    for mut group in groups {
        reader.check_order(&mut group, desk);
        drafts.append(&mut group.drafts);
    }
    if matches!(plan.shape, Shape::Columns(_)) {
        drafts.retain_mut(|draft| unpad(draft, desk));
    }
    Ok(drafts)
}

impl Reader<'_> {
    fn add(&mut self, row: &Row, desk: &mut Desk) -> Result<()> {
        let plan = self.plan;
        let trial = plan.trial.map(|column| row.get(column));
        // Logs have rows for instructions and breaks, which are not missed responses.
        let is_outside = trial.is_some_and(cells::is_blank)
            || plan.author.is_some_and(|at| row.get(at).is_empty())
            || plan.sessions.iter().any(|&at| row.get(at).is_empty());
        if is_outside && self.columns.iter().all(|&column| cells::is_blank(row.get(column))) {
            return Ok(());
        }
        let at = self.group_of(row, desk);
        let group = &mut self.groups[at];
        check_width(&mut group.drafts[0], self.table, row);
        for (draft, &column) in group.drafts.iter_mut().zip(self.columns) {
            let spot = Spot { row: row.number, column: Some(column) };
            let added = desk.add_response(draft, row.get(column), spot);
            if let Some(&times) = plan.times.first()
                && added > 0
            {
                draft.times.push(times::parse(row.get(times)));
                draft.times.resize(draft.tokens.len(), f64::NAN);
            }
        }
        if let Some(trial) = trial {
            if group.is_left_by(trial) {
                let spot = Spot { row: row.number, column: plan.trial };
                let fault = format!(
                    "the trial counter holds {}, as a row of totals would. Delete the row, or give \
                     it a number if it holds responses.",
                    quoted(trial)
                );
                group.drafts.iter_mut().for_each(|draft| draft.fail(self.table, spot, &fault));
            }
            group.count(trial, row.number);
        }
        for (watch, &column) in group.watches.iter_mut().zip(&plan.others) {
            watch.see(row, column);
        }
        desk.ensure_limits(self.table, &group.drafts[0])
    }

    fn group_of(&mut self, row: &Row, desk: &mut Desk) -> usize {
        self.key.clear();
        for &column in self.plan.author.iter().chain(&self.plan.sessions) {
            self.key.extend([row.get(column), "\u{1F}"]);
        }
        if self.last.1 != usize::MAX && self.key == self.last.0 {
            return self.last.1;
        }
        let known = self.groups.len();
        let at = self.by_cells.get(&self.key).copied().unwrap_or_else(|| {
            let at = self.group_by_labels(row, desk);
            self.by_cells.insert(self.key.clone(), at);
            at
        });
        if at < known && at != self.last.1 {
            let (count, first) = &mut self.groups[at].resumed;
            (*count, *first) = (*count + 1, if *count == 0 { row.number } else { *first });
        }
        std::mem::swap(&mut self.key, &mut self.last.0);
        self.last.1 = at;
        at
    }

    fn group_by_labels(&mut self, row: &Row, desk: &mut Desk) -> usize {
        let (plan, table) = (self.plan, self.table);
        let labels = plan.draft(table, row, None);
        let are_sessions =
            plan.sessions.is_empty() && names::are_sessions(&table.header, self.columns);
        desk.count_drafts(self.columns.len(), plan.others.len());
        *self.by_labels.entry((labels.author, labels.session)).or_insert_with(|| {
            let draft = |&column: &usize| {
                let mut draft = plan.draft(table, row, Some(column));
                if matches!(plan.shape, Shape::Columns(_)) {
                    let name = table.header.get(column).filter(|name| !name.is_empty()).cloned();
                    if are_sessions {
                        draft.session = name;
                    } else {
                        draft.author = name;
                    }
                }
                draft
            };
            self.groups.push(Group {
                drafts: self.columns.iter().map(draft).collect(),
                trials: plan.trial.map(|_| Vec::new()),
                fall: None,
                stall: None,
                watches: vec![Watch::default(); plan.others.len()],
                resumed: (0, 0),
            });
            self.groups.len() - 1
        })
    }

    /// Makes an attribute of a column that is constant within every sequence.
    fn describe(&self, groups: &mut [Group], at: usize, column: usize, desk: &mut Desk) {
        let name = self.table.column_name(column);
        let changes = || groups.iter().map(|group| group.watches[at].changes);
        if changes().all(|changes| changes == 0) {
            for group in groups {
                for draft in &mut group.drafts {
                    desk.set_attribute(draft, name.clone(), &group.watches[at].value);
                }
            }
        } else if changes().all(|changes| changes <= MAX_STAGES)
            && groups.iter().all(|group| group.fall.is_none() && group.stall.is_none())
            && groups.iter().all(|group| group.drafts[0].tokens.len() >= 20)
        {
            let note = format!(
                "column {} changes within a sequence, so it is no attribute. If it tells sessions \
                 apart, name it with --session-column.",
                quoted(&name)
            );
            desk.notes.add(self.table.name(), note);
        }
    }

    /// Trial numbers that come twice mean two sequences. Others put the responses in order.
    fn check_order(&self, group: &mut Group, desk: &mut Desk) {
        let (resumed, row) = group.resumed;
        let length = group.drafts[0].tokens.len();
        if self.plan.trial.is_none() && resumed > 0 && length >= 10 * (resumed + 1) {
            let place = self.table.place(row, None);
            let fault = "an author's rows go on here after those of others, and were joined to the \
                         earlier ones. If they are another session, name it with --session-column.";
            desk.notes.add(place, fault);
        }
        let Some(turn) = group.fall.or(group.stall) else { return };
        let trials = group.trials.take().unwrap_or_default();
        let mut order: Vec<usize> = (0..trials.len()).collect();
        order.sort_by_key(|&at| trials[at]);
        let repeats = order.windows(2).filter(|pair| trials[pair[0]] == trials[pair[1]]).count();
        let is_whole = group.drafts.iter().all(|draft| draft.tokens.len() == trials.len());
        if group.fall.is_none() && 4 * repeats < length {
            let note = "some trials have several responses, and all were kept in their order.";
            desk.notes.add(self.table.name(), note);
        } else if group.fall.is_some() && is_whole && group.stall.is_none() && repeats == 0 {
            for draft in &mut group.drafts {
                draft.tokens = order.iter().map(|&at| draft.tokens[at]).collect();
                draft.times = order.iter().filter_map(|&at| draft.times.get(at).copied()).collect();
            }
            desk.notes.add(self.table.name(), "the rows were put in the order of their trials.");
        } else {
            let fault = self.restart(group, turn);
            let spot = Spot { row: turn.0, column: self.plan.trial };
            group.drafts.iter_mut().for_each(|draft| draft.fail(self.table, spot, &fault));
        }
    }

    fn restart(&self, group: &Group, (row, from, to): (u64, i64, i64)) -> String {
        let name = |&column: &usize| self.table.column_name(column);
        let counter = self.plan.trial.as_ref().map(name).unwrap_or_default();
        let changed =
            group.watches.iter().zip(&self.plan.others).filter(|one| one.0.first_change == row);
        let changed = changed.min_by_key(|(watch, _)| watch.changes).map(|(_, column)| column);
        let remedy = match changed {
            Some(column) => format!(
                "Column {} changes there; if it names the session, give --session-column {}",
                quoted(&name(column)),
                quoted(
                    &self
                        .plan
                        .sessions
                        .iter()
                        .chain([column])
                        .map(name)
                        .collect::<Vec<_>>()
                        .join(",")
                )
            ),
            None if self.plan.author.is_none() => {
                "Say who and when with --author-column and --session-column".into()
            }
            None => "Add a column that tells them apart and name it with --session-column".into(),
        };
        let turn = if from == to {
            format!("has {to} again")
        } else {
            format!("starts again ({to} after {from})")
        };
        let events = if from == to {
            " If only some rows are responses, choose them with --where."
        } else {
            ""
        };
        format!(
            "the trial counter {} {turn}, as if two sequences were joined. {remedy}.{events} \
             If it is one sequence, give --ignore-columns {0}.",
            quoted(&counter)
        )
    }
}

impl Group {
    /// Whether a word follows the trial numbers.
    fn is_left_by(&self, cell: &str) -> bool {
        self.trials.as_ref().is_some_and(|trials| !trials.is_empty())
            && !cell.contains(|c: char| c.is_numeric())
            && !cells::is_blank(cell)
    }

    fn count(&mut self, cell: &str, row: u64) {
        let Some(trials) = &mut self.trials else { return };
        // A label such as "trial_07" counts as well.
        let labelled = || cell.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok();
        let Some(trial) = cells::whole(cell).or_else(labelled) else { return };
        match trials.last() {
            Some(&last) if trial < last => _ = self.fall.get_or_insert((row, last, trial)),
            Some(&last) if trial == last => _ = self.stall.get_or_insert((row, last, trial)),
            _ => {}
        }
        trials.push(trial);
    }
}

impl Watch {
    fn see(&mut self, row: &Row, column: usize) {
        if self.changes > MAX_STAGES {
            return;
        }
        let cell = row.get(column);
        if cell == self.value || cell.is_empty() {
            return;
        }
        if !self.value.is_empty() && cells::label(cell) != cells::label(&self.value) {
            self.first_change = if self.changes == 0 { row.number } else { self.first_change };
            self.changes += 1;
        }
        cell.clone_into(&mut self.value);
    }
}

/// Drops what pads a column that is shorter than its neighbours, and says if anything is left.
fn unpad(draft: &mut Draft, desk: &Desk) -> bool {
    let is_padding = |token: &mut u16| {
        let spelling = &desk.vocabulary.spellings[usize::from(*token)];
        *token == EMPTY || cells::is_blank(spelling) && !desk.cutter.knows(spelling)
    };
    while draft.tokens.pop_if(is_padding).is_some() {}
    draft.times.truncate(draft.tokens.len());
    !draft.tokens.is_empty()
}

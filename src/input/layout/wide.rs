//! Rows whose responses are in numbered columns: `t1`, `t2`, `t3`.

use std::collections::{BTreeMap, HashSet};

use super::detector::{Detector, Responses, indices};
use super::plan::Shape;
use super::profile::{Column, Content};
use crate::Result;
use crate::base::words;
use crate::input::Layout;
use crate::input::names::{self, Role};
use crate::input::option_names::{IGNORE_COLUMNS, LAYOUT, SYMBOL_COLUMN};
use crate::input::select::prefer;

/// Stems that number responses, and stems that programs give to columns of any meaning.
const OF_TRIALS: [&str; 8] = ["t", "r", "d", "q", "n", "item", "draw", "pick"];
const NEUTRAL: [&str; 8] = ["", "v", "x", "var", "col", "column", "unnamed", "spalte"];

/// Columns whose names differ only in their last number, in the order of that number.
struct Series<'a> {
    stem: String,
    columns: Vec<&'a Column>,
}

pub(super) fn detect(detector: &mut Detector) -> Result<Option<Responses>> {
    let all = series(&detector.free);
    let mut candidates = Vec::from_iter(all.iter().filter(|series| series.holds_responses()));
    prefer(&mut candidates, |series| series.has(Role::Responses));
    // A short questionnaire may stand beside the task.
    let longest = candidates.iter().map(|series| series.columns.len()).max().unwrap_or(0);
    candidates.retain(|series| 3 * series.columns.len() > longest);
    let is_long_enough = longest > 2 || detector.options.layout == Layout::Rows;
    let first = match candidates.first() {
        Some(first) if is_long_enough && runs_along_rows(first, detector)? => first,
        _ => return Ok(None),
    };
    if candidates.len() > 1 {
        return Err(detector.table.error(format!(
            "the responses could be in the columns {}. Choose one series, as in {}.",
            words::list(candidates.iter().map(|series| series.range()), 4),
            SYMBOL_COLUMN.with(first.range())
        )));
    }
    let columns = indices(&first.columns);
    // A column among the responses whose name is mistyped would be lost unseen.
    let span = columns.iter().min()..columns.iter().max();
    let numbered: HashSet<usize> = all.iter().flat_map(|one| indices(&one.columns)).collect();
    let inside =
        detector.free(|one| span.contains(&Some(&one.index)) && one.content == Content::Symbol);
    if let Some(odd) = inside.iter().find(|one| !numbered.contains(&one.index)) {
        return Err(detector.table.error(format!(
            "column {} is among the responses, and is not named like them. Take it with {}, or \
             leave it out with {IGNORE_COLUMNS}.",
            detector.name(odd.index),
            SYMBOL_COLUMN.with(first.range())
        )));
    }
    if !columns.is_sorted() {
        detector.guess("the responses were sorted by the numbers in their columns' names.");
    }
    let is_times = |other: &&Series| other.has(Role::Time) && other.columns.len() == columns.len();
    if let Some(times) = all.iter().find(is_times) {
        detector.plan.times = indices(&times.columns);
    }
    let open_ended = columns.last().map(|last| last + 1) == Some(detector.table.header.len());
    Ok(Some((Shape::Wide { open_ended }, columns)))
}

/// `t1`, `t2` are the responses of a row; `p1`, `p2` are people.
fn runs_along_rows(series: &Series, detector: &mut Detector) -> Result<bool> {
    let first = detector.free[0];
    let names_rows = first.index == 0 && first.content == Content::Word && first.varies_by_row();
    let numbers_trials = OF_TRIALS.contains(&series.stem.as_str())
        || series.has(Role::Trial)
        || series.has(Role::Responses);
    let is_neutral = NEUTRAL.contains(&series.stem.as_str());
    let has_trials = detector.free.iter().any(|one| matches!(one.rank(Role::Trial), Some(0 | 1)));
    if detector.plan.author.is_none() && names_rows && first.name.is_empty() {
        detector.plan.author = Some(0);
        detector.guess("the authors were taken from the first column, which has no name.");
    }
    // A column "id" that counts may number people or trials.
    let is_doubtful = detector.author().is_some_and(|author| {
        let is_weak =
            author.rank(Role::Author) > Some(2) && detector.options.author_column.is_none();
        is_weak && author.counts() && !numbers_trials && !is_neutral
    });
    if detector.options.layout == Layout::Rows || detector.author().is_some() && !is_doubtful {
        return Ok(true);
    }
    if is_doubtful || is_neutral && !has_trials && !names_rows && detector.profile.rows() > 1 {
        let [rows, columns] = ["rows", "columns"].map(|layout| LAYOUT.with(layout));
        return Err(detector.table.error(format!(
            "the columns {} do not say whether a sequence runs along a row or down a column. \
             Give {rows} or {columns}.",
            series.range()
        )));
    }
    Ok(!has_trials && (numbers_trials || is_neutral))
}

fn series<'a>(columns: &[&'a Column]) -> Vec<Series<'a>> {
    let mut groups: BTreeMap<(String, String), Vec<(u64, &Column)>> = BTreeMap::new();
    for &column in columns {
        let name = column.name.to_lowercase();
        let numbered = name.trim_end_matches(|c: char| !c.is_ascii_digit());
        let stem = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = numbered[stem.len()..].parse() {
            let key = (names::key(stem), names::key(&name[numbered.len()..]));
            groups.entry(key).or_default().push((number, column));
        }
    }
    let long_enough = groups.into_iter().filter(|(_, columns)| columns.len() > 1);
    let series = long_enough.map(|((stem, suffix), mut columns)| {
        // A number that comes twice means two series with one name, so the order given stays.
        if columns.iter().map(|one| one.0).collect::<HashSet<_>>().len() == columns.len() {
            columns.sort_by_key(|one| one.0);
        }
        let stem = if names::role(&suffix).is_some() { suffix } else { stem };
        Series { stem, columns: columns.into_iter().map(|one| one.1).collect() }
    });
    series.collect()
}

impl Series<'_> {
    fn has(&self, role: Role) -> bool {
        names::suggests(&self.stem, role)
    }

    fn holds_responses(&self) -> bool {
        let filled = self.columns.iter().filter(|column| column.content != Content::Nothing);
        let is_single = |one: &&&Column| matches!(one.content, Content::Symbol | Content::Word);
        !self.has(Role::Time) && 2 * filled.clone().filter(is_single).count() > filled.count()
    }

    fn range(&self) -> String {
        format!("{}:{}", self.columns[0].name, self.columns[self.columns.len() - 1].name)
    }
}

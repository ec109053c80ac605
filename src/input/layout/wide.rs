//! Rows whose responses are spread over numbered columns: `t1`, `t2`, `t3`.

use std::collections::{BTreeMap, HashSet};

use super::Shape;
use super::detect::Survey;
use super::profile::{Column, Content};
use crate::Result;
use crate::base::words;
use crate::input::Layout;
use crate::input::cells::quoted;
use crate::input::names::{self, Role};

/// Stems that number responses, and stems that programs give to columns of any meaning.
const OF_TRIALS: [&str; 8] = ["t", "r", "d", "q", "n", "item", "draw", "pick"];
const NEUTRAL: [&str; 8] = ["", "v", "x", "var", "col", "column", "unnamed", "spalte"];

/// Columns whose names differ only in their last number, in the order of that number.
struct Series<'a> {
    stem: String,
    columns: Vec<&'a Column>,
}

pub(super) fn shape(survey: &mut Survey) -> Result<Option<Shape>> {
    let all = series(&survey.free);
    let mut rivals: Vec<&Series> = all.iter().filter(|series| series.holds_responses()).collect();
    if rivals.iter().any(|series| series.has(Role::Responses)) {
        rivals.retain(|series| series.has(Role::Responses));
    }
    // A short questionnaire may stand beside the task.
    let longest = rivals.iter().map(|series| series.columns.len()).max().unwrap_or(0);
    rivals.retain(|series| 3 * series.columns.len() > longest);
    let Some(&first) =
        rivals.first().filter(|_| longest > 2 || survey.options.layout == Layout::Rows)
    else {
        return Ok(None);
    };
    if !runs_along_rows(first, survey)? {
        return Ok(None);
    }
    if rivals.len() > 1 {
        return Err(survey.refuse(format!(
            "the responses could be in the columns {}. Choose one series, as in \
             --symbol-column {}.",
            words::list(rivals.iter().map(|series| series.range()), 4),
            first.range()
        )));
    }
    let columns = first.indices();
    refuse_misnamed(first, &all, survey)?;
    if !columns.is_sorted() {
        survey.guess("the responses were put in the order of the numbers in their columns' names.");
    }
    let times =
        all.iter().find(|other| other.has(Role::Time) && other.columns.len() == columns.len());
    if let Some(times) = times {
        survey.plan.times = times.indices();
    }
    let open_ended = columns.last().map(|last| last + 1) == Some(survey.table.header.len());
    survey.take(&columns);
    Ok(Some(Shape::Spread { columns, open_ended }))
}

/// A column among the responses whose name has a slip would be lost unseen.
fn refuse_misnamed(series: &Series, all: &[Series], survey: &Survey) -> Result<()> {
    let columns = series.indices();
    let span = columns.iter().min()..columns.iter().max();
    let numbered: HashSet<usize> = all.iter().flat_map(Series::indices).collect();
    let mut inside = survey.free.iter().filter(|column| span.contains(&Some(&column.index)));
    match inside.find(|one| one.content == Content::Symbol && !numbered.contains(&one.index)) {
        None => Ok(()),
        Some(odd) => Err(survey.refuse(format!(
            "column {} stands among the responses {}, and is not named like them. Take it with \
             --symbol-column {1}, or leave it out with --ignore-columns.",
            quoted(&survey.table.column_name(odd.index)),
            series.range()
        ))),
    }
}

/// `t1`, `t2` are the responses of a row; `p1`, `p2` are people.
fn runs_along_rows(series: &Series, survey: &mut Survey) -> Result<bool> {
    let first = survey.free[0];
    let names_rows = first.index == 0 && first.content == Content::Word && first.is_lively();
    let numbers_trials = OF_TRIALS.contains(&series.stem.as_str())
        || series.has(Role::Trial)
        || series.has(Role::Responses);
    let is_neutral = NEUTRAL.contains(&series.stem.as_str());
    let has_trials = survey
        .free
        .iter()
        .any(|one| one.role.is_some_and(|role| role.0 == Role::Trial && role.1 < 2));
    if survey.plan.author.is_none() && names_rows && first.name.is_empty() {
        survey.plan.author = Some(0);
        survey.guess("the authors were taken from the first column, which has no name.");
    }
    // A column "id" that counts may number people or trials.
    let author = survey.plan.author.and_then(|author| survey.profile.columns.get(author));
    let is_doubtful = author.is_some_and(|author| {
        let is_weak =
            author.role.is_some_and(|role| role.1 > 2) && survey.options.author_column.is_none();
        is_weak && author.counts() && !numbers_trials && !is_neutral
    });
    if survey.options.layout == Layout::Rows || author.is_some() && !is_doubtful {
        return Ok(true);
    }
    if is_doubtful || is_neutral && !has_trials && !names_rows && survey.profile.rows() > 1 {
        return Err(survey.refuse(format!(
            "the columns {} do not say whether a sequence runs along a row or down a column. \
             Give --layout rows or --layout columns.",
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
        names::role(&self.stem).is_some_and(|own| own.0 == role)
    }

    fn holds_responses(&self) -> bool {
        let filled = self.columns.iter().filter(|column| column.content != Content::Nothing);
        let single =
            filled.clone().filter(|one| matches!(one.content, Content::Symbol | Content::Word));
        !self.has(Role::Time) && 2 * single.count() > filled.count()
    }

    fn indices(&self) -> Vec<usize> {
        self.columns.iter().map(|column| column.index).collect()
    }

    fn range(&self) -> String {
        format!("{}:{}", self.columns[0].name, self.columns[self.columns.len() - 1].name)
    }
}

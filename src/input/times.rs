//! Response times, however they were recorded, as seconds since the response before.

use super::draft::{Draft, ReadState};
use super::table::Table;
use super::{TimeKind, TimeUnit, cells, names};
use crate::base::notice::option;

/// A number, or a time of day as in `2026-01-31 09:15:02.25`, in seconds. NaN for anything else.
pub(super) fn parse(cell: &str) -> f64 {
    let of_day = || {
        let clock = cell.rsplit([' ', 'T']).find(|part| part.contains(':'))?;
        let mut parts = clock.split(['Z', '+', '-']).next()?.split(':');
        parts.try_fold(0.0, |total, part| Some(60.0 * total + cells::number(part)?))
    };
    cells::number(cell).or_else(of_day).unwrap_or(f64::NAN)
}

/// Turns the times of one table's drafts into intervals in seconds.
pub(super) fn normalise(drafts: &mut [Draft], table: &Table, column: usize, state: &mut ReadState) {
    let name = table.column_name(column);
    if drafts.iter().flat_map(|draft| &draft.times).all(|time| time.is_nan()) {
        drafts.iter_mut().for_each(|draft| draft.times.clear());
        if state.options.time_column.is_some() {
            state.note(table.name(), format!("column \"{name}\" holds no times."));
        }
        return;
    }
    let kind = state.options.time_kind.unwrap_or_else(|| likely_kind(drafts));
    if kind == TimeKind::Clock {
        drafts.iter_mut().for_each(|draft| take_differences(&mut draft.times));
    }
    let key = names::key(&name);
    let says_so = key.ends_with("ms") || key.contains("msec") || key.contains("millis");
    let unit = state.options.time_unit.or(says_so.then_some(TimeUnit::Milliseconds));
    // Nobody takes most of a minute over each response, or manages twenty in a second.
    let known = drafts.iter().flat_map(|draft| &draft.times).filter(|time| **time > 0.0);
    let are_long = known.map(|&time| if time > 50.0 { 1 } else { -1 }).sum::<i64>() > 0;
    if unit.is_none() && are_long {
        let advice = format!("If they are seconds, give {}.", option("time-unit").with("s"));
        let note = format!("the times in column \"{name}\" were taken as milliseconds. {advice}");
        state.note(table.name(), note);
    }
    if unit.map_or(are_long, |unit| unit == TimeUnit::Milliseconds) {
        drafts.iter_mut().flat_map(|draft| &mut draft.times).for_each(|time| *time /= 1000.0);
    }
}

/// Intervals fall about as often as they rise. A clock falls only where it was reset.
fn likely_kind(drafts: &[Draft]) -> TimeKind {
    let (mut rises, mut others) = (0, 0);
    for draft in drafts {
        let known = draft.times.iter().filter(|time| !time.is_nan());
        for (earlier, later) in known.clone().zip(known.skip(1)) {
            rises += usize::from(later > earlier);
            others += usize::from(later < earlier);
        }
    }
    if rises > 2 && rises > 19 * others { TimeKind::Clock } else { TimeKind::Interval }
}

fn take_differences(times: &mut [f64]) {
    let mut previous = f64::NAN;
    for time in times.iter_mut().filter(|time| !time.is_nan()) {
        (*time, previous) = (*time - previous, *time);
    }
}

/// The intervals of the responses that are kept. One that is dropped adds its time to the next.
pub(super) fn intervals(times: &[f64], kept: impl Iterator<Item = bool>) -> Vec<Option<f32>> {
    let mut intervals = Vec::with_capacity(times.len());
    let mut carried = 0.0;
    for (&time, is_kept) in times.iter().zip(kept) {
        let time = Some(time).filter(|time| *time >= 0.0);
        if is_kept {
            intervals.push(time.map(|time| (carried + time) as f32).filter(|sum| sum.is_finite()));
            carried = 0.0;
        } else {
            carried += time.unwrap_or(0.0);
        }
    }
    intervals
}

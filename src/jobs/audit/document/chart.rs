//! The shapes of figure that set an audit's groups side by side.

use std::collections::{BTreeSet, HashSet};

use super::labels::{label, label_title};
use crate::base::notice::option;
use crate::base::words;
use crate::corpus;
use crate::input::cells;
use crate::input::replies::is_temperature;
use crate::jobs::audit::{Audit, Group};
use crate::report::{Axis, Figure, Heat, Mark, Plot, Point, Series};

/// More lines than this cannot be told apart by colour.
const MAX_LINES: usize = 8;
/// More groups than this get no figures of their own.
const MAX_DRAWN: usize = 12;

/// A figure without its data.
pub(super) struct Chart<'a> {
    /// What the name of its files is made from.
    pub name: &'a str,
    pub title: &'a str,
    pub y: &'a str,
    pub caption: &'a str,
}

/// A value and its interval.
pub(super) type Estimate = (f64, Option<(f64, f64)>);

impl<'a> Chart<'a> {
    pub(super) fn new(title: &'a str, y: &'a str, caption: &'a str) -> Self {
        Self { name: title, title, y, caption }
    }

    pub(super) fn figure(&self, mut x: Axis, plot: Plot) -> Figure {
        x.label = capitalised(&x.label);
        let has_bars = |series: &Series| series.points.iter().any(|point| point.interval.is_some());
        let caption = match &plot {
            Plot::Series(all) if all.iter().any(has_bars) => {
                format!("{} Error bars are 95% intervals.", self.caption)
            }
            _ => self.caption.into(),
        };
        Figure {
            name: self.name.into(),
            title: self.title.into(),
            caption,
            x,
            y: Axis::new(capitalised(self.y)),
            plot,
        }
    }

    /// One value for each group against its temperature, or else the groups side by side.
    pub(super) fn compare(
        &self,
        audit: &Audit,
        levels: &[(&str, f64)],
        value: impl Fn(&Group) -> Option<Estimate>,
    ) -> Vec<Figure> {
        let figure = |x: Axis, mut series: Vec<Series>| {
            let first = series.first()?.points.first()?.x;
            let level = |&(name, y): &(&str, f64)| {
                Series::new(name, Mark::Reference, [(first, y), (first + 0.01, y)])
            };
            series.extend(levels.iter().map(level));
            Some(self.figure(x, Plot::Series(series)))
        };
        let finer =
            if audit.by_temperature.is_empty() { &audit.groups } else { &audit.by_temperature };
        let trends = trends(audit, finer, &value);
        let is_whole =
            !trends.is_empty() && audit.groups.iter().all(|group| temperature(group).is_some());
        let valued =
            audit.groups.iter().filter_map(|group| Some((label(&group.key), value(group)?)));
        let (names, estimates): (Vec<_>, Vec<_>) = valued.unzip();
        let mut figures = Vec::new();
        if !is_whole && (2..=40).contains(&names.len()) {
            let series = Series::new("", Mark::Points, points(estimates.into_iter().map(Some)));
            let absent = left_out(audit.groups.iter().map(|group| label(&group.key)), &names);
            let figure = figure(Axis::new(label_title(audit)).named(names), vec![series]);
            figures.extend(figure.map(|one| Figure { caption: one.caption + &absent, ..one }));
        }
        let by_temperature = |lines: &[Series]| figure(Axis::new("temperature"), lines.to_vec());
        let drawn = Vec::from_iter(trends.iter().map(|line| line.label.clone()));
        let absent = left_out(finer.iter().map(without_temperature), &drawn);
        for mut figure in trends.chunks(MAX_LINES).filter_map(by_temperature) {
            figure.title.push_str(", by temperature");
            figure.name.push_str("-by-temperature");
            figure.caption.push_str(&absent);
            figures.push(figure);
        }
        figures
    }

    /// Several values for each group: as lines beside the fair ones, or for many groups as colours.
    pub(super) fn profile(
        &self,
        audit: &Audit,
        x: Axis,
        fair: &[f64],
        values: impl Fn(&Group) -> Vec<Option<Estimate>>,
    ) -> Option<Figure> {
        let rows = audit.groups.iter().map(|group| (label(&group.key), values(group)));
        let rows: Vec<_> = rows.filter(|(_, values)| values.iter().any(Option::is_some)).collect();
        let drawn = Vec::from_iter(rows.iter().map(|row| row.0.clone()));
        let absent = left_out(audit.groups.iter().map(|group| label(&group.key)), &drawn);
        if rows.len() > MAX_LINES {
            let y =
                Axis::new(capitalised(&label_title(audit))).named(rows.iter().map(|row| &row.0));
            let surplus =
                |(value, fair): (&Option<Estimate>, &f64)| value.map(|value| value.0 - fair);
            let rows =
                rows.iter().map(|row| row.1.iter().zip(fair).map(surplus).collect()).collect();
            let heat =
                Heat { rows, label: format!("{}, minus the fair value", self.y), diverging: true };
            let caption = format!(
                "Each row is a group. The paler a cell, the nearer it is to a fair source.{absent}"
            );
            return Some(Figure { y, caption, ..self.figure(x, Plot::Heat(heat)) });
        }
        // Lines would suggest an order that patterns do not have.
        let is_ordered = x.categories.iter().all(|name| name.parse::<f64>().is_ok());
        let mark = if is_ordered { Mark::LineAndPoints } else { Mark::Points };
        let line = |(name, values): (String, Vec<_>)| Series {
            style: style(audit, &name),
            ..Series::new(name, mark, points(values))
        };
        let mut series: Vec<Series> = rows.into_iter().map(line).collect();
        series.push(Series::new(
            "fair",
            Mark::Reference,
            points(fair.iter().map(|&y| Some((y, None)))),
        ));
        let figure = (series.len() > 1).then(|| self.figure(x, Plot::Series(series)))?;
        Some(Figure { caption: figure.caption + &absent, ..figure })
    }
}

/// A sentence to follow a caption, which names those that a figure lacks.
fn left_out(all: impl Iterator<Item = String>, drawn: &[String]) -> String {
    let drawn: HashSet<&String> = drawn.iter().collect();
    let absent: BTreeSet<String> = all.filter(|name| !drawn.contains(name)).collect();
    match absent.is_empty() {
        true => String::new(),
        false => format!(" Left out, with no value here: {}.", words::list(absent, 40)),
    }
}

/// A group's place among all, so that its colour does not depend on who else is in a figure.
fn style(audit: &Audit, name: &str) -> Option<usize> {
    audit.groups.iter().position(|group| label(&group.key) == name).or_else(|| {
        let names = Vec::from_iter(audit.groups.iter().map(without_temperature));
        corpus::number(&names).0.iter().position(|other| *other == name)
    })
}

fn without_temperature(group: &Group) -> String {
    label(&Vec::from_iter(group.key.iter().filter(|(column, _)| !is_temperature(column)).cloned()))
}

/// At the positions 0, 1, 2…
fn points(values: impl IntoIterator<Item = Option<Estimate>>) -> impl Iterator<Item = Point> {
    let values = values.into_iter().enumerate();
    values.filter_map(|(at, value)| value.map(|(y, interval)| Point { x: at as f64, y, interval }))
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn temperature(group: &Group) -> Option<f64> {
    cells::number(&group.key.iter().find(|(column, _)| is_temperature(column))?.1)
}

/// A line for the groups that differ only in temperature. There are none unless one has a slope.
fn trends(
    audit: &Audit,
    groups: &[Group],
    value: impl Fn(&Group) -> Option<Estimate>,
) -> Vec<Series> {
    let mut lines: Vec<Series> = Vec::new();
    for group in groups {
        let Some((x, (y, interval))) = temperature(group).zip(value(group)) else { continue };
        let (name, point) = (without_temperature(group), Point { x, y, interval });
        match lines.iter_mut().find(|line| line.label == name) {
            Some(line) => line.points.push(point),
            None => lines.push(Series {
                style: style(audit, &name),
                ..Series::new(name, Mark::LineAndPoints, [point])
            }),
        }
    }
    lines.iter_mut().for_each(|line| line.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
    if lines.iter().any(|line| line.points.len() > 1) { lines } else { Vec::new() }
}

/// The groups that get figures of their own, each with what to add to a title.
///
/// Of many groups that differ in temperature, those at the highest stand for the rest.
pub(super) fn drawn_groups(audit: &Audit) -> impl Iterator<Item = (&Group, String)> {
    let highest = audit.groups.iter().filter_map(temperature).reduce(f64::max);
    let are_few = audit.groups.len() <= MAX_DRAWN;
    let is_shown = move |group: &&Group| {
        group.draws > 0 && (are_few || [None, highest].contains(&temperature(group)))
    };
    audit.groups.iter().filter(is_shown).take(MAX_DRAWN).map(|group| {
        (
            group,
            if group.key.is_empty() { String::new() } else { format!(": {}", label(&group.key)) },
        )
    })
}

/// Names the groups with draws that [`drawn_groups`] leaves out, and says how to see them.
pub(super) fn undrawn_groups(audit: &Audit) -> Option<String> {
    let drawn = Vec::from_iter(drawn_groups(audit).map(|(group, _)| &group.key));
    let others =
        audit.groups.iter().filter(|group| group.draws > 0 && !drawn.contains(&&group.key));
    let names = Vec::from_iter(others.map(|group| label(&group.key)));
    (!names.is_empty()).then(|| {
        format!(
            "At most {MAX_DRAWN} groups get figures of their own. To draw another, choose it with \
             {}. Left out: {}.",
            option("where"),
            words::list(names, 40)
        )
    })
}

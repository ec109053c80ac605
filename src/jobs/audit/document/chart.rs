//! The shapes of figure that set an audit's groups side by side.

use super::labels::{label, label_title};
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
        let words = self.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name = Vec::from_iter(words).join("-");
        Figure {
            name,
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
        let trends = trends(finer, &value);
        let is_whole =
            !trends.is_empty() && audit.groups.iter().all(|group| temperature(group).is_some());
        let valued =
            audit.groups.iter().filter_map(|group| Some((label(&group.key), value(group)?)));
        let (names, estimates): (Vec<_>, Vec<_>) = valued.unzip();
        let mut figures = Vec::new();
        if !is_whole && (2..=40).contains(&names.len()) {
            let series = Series::new("", Mark::Points, points(estimates.into_iter().map(Some)));
            figures.extend(figure(Axis::new(label_title(audit)).named(names), vec![series]));
        }
        let by_temperature = |lines: &[Series]| figure(Axis::new("temperature"), lines.to_vec());
        for mut figure in trends.chunks(MAX_LINES).filter_map(by_temperature) {
            figure.title.push_str(", by temperature");
            figure.name.push_str("-by-temperature");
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
        if rows.len() > MAX_LINES {
            let y =
                Axis::new(capitalised(&label_title(audit))).named(rows.iter().map(|row| &row.0));
            let surplus =
                |(value, fair): (&Option<Estimate>, &f64)| value.map(|value| value.0 - fair);
            let rows =
                rows.iter().map(|row| row.1.iter().zip(fair).map(surplus).collect()).collect();
            let heat =
                Heat { rows, label: format!("{}, minus the fair value", self.y), diverging: true };
            let caption =
                "Each row is a group. The paler a cell, the nearer it is to a fair source.".into();
            return Some(Figure { y, caption, ..self.figure(x, Plot::Heat(heat)) });
        }
        // Lines would suggest an order that patterns do not have.
        let is_ordered = x.categories.iter().all(|name| name.parse::<f64>().is_ok());
        let mark = if is_ordered { Mark::LineAndPoints } else { Mark::Points };
        let line = |(name, values): (String, Vec<_>)| Series::new(name, mark, points(values));
        let mut series: Vec<Series> = rows.into_iter().map(line).collect();
        series.push(Series::new(
            "fair",
            Mark::Reference,
            points(fair.iter().map(|&y| Some((y, None)))),
        ));
        (series.len() > 1).then(|| self.figure(x, Plot::Series(series)))
    }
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
fn trends(groups: &[Group], value: impl Fn(&Group) -> Option<Estimate>) -> Vec<Series> {
    let mut lines: Vec<Series> = Vec::new();
    for group in groups {
        let Some((x, (y, interval))) = temperature(group).zip(value(group)) else { continue };
        let rest: Vec<_> =
            group.key.iter().filter(|(column, _)| !is_temperature(column)).cloned().collect();
        let (name, point) = (label(&rest), Point { x, y, interval });
        match lines.iter_mut().find(|line| line.label == name) {
            Some(line) => line.points.push(point),
            None => lines.push(Series::new(name, Mark::LineAndPoints, [point])),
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

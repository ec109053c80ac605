//! The rectangle that holds the data, with its axes.

use super::canvas::{Align, At, Canvas};
use super::scale::Scale;
use super::style::{FAINT, Font, INK, MARGIN, WIDTH};
use crate::report::text;

const TICK: f64 = 5.0;
/// From the edge of the frame to the labels of its ticks.
const GAP: f64 = 8.0;
const MAX_NAME_WIDTH: f64 = 250.0;

pub(super) struct Frame {
    pub x: Scale,
    pub y: Scale,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Frame {
    /// As wide as the labels allow.
    pub(super) fn new(x: Scale, y: Scale, top: f64, height: f64) -> Self {
        let names = Font::TICK.widest(y.ticks.iter().map(|tick| &tick.1)).min(MAX_NAME_WIDTH);
        let label = Font::LABEL.wrap(&y.label, height).len() as f64 * Font::LABEL.leading();
        let left = MARGIN + label + GAP + names + GAP;
        Self { x, y, left, right: WIDTH - 2.0 * MARGIN, top, bottom: top + height }
    }

    pub(super) fn width(&self) -> f64 {
        self.right - self.left
    }

    pub(super) fn height(&self) -> f64 {
        self.bottom - self.top
    }

    /// Narrows it to at most `width`, and centres it with `beside` more to its right.
    pub(super) fn narrow(&mut self, width: f64, beside: f64) {
        let spare = self.width() - beside - width;
        self.left += spare.max(0.0) / 2.0;
        self.right = self.left + width + spare.min(0.0);
    }

    pub(super) fn at(&self, x: f64, y: f64) -> At {
        (self.left + self.x.share(x) * self.width(), self.bottom - self.y.share(y) * self.height())
    }

    pub(super) fn draw_grid(&self, canvas: &mut Canvas, vertical: bool) {
        for &(value, _) in self.x.ticks.iter().filter(|_| vertical && self.x.ticks.len() <= 60) {
            let x = self.at(value, 0.0).0;
            canvas.line(&[(x, self.top), (x, self.bottom)], FAINT, 1.0);
        }
        for &(value, _) in &self.y.ticks {
            let y = self.at(0.0, value).1;
            canvas.line(&[(self.left, y), (self.right, y)], FAINT, 1.0);
        }
    }

    /// Returns where the labels end.
    pub(super) fn draw_axes(&self, canvas: &mut Canvas) -> f64 {
        let corner = (self.left, self.bottom);
        canvas.line(&[(self.left, self.top), corner, (self.right, self.bottom)], INK, 1.0);
        self.draw_y(canvas);
        let top = self.draw_x_ticks(canvas) + 4.0;
        let middle = (self.left + self.right) / 2.0;
        let label = Font::LABEL.wrap(&self.x.label, 2.0 * (WIDTH - middle).min(middle) - MARGIN);
        top + canvas.lines(&label, (middle, top), Align::Middle, Font::LABEL)
    }

    fn draw_y(&self, canvas: &mut Canvas) {
        let mut widest: f64 = 0.0;
        let every = thinning(&self.y, self.height(), Font::TICK.size);
        for (value, name) in self.y.ticks.iter().step_by(every) {
            let y = self.at(0.0, *value).1;
            let name = Font::TICK.shorten(name, MAX_NAME_WIDTH);
            canvas.line(&[(self.left - TICK, y), (self.left, y)], INK, 1.0);
            canvas.text(&name, (self.left - GAP, y), Align::End, Font::TICK);
            widest = widest.max(Font::TICK.width(&name));
        }
        let font = Font::LABEL.turned();
        let label = font.wrap(&self.y.label, self.height());
        let x = self.left - 2.0 * GAP - widest - label.len() as f64 * font.leading();
        canvas.lines(&label, (x, (self.top + self.bottom) / 2.0), Align::Middle, font);
    }

    /// Names that do not fit side by side are wrapped if that helps, and else turned.
    fn draw_x_ticks(&self, canvas: &mut Canvas) -> f64 {
        let font = Font::TICK;
        let names = || self.x.ticks.iter().map(|tick| tick.1.as_str());
        let room = self.width() / self.x.ticks.len().max(1) as f64 - GAP;
        let wraps = names().all(|name| stacked(name, room).is_some());
        let are_numbers = !self.x.categorical || names().all(|name| name.parse::<f64>().is_ok());
        let turned = !wraps && !are_numbers;
        let needed = if turned { font.size + 1.0 } else { font.widest(names()) + GAP };
        let every = if wraps { 1 } else { thinning(&self.x, self.width(), needed) };
        let mut depth: f64 = 0.0;
        for (value, name) in self.x.ticks.iter().step_by(every) {
            let (x, top) = (self.at(*value, 0.0).0, self.bottom + GAP);
            canvas.line(&[(x, self.bottom), (x, self.bottom + TICK)], INK, 1.0);
            if turned {
                let name = font.shorten(name, MAX_NAME_WIDTH / 1.5);
                canvas.text(&name, (x, top), Align::End, font.turned());
                depth = depth.max(font.width(&name));
                continue;
            }
            let lines = stacked(name, room).filter(|_| wraps).unwrap_or(vec![name.clone()]);
            depth = depth.max(canvas.lines(&lines, (x, top - 1.5), Align::Middle, font));
        }
        self.bottom + GAP + depth
    }
}

/// A name on up to three lines of this width, if it can be broken so.
/// A row of single symbols stays on one.
fn stacked(name: &str, width: f64) -> Option<Vec<String>> {
    let fits = |line: &str| Font::TICK.width(line) <= width;
    let lines = text::wrap(name, &[' ', '/', '-'], fits);
    let has_words = name.split(' ').any(|word| word.len() > 2 && word.parse::<f64>().is_err());
    let most = if has_words { 3 } else { 1 };
    (lines.len() <= most && lines.iter().all(|line| fits(line))).then_some(lines)
}

/// The step between labelled ticks, if each label needs so much room.
fn thinning(scale: &Scale, length: f64, needed: f64) -> usize {
    (scale.ticks.len() as f64 * needed / length).ceil().max(1.0) as usize
}

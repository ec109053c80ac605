//! What an axis covers, and where its ticks are.

use crate::base::words;
use crate::report::Axis;

pub(super) struct Scale {
    /// The value at the left or bottom end.
    pub from: f64,
    pub to: f64,
    pub ticks: Vec<(f64, String)>,
    pub label: String,
    pub categorical: bool,
}

/// The least and the greatest of the finite values, near enough for a finite difference.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    let ranges = finite.map(|value| value.clamp(-1e306, 1e306)).map(|value| (value, value));
    ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

impl Scale {
    /// Covers `values`, and `extras` too unless the axis names its own range.
    pub(super) fn covering(axis: &Axis, values: &[f64], extras: &[f64], from_zero: bool) -> Self {
        if !axis.categories.is_empty() {
            return Self::of_categories(&axis.label, &axis.categories);
        }
        let asked = axis.range.map_or(extras.to_vec(), |(low, high)| vec![low, high]);
        let zero = from_zero.then_some(0.0).filter(|_| axis.range.is_none());
        let stands_on_zero = zero.is_some() && values.iter().all(|&value| value >= 0.0);
        let asked = asked.into_iter().filter(|&end| end >= 0.0 || !stands_on_zero);
        let all = values.iter().copied().chain(asked).chain(zero);
        let (low, high) = extent(all).unwrap_or((0.0, 1.0));
        let padding = if high > low { 0.04 * (high - low) } else { (0.1 * high.abs()).max(0.5) };
        let is_fixed = |end: f64| {
            let is_asked = axis.range.is_some_and(|range| end == range.0 || end == range.1);
            high > low && (is_asked || zero == Some(end))
        };
        let from = if is_fixed(low) { low } else { low - padding };
        let to = if is_fixed(high) { high } else { high + padding };
        let whole = high - low > 1.0 && values.iter().all(|value| value.fract() == 0.0);
        Self::of_numbers(&axis.label, (from, to), whole)
    }

    pub(super) fn of_categories(label: &str, names: &[String]) -> Self {
        let ticks = names.iter().enumerate().map(|(at, name)| (at as f64, name.clone())).collect();
        let to = names.len() as f64 - 0.5;
        Self { from: -0.5, to, ticks, label: label.into(), categorical: true }
    }

    pub(super) fn of_numbers(label: &str, (from, to): (f64, f64), whole: bool) -> Self {
        // Ends that differ only by rounding have no round numbers between them.
        let least = 1e-9 * from.abs().max(to.abs()).max(1e-9);
        let (from, to) = if to - from < least { (from - least, to + least) } else { (from, to) };
        let slack = 1e-6 * (to - from);
        let round = |most: usize| round_numbers(from - slack, to + slack, most);
        let most = if whole && to - from < 13.0 { 13 } else { 8 };
        let mut values = Some(round(most)).filter(|values| values.len() >= 4).unwrap_or(round(11));
        if whole {
            values.retain(|value| (value - value.round()).abs() < 1e-6);
            // Ranks and positions begin at 1, which is no round number.
            if from > 0.0 && from <= 1.0 && values.first().is_some_and(|&first| first > 2.5) {
                values.insert(0, 1.0);
            }
        }
        let step = if let [first, second, ..] = values[..] { second - first } else { to - from };
        let decimals = if whole { 0 } else { (-step.log10() - 1e-3).ceil().max(0.0) as usize };
        let ticks = values.into_iter().map(|value| (value, written(value, decimals))).collect();
        Self { from, to, ticks, label: label.into(), categorical: false }
    }

    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        ((value - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
    }
}

/// The multiples of the finest step of 1, 2 or 5 times a power of ten that gives at most `most`.
fn round_numbers(from: f64, to: f64, most: usize) -> Vec<f64> {
    let power = 10f64.powf(((to - from) / most as f64).log10().floor());
    let steps = [1.0, 2.0, 5.0, 10.0, 20.0].map(|factor| factor * power);
    let mut each = steps.into_iter().map(|step| {
        let multiples = (from / step).ceil() as i64..=(to / step).floor() as i64;
        Vec::from_iter(multiples.map(|multiple| multiple as f64 * step))
    });
    each.find(|values| values.len() <= most).unwrap_or_default()
}

fn written(value: f64, decimals: usize) -> String {
    let size = value.abs();
    let digits = match decimals {
        _ if size >= 1e12 => format!("{size:.2e}"),
        0 => words::grouped(format!("{size:.0}")),
        _ => format!("{size:.decimals$}"),
    };
    let is_zero = digits.trim_matches(['0', '.']).is_empty();
    if value < 0.0 && !is_zero { format!("−{digits}") } else { digits }
}

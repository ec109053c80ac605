//! The figures and tests of whole numbers and decimals.

mod digits;
mod favourites;
mod order;
mod sample;
mod spacings;
mod spread;

use serde::Serialize;

pub use favourites::Favourite;
pub(super) use sample::{Sample, bin};
pub(super) use spacings::SpacingsNull;
pub use spread::Bin;

use super::groups::List;
use super::verdict::{CONSTANT, Findings, LEAST_DRAWS, NO_ORDER, TOO_FEW};
use super::{Range, alike, loops};
use crate::stats::describe::{mean, sd};
use favourites::Frequencies;

/// The figures of a group's numbers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Numbers {
    /// The range that they were held to, unless it differs between replies.
    pub range: Option<Range>,
    /// Their mean.
    pub mean: Option<f64>,
    /// Their standard deviation.
    pub sd: Option<f64>,
    /// How many different values there are.
    pub distinct: usize,
    /// Up to ten of the commonest values, the commonest first.
    pub favourites: Vec<Favourite>,
    /// How they spread over the range. Where ranges differ, the ends are shares of the range.
    pub histogram: Vec<Bin>,
    /// How often each digit occurs among the decimals, or at the end of a whole number.
    pub digits: Vec<Bin>,
    /// The gaps between sorted decimals, in units of the mean gap.
    pub spacings: Vec<Bin>,
    /// The KS p-values of many samples.
    pub p_values: Vec<Bin>,
    /// Some numbers with their successors, as shares of the range.
    #[serde(skip)]
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only reports draw them"))]
    pub(crate) steps: Vec<(f64, f64)>,
}

pub(super) fn audit(sample: &Sample, bins: Option<usize>, null: &SpacingsNull) -> Findings {
    let frequencies = Frequencies::of(sample);
    let short = (sample.len() < LEAST_DRAWS).then_some(TOO_FEW);
    let tied = short.or(sample.whole.then_some("whole numbers have ties"));
    let unordered = short.or((sample.len() == sample.lists.len()).then_some(NO_ORDER));
    let unvaried = unordered.or((frequencies.distinct == 1).then_some(CONSTANT));
    let digits = digits::count(sample);
    let gaps = if tied.is_none() { spacings::gaps(sample) } else { Vec::new() };
    let p_values = if unvaried.is_none() { sample.p_values() } else { Vec::new() };

    let mut findings = Findings::default();
    findings.add("chi_square", short, || sample.chi_square(bins));
    if sample.whole {
        findings.add("mean", short, || sample.mean());
    } else {
        findings.add("ks", short, || sample.ks());
        findings.add("spacings", short, || spacings::test(&gaps, null, sample.context));
    }
    findings
        .add("digits", short, || digits::test(digits.as_ref().map_err(|&why| why)?, sample.whole));
    findings.add("favourites", short, || frequencies.test(sample));
    findings.add("runs", unvaried, || sample.runs());
    findings.add("serial", unvaried, || sample.serial());
    findings.add("pairs", unvaried, || sample.pairs());
    if sample.whole {
        findings.add("repeats", unvaried, || sample.repeats());
    }
    findings.add("p_values", unvaried, || spread::test_p_values(&p_values));
    add_copying(&mut findings, sample, &frequencies, [unordered, unvaried]);

    let values: Vec<f64> = sample.values().map(|(value, _)| value).collect();
    findings.numbers = Some(Numbers {
        range: sample.common_range(),
        mean: mean(&values),
        sd: sd(&values),
        distinct: frequencies.distinct,
        favourites: frequencies.favourites,
        histogram: histogram(sample),
        digits: digits.unwrap_or_default(),
        spacings: spacings::histogram(&gaps),
        p_values: if p_values.is_empty() {
            Vec::new()
        } else {
            spread::even_bins(&p_values, spread::UNIT, 10)
        },
        steps: sample.steps().take(1000).collect(),
    });
    findings
}

fn histogram(sample: &Sample) -> Vec<Bin> {
    const MAX_VALUES: f64 = 101.0;
    match sample.common_range() {
        _ if sample.lists.is_empty() => Vec::new(),
        Some(_) if sample.whole && sample.least_extent() <= MAX_VALUES => {
            sample.histogram(MAX_VALUES as usize)
        }
        _ => sample.histogram(20),
    }
}

/// The tests that look for exact copies, within a reply and between replies.
fn add_copying(
    findings: &mut Findings,
    sample: &Sample,
    frequencies: &Frequencies,
    [unordered, unvaried]: [Option<&'static str>; 2],
) {
    // As whole multiples of a small unit, decimals have exact differences.
    let largest = sample.ranges.iter().map(|range| range.max.max(-range.min)).fold(1.0, f64::max);
    let scale = if sample.whole { 1.0 } else { 10f64.powf(12.0 - largest.log10().ceil()) };
    let units: Vec<i64> =
        sample.values().map(|(value, _)| (value * scale).round() as i64).collect();
    let mut rest = units.as_slice();
    let in_units = |list: &List<f64>| {
        Some(List { reply: list.reply, draws: rest.split_off(..list.draws.len())? })
    };
    let lists: Vec<List<i64>> = sample.lists.iter().filter_map(in_units).collect();
    let mut found = Vec::new();
    findings
        .add("loops", unvaried, || loops::test(&lists, frequencies.likeliest(), scale, &mut found));
    findings.add("duplicates", unordered, || alike::duplicates(&lists, frequencies.agreement()));
    findings.add("openings", unordered, || alike::openings(&lists, frequencies.agreement()));
    findings.loops = found;
}

//! The rule `pace`: runs far off their recorded pace, or faster than people choose.

use crate::Sequence;
use crate::base::notice::option;
use crate::base::words;
use crate::stats::describe;

/// The attribute that holds the seconds from beat to beat, as the task page writes it.
const ATTRIBUTE: &str = "pace";
/// How many times slower or faster than the beat a run may be. One on every other beat is not.
const TOLERANCE: f64 = 1.5;
/// In seconds. It is half the median interval of the fastest run in the public corpora.
const FASTEST: f64 = 0.1;
const MIN_INTERVALS: usize = 5;

/// The times of a run, in seconds.
pub(super) struct Pacing {
    /// From beat to beat; 0 if there was no beat.
    pub pace: Option<f64>,
    /// The median is not moved by breaks.
    pub median_interval: Option<f64>,
}

impl Pacing {
    pub(super) fn of(sequence: &Sequence) -> Self {
        let intervals = sequence.intervals.iter().flatten().flatten();
        let intervals = Vec::from_iter(intervals.map(|&interval| f64::from(interval)));
        let median = describe::median(&intervals).filter(|_| intervals.len() >= MIN_INTERVALS);
        Self {
            pace: recorded(sequence).and_then(seconds),
            median_interval: median.map(|median| (median * 1e3).round() / 1e3),
        }
    }

    fn beat(&self) -> Option<f64> {
        self.pace.filter(|&pace| pace > 0.0)
    }

    /// What was found, if the run is flagged.
    pub(super) fn detail(&self) -> Option<String> {
        let median = self.median_interval?;
        let why = match self.beat() {
            Some(pace) => (median > pace * TOLERANCE || median < pace / TOLERANCE)
                .then(|| format!("but the pace was {pace} s")),
            None => (median < FASTEST).then(|| "faster than people choose".into()),
        };
        Some(format!("responses usually came {median} s apart, {}", why?))
    }
}

fn recorded(sequence: &Sequence) -> Option<&str> {
    let found = sequence.attributes.iter().find(|(name, _)| name.eq_ignore_ascii_case(ATTRIBUTE));
    found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
}

/// A larger number is more likely milliseconds or beats a minute.
fn seconds(text: &str) -> Option<f64> {
    let number = text.trim_end_matches(['s', ' ']).replace(',', ".").parse().ok();
    number.filter(|number| (0.0..=60.0).contains(number))
}

/// Where the rule could not be applied in full, and where its result suggests a wrong unit.
pub(super) fn notices(sequences: &[Sequence], pacings: &[Pacing]) -> Vec<String> {
    let timed = || sequences.iter().zip(pacings).filter(|(_, own)| own.median_interval.is_some());
    let unpaced = || timed().filter(|(_, own)| own.pace.is_none());
    let some = |count: usize| (count > 0).then(|| words::count(count, "sequence"));
    let untimed = some(sequences.len() - timed().count()).map(|untimed| {
        format!(
            "the rule pace is not applied to {untimed} with no times, or fewer than \
             {MIN_INTERVALS}. If there are times, give {}.",
            option("time-column")
        )
    });
    let unpaced = some(unpaced().count()).map(|count| {
        let unread = unpaced().find_map(|(sequence, _)| recorded(sequence));
        let unread = unread.map(|text| format!(" (\"{text}\" is not 0 to 60 seconds)"));
        format!(
            "no pace is recorded for {count}{}, so the rule pace looks only for responses under \
             {FASTEST} s apart there. Give the seconds from beat to beat in a column \
             \"{ATTRIBUTE}\", in the data or in {}.",
            unread.unwrap_or_default(),
            option("participants")
        )
    });
    let off = pacings.iter().filter(|own| own.detail().is_some()).count();
    let doubt = (2 * off > timed().count()).then(|| {
        format!(
            "the rule pace flags most sequences that have times. Check that the pace is in \
             seconds, and that the times were read rightly ({}, {}).",
            option("time-unit"),
            option("time-kind")
        )
    });
    [untimed, unpaced, doubt].into_iter().flatten().collect()
}

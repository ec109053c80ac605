//! What sequences tell of their author, and how alike two such summaries are.

use super::estimate::Estimate;
use super::{timing, values};
use crate::{Error, Result};

/// What one or more sequences tell of their author, under one [`Model`](super::Model).
///
/// It has a part for each kind of evidence. The kinds are taken as independent, so a score is the
/// sum of the log ratios of those that both sides have.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub(super) choices: Estimate,
    pub(super) values: Option<Box<values::Summary>>,
    pub(super) timing: Option<Box<timing::Summary>>,
    pub(super) symbols: u64,
}

impl Summary {
    /// Several sessions of one author as one summary; `None` if there are none.
    pub fn pooled<'a>(sessions: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let mut sessions = sessions.into_iter();
        let first = sessions.next()?.clone();
        Some(sessions.fold(first, |sum, more| Self {
            choices: sum.choices.plus(&more.choices),
            values:
                sum.values.zip(more.values.as_ref()).map(|(sum, more)| Box::new(sum.plus(more))),
            timing: match (sum.timing, &more.timing) {
                (Some(sum), Some(more)) => Some(Box::new(sum.plus(more))),
                (sum, more) => sum.or_else(|| more.clone()),
            },
            symbols: sum.symbols.saturating_add(more.symbols),
        }))
    }

    /// How many symbols it stands for.
    pub fn symbols(&self) -> u64 {
        self.symbols
    }

    /// Whether it holds the evidence of response times.
    pub(crate) fn is_timed(&self) -> bool {
        self.timing.is_some()
    }

    /// Whether its [`Self::score`] with the other has response times in it.
    pub(crate) fn shares_timing(&self, other: &Self) -> bool {
        self.is_timed() && other.is_timed()
    }

    /// Whether the score of any two has response times in it.
    pub(crate) fn any_share_timing(all: &[Self]) -> bool {
        all.iter().filter(|one| one.is_timed()).count() > 1
    }

    /// The natural log of the model's likelihood ratio of one author against two: higher is more
    /// alike. [`Model::log10_lr`](super::Model::log10_lr) gives a ratio that is calibrated.
    pub fn score(&self, other: &Self) -> f64 {
        let timing = self.timing.as_ref().zip(other.timing.as_ref());
        self.choices_score(other) + timing.map_or(0.0, |(own, other)| own.score(other))
    }

    /// The part of [`Self::score`] that takes no times.
    pub(crate) fn choices_score(&self, other: &Self) -> f64 {
        self.choices.score(&other.choices) + self.values_score(other)
    }

    pub(super) fn values_score(&self, other: &Self) -> f64 {
        self.values.as_ref().zip(other.values.as_ref()).map_or(0.0, |(own, other)| own.score(other))
    }

    /// The score to expect if both are one author's, and each had `more` times its own data again,
    /// in new sessions.
    pub(crate) fn expected_score(&self, other: &Self, more: [f64; 2]) -> f64 {
        let timing = self.timing.as_ref().zip(other.timing.as_ref());
        let values = self.values.as_ref().zip(other.values.as_ref());
        self.choices.expected_score(&other.choices, more)
            + values.map_or(0.0, |(own, other)| own.expected_score(other, more))
            + timing.map_or(0.0, |(own, other)| own.expected_score(other, more))
    }

    /// How much its responses determine. It grows with their number.
    pub(crate) fn resolution(&self) -> f64 {
        self.values.as_ref().map_or_else(|| self.choices.resolution(), |own| own.resolution())
    }

    /// For [`Model::summary_from_bytes`](super::Model::summary_from_bytes), on any platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.symbols.to_le_bytes().to_vec();
        self.choices.write(&mut bytes);
        self.values.iter().for_each(|values| values.write(&mut bytes));
        self.timing.iter().for_each(|timing| timing.write(&mut bytes));
        bytes
    }

    pub(super) fn from_bytes(
        bytes: &[u8],
        axes: usize,
        has_values: bool,
        population: Option<&timing::Population>,
    ) -> Result<Self> {
        let read = || {
            let (&symbols, mut rest) = bytes.split_first_chunk()?;
            let choices = Estimate::read(&mut rest, axes)?;
            let values =
                if has_values { Some(Box::new(values::Summary::read(&mut rest)?)) } else { None };
            let timing = match rest {
                [] => None,
                _ => Some(Box::new(timing::Summary::read(&mut rest, population?.axes())?)),
            };
            rest.is_empty().then(|| Self {
                choices,
                values,
                timing,
                symbols: u64::from_le_bytes(symbols),
            })
        };
        read().ok_or_else(|| {
            Error::Stored(
                "a stored summary is damaged or was made by another model. \
                 Summarise its sequences again."
                    .into(),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::estimate::tests::session;
    use super::*;

    #[test]
    fn bytes_come_back_whole_or_are_refused() {
        let summary =
            Summary { choices: session(1.0, 3.0), values: None, timing: None, symbols: 100 };
        let mut bytes = summary.to_bytes();
        assert_eq!(Summary::from_bytes(&bytes, 11, false, None).unwrap(), summary);
        assert!(
            [10, 12].iter().all(|&axes| Summary::from_bytes(&bytes, axes, false, None).is_err())
        );
        bytes[8..12].copy_from_slice(&f32::NAN.to_le_bytes());
        assert!(Summary::from_bytes(&bytes, 11, false, None).is_err());
        assert_eq!(Summary::pooled([&summary, &summary]).unwrap().symbols(), 200);
    }
}

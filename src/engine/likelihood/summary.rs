//! What sequences tell of their author, and how alike two such summaries are.

use ndarray::Array1;

use crate::{Error, Result};

/// What one or more sequences tell of their author, under one [`Model`](super::Model).
///
/// On each of the model's axes it is a normal likelihood of the author's position, kept as a
/// precision and a precision-weighted mean, so that sessions pool by adding up.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    weighted: Vec<f32>,
    precision: Vec<f32>,
    symbols: u64,
    /// The log of its own marginal likelihood, which every score needs.
    log_marginal: f64,
}

impl Summary {
    fn new(weighted: Vec<f32>, precision: Vec<f32>, symbols: u64) -> Self {
        let zeros = vec![0.0; weighted.len()];
        let log_marginal = log_marginal([&weighted, &precision], [&zeros, &zeros]);
        Self { weighted, precision, symbols, log_marginal }
    }

    /// From a session's most probable position and the precision of its likelihood there.
    pub(super) fn of_session(
        position: &Array1<f32>,
        precision: &[f32],
        icc: &Array1<f32>,
        symbols: usize,
    ) -> Self {
        let axes = position.iter().zip(precision).zip(icc);
        let of_person = axes.map(|((position, precision), icc)| {
            // However long a session is, it cannot show what would be different on another day.
            let damping = 1.0 + precision * (1.0 - icc);
            (position * (1.0 + precision) * icc.sqrt() / damping, precision * icc / damping)
        });
        let (weighted, precision) = of_person.unzip();
        Self::new(weighted, precision, symbols as u64)
    }

    /// Several sessions of one author as one summary; `None` if there are none.
    pub fn pooled<'a>(sessions: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let mut sessions = sessions.into_iter();
        let Self { mut weighted, mut precision, mut symbols, .. } = sessions.next()?.clone();
        for session in sessions {
            weighted.iter_mut().zip(&session.weighted).for_each(|(sum, more)| *sum += more);
            precision.iter_mut().zip(&session.precision).for_each(|(sum, more)| *sum += more);
            symbols = symbols.saturating_add(session.symbols);
        }
        Some(Self::new(weighted, precision, symbols))
    }

    /// How many symbols it stands for.
    pub fn symbols(&self) -> u64 {
        self.symbols
    }

    /// The natural log of the model's likelihood ratio of one author against two: higher is more
    /// alike. [`Calibration`](super::Calibration) turns it into a ratio that is calibrated.
    pub fn score(&self, other: &Self) -> f64 {
        let joint =
            log_marginal([&self.weighted, &self.precision], [&other.weighted, &other.precision]);
        joint - (self.log_marginal + other.log_marginal)
    }

    /// How much it determines: the Euclidean norm of the axes' reliabilities, p / (1 + p).
    #[cfg(feature = "gallery")]
    pub(crate) fn resolution(&self) -> f64 {
        let squares =
            self.precision.iter().map(|precision| (precision / (1.0 + precision)).powi(2));
        f64::from(squares.sum::<f32>()).sqrt()
    }

    /// The author's expected position in a new session.
    pub(super) fn position(&self, icc: &Array1<f32>) -> Array1<f32> {
        let mean = |axis: usize| self.weighted[axis] / (1.0 + self.precision[axis]);
        icc.iter().enumerate().map(|(axis, icc)| icc.sqrt() * mean(axis)).collect()
    }

    pub(super) fn axes(&self) -> usize {
        self.weighted.len()
    }

    /// For [`Model::summary_from_bytes`](super::Model::summary_from_bytes), on any platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.weighted.iter().chain(&self.precision).flat_map(|n| n.to_le_bytes());
        self.symbols.to_le_bytes().into_iter().chain(numbers).collect()
    }

    pub(super) fn from_bytes(bytes: &[u8], axes: usize) -> Result<Self> {
        if let Some((symbols, numbers)) = bytes.split_first_chunk()
            && numbers.len() == 8 * axes
        {
            let [weighted, precision] = [&numbers[..4 * axes], &numbers[4 * axes..]].map(|half| {
                half.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
            });
            let summary = Self::new(weighted, precision, u64::from_le_bytes(*symbols));
            if summary.log_marginal.is_finite() && summary.precision.iter().all(|&each| each >= 0.0)
            {
                return Ok(summary);
            }
        }
        Err(Error::Stored(
            "a stored summary is damaged or was made by another model. \
             Summarise its sequences again."
                .into(),
        ))
    }
}

/// Σ (w² / (1 + p) − ln(1 + p)) / 2 over the axes, where w and p are the sums of two summaries.
fn log_marginal([w1, p1]: [&[f32]; 2], [w2, p2]: [&[f32]; 2]) -> f64 {
    const LANES: usize = 8;
    // Logarithms are slow, so their arguments are multiplied up first.
    let (mut squares, mut products) = ([0f32; LANES], [1f64; LANES]);
    let mut add = |lane: usize, weighted: f32, precision: f32| {
        squares[lane] += weighted * weighted / (1.0 + precision);
        products[lane] *= f64::from(1.0 + precision);
    };
    let [(w1, w1_rest), (p1, p1_rest), (w2, w2_rest), (p2, p2_rest)] =
        [w1, p1, w2, p2].map(<[f32]>::as_chunks::<LANES>);
    for (((w1, p1), w2), p2) in w1.iter().zip(p1).zip(w2).zip(p2) {
        for lane in 0..LANES {
            add(lane, w1[lane] + w2[lane], p1[lane] + p2[lane]);
        }
    }
    for (lane, (((w1, p1), w2), p2)) in
        w1_rest.iter().zip(p1_rest).zip(w2_rest).zip(p2_rest).enumerate()
    {
        add(lane, w1 + w2, p1 + p2);
    }
    let product: f64 = products.iter().product();
    let logs = if product.is_finite() { product.ln() } else { products.map(f64::ln).iter().sum() };
    (squares.map(f64::from).iter().sum::<f64>() - logs) / 2.0
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Continuous, Normal};

    use super::*;

    /// A session that shows its own position as `seen`, with this precision, on 11 equal axes.
    fn session(seen: f32, precision: f32) -> Summary {
        let position = Array1::from_elem(11, seen * precision / (1.0 + precision));
        Summary::of_session(&position, &[precision; 11], &Array1::from_elem(11, 0.7), 100)
    }

    /// The density of what the sessions showed if one person made them all, by quadrature.
    fn density(sessions: &[(f64, f64)]) -> f64 {
        let normal = |x, variance: f64| Normal::new(0.0, variance.sqrt()).unwrap().pdf(x);
        let at = |person: f64| {
            let each = sessions.iter().map(|(seen, by)| normal(seen - person, 0.3 + 1.0 / by));
            normal(person, 0.7) * each.product::<f64>()
        };
        (-800..800).map(|step| at(f64::from(step) / 100.0) / 100.0).sum()
    }

    #[test]
    fn a_pooled_score_equals_the_ratio_of_integrals() {
        let known = [(1.5, 2.0), (0.4, 9.0)];
        let ratio =
            density(&[known[0], known[1], (0.9, 0.5)]) / (density(&known) * density(&[(0.9, 0.5)]));
        let pooled = Summary::pooled(&[session(1.5, 2.0), session(0.4, 9.0)]).unwrap();
        assert!((pooled.score(&session(0.9, 0.5)) - 11.0 * ratio.ln()).abs() < 1e-4);
        assert_eq!(pooled.symbols(), 200);
    }

    #[test]
    fn bytes_come_back_whole_or_are_refused() {
        let summary = session(1.0, 3.0);
        let mut bytes = summary.to_bytes();
        assert_eq!(Summary::from_bytes(&bytes, 11).unwrap(), summary);
        assert!(Summary::from_bytes(&bytes, 12).is_err());
        bytes[8..12].copy_from_slice(&f32::NAN.to_le_bytes());
        assert!(Summary::from_bytes(&bytes, 11).is_err());
    }
}

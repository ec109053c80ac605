//! Agreement between repeated measurements.

use serde::Serialize;

use super::means::{TAIL, f_quantile, is_rounding};

/// An intraclass correlation of single measurements, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Icc {
    /// The share of the variance that lies between subjects; at most 1.
    pub icc: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

/// The mean squares of a complete table of subjects by occasions.
pub(crate) struct TwoWay {
    n: f64,
    k: f64,
    subjects: f64,
    occasions: f64,
    error: f64,
}

impl TwoWay {
    /// `None` below three subjects or two occasions, and where the subjects do not differ.
    pub(crate) fn new(rows: &[Vec<f64>]) -> Option<Self> {
        let width = rows.first().map(Vec::len).filter(|&width| width > 1 && rows.len() > 2)?;
        let (n, k) = (rows.len() as f64, width as f64);
        let row_means: Vec<f64> = rows.iter().map(|row| row.iter().sum::<f64>() / k).collect();
        let grand = row_means.iter().sum::<f64>() / n;
        let shift = |column: usize| rows.iter().map(|row| row[column]).sum::<f64>() / n - grand;
        let shifts: Vec<f64> = (0..width).map(shift).collect();
        let residuals = rows.iter().zip(&row_means).flat_map(|(row, mean)| {
            row.iter().zip(&shifts).map(move |(value, shift)| value - mean - shift)
        });
        let table = Self {
            n,
            k,
            subjects: k * squares(row_means.iter().map(|mean| mean - grand)) / (n - 1.0),
            occasions: n * squares(shifts.iter().copied()) / (k - 1.0),
            error: squares(residuals) / ((n - 1.0) * (k - 1.0)),
        };
        let size = rows.iter().flatten().fold(0.0, |size, value| value.abs().max(size));
        (!is_rounding(table.subjects.sqrt(), size)).then_some(table)
    }

    /// ICC(2,1) of Shrout & Fleiss: a shift between occasions counts as disagreement.
    pub(crate) fn agreement(&self) -> Icc {
        let Self { n, k, subjects, occasions, error } = *self;
        let noise = k * occasions + (k * n - k - n) * error;
        let at = |f: f64| n * (subjects - f * error) / (f * noise + n * subjects);
        let icc = at(1.0);
        // Satterthwaite's degrees of freedom; they are 0/0 when the occasions agree exactly.
        let (a, b) = (k * icc * occasions, (n * (1.0 + (k - 1.0) * icc) - k * icc) * error);
        let df = (a + b).powi(2) / (a * a / (k - 1.0) + b * b / ((n - 1.0) * (k - 1.0)));
        let df = if df >= 1.0 { df } else { 1.0 };
        let end = |share: f64| at(f_quantile(share, n - 1.0, df));
        Icc { icc, low: end(1.0 - TAIL), high: end(TAIL) }
    }

    /// ICC(3,1): a shift that all subjects share does not count.
    pub(crate) fn consistency(&self) -> Icc {
        let Self { n, k, subjects, error, .. } = *self;
        let at = |f: f64| (subjects - f * error) / (subjects + (k - 1.0) * f * error);
        let end = |share: f64| at(f_quantile(share, n - 1.0, (n - 1.0) * (k - 1.0)));
        Icc { icc: at(1.0), low: end(1.0 - TAIL), high: end(TAIL) }
    }
}

fn squares(values: impl Iterator<Item = f64>) -> f64 {
    values.map(|value| value * value).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table<const K: usize>(rows: &[[u8; K]]) -> Option<TwoWay> {
        TwoWay::new(&rows.iter().map(|row| row.map(f64::from).into()).collect::<Vec<_>>())
    }

    fn rounded(icc: Icc) -> String {
        format!("{:.4} {:.4} {:.4}", icc.icc, icc.low, icc.high)
    }

    /// They print 0.29 and 0.71; the intervals are their formulas with SciPy's F quantiles.
    #[test]
    fn the_example_of_shrout_and_fleiss_is_reproduced() {
        let rows =
            [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]];
        let table = table(&rows).unwrap();
        assert_eq!(rounded(table.agreement()), "0.2898 0.0188 0.7611");
        assert_eq!(rounded(table.consistency()), "0.7148 0.3425 0.9459");
    }

    #[test]
    fn exact_agreement_is_one_and_no_variance_is_undefined() {
        let same = table(&[[1, 1], [2, 2], [5, 5]]).unwrap();
        assert_eq!(rounded(same.agreement()), "1.0000 1.0000 1.0000");
        let shifted = table(&[[1, 2], [2, 3], [3, 4]]).unwrap();
        assert_eq!((shifted.consistency().icc, shifted.agreement().icc), (1.0, 2.0 / 3.0));
        assert!(table(&[[3, 3], [3, 3], [3, 3]]).is_none() && table(&[[1, 2], [3, 4]]).is_none());
    }
}

//! Summaries of a sample. Each is `None` where the sample is too small for it.

pub(crate) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// With n − 1 in the divisor.
pub(crate) fn variance(values: &[f64]) -> Option<f64> {
    let mean = mean(values).filter(|_| values.len() > 1)?;
    let squares = values.iter().map(|value| (value - mean).powi(2));
    Some(squares.sum::<f64>() / (values.len() - 1) as f64)
}

pub(crate) fn sd(values: &[f64]) -> Option<f64> {
    variance(values).map(f64::sqrt)
}

/// The standard error of the mean.
pub(crate) fn sem(values: &[f64]) -> Option<f64> {
    variance(values).map(|variance| (variance / values.len() as f64).sqrt())
}

/// Interpolates between order statistics, as R and NumPy do by default.
pub(crate) fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let position = share * values.len().checked_sub(1)? as f64;
    let mut values = values.to_vec();
    let (_, &mut low, above) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let high = above.iter().copied().reduce(f64::min).unwrap_or(low);
    Some(low + position.fract() * (high - low))
}

pub(crate) fn median(values: &[f64]) -> Option<f64> {
    quantile(values, 0.5)
}

/// Which of a curve's `points` to keep: at most `most`, evenly spaced, with the first and the last.
pub(crate) fn thinned(points: usize, most: usize) -> impl Iterator<Item = usize> {
    let step = points.div_ceil(most - 1).max(1);
    points.checked_sub(1).into_iter().flat_map(move |last| (0..last).step_by(step).chain([last]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summaries_match_arithmetic_by_hand() {
        let values = [7.0, 1.0, 3.0, 5.0];
        assert_eq!((mean(&values), variance(&values)), (Some(4.0), Some(20.0 / 3.0)));
        assert_eq!((median(&values), quantile(&values, 0.25)), (Some(4.0), Some(2.5)));
        assert_eq!((mean(&[]), sd(&[1.0]), median(&[])), (None, None, None));
    }

    #[test]
    fn a_thinned_curve_keeps_its_ends_once() {
        let kept = [0, 1, 7, 8].map(|points| thinned(points, 4).collect::<Vec<_>>());
        assert_eq!(kept, [vec![], vec![0], vec![0, 3, 6], vec![0, 3, 6, 7]]);
    }
}

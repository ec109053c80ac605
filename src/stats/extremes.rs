//! How unusual the lowest few of many values are.

/// The most values that may be outliers without disturbing the fit.
const MAX_OUTLIERS: usize = 10;

/// The most values that the tail is fitted to.
const MAX_TAIL: usize = 200;

/// For each of the `lowest` (ascending) of `total` values, the chance that the very lowest would
/// be at least as low if all were ordinary.
///
/// An exponential tail is fitted to the values just above the possible outliers. Bell-shaped tails fall
/// faster than that, so the chance errs on the high side. `None` if too few values differ.
pub(crate) fn p_values(lowest: &[f64], total: u64) -> Option<Vec<f64>> {
    let tail = lowest.len().min(MAX_TAIL).min((total / 3) as usize);
    let outliers = MAX_OUTLIERS.min(tail / 3);
    // In an exponential tail, the gap above the i-th lowest has a mean of scale / i.
    let scaled_gaps = (outliers + 1..tail).map(|i| i as f64 * (lowest[i] - lowest[i - 1]));
    let (count, sum) = (scaled_gaps.len(), scaled_gaps.sum::<f64>());
    if count < 5 || sum <= 0.0 {
        return None;
    }
    let p_value = |value: &f64| {
        // Averaged over the uncertainty of the scale.
        let one = (1.0 + (lowest[outliers] - value).max(0.0) / sum).powi(-(count as i32));
        -(outliers as f64 * (-one).ln_1p()).exp_m1()
    };
    Some(lowest.iter().map(p_value).collect())
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn the_lowest_of_an_exponential_tail_is_flagged_at_the_stated_rate() {
        let mut rng = crate::Context::default().rng("test", 0);
        let mut flagged = 0;
        for _ in 0..2000 {
            let mut values: Vec<f64> = (0..300).map(|_| rng.random::<f64>().ln()).collect();
            values.sort_by(f64::total_cmp);
            flagged += usize::from(p_values(&values, 300).unwrap()[0] < 0.05);
            values[0] -= 20.0;
            assert!(p_values(&values, 300).unwrap()[0] < 1e-3);
        }
        assert!((70..=130).contains(&flagged), "{flagged} of 2000");
    }

    #[test]
    fn too_few_or_equal_values_give_no_p_value() {
        assert_eq!((p_values(&[1.0, 2.0, 3.0], 3), p_values(&[0.0; 99], 999)), (None, None));
    }
}

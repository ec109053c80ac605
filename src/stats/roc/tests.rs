//! The evaluation against arithmetic by hand and against comparing every pair with every pair.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::stats::jackknife::Fold;

fn by_hand(genuine: &[f64], impostors: &[f64]) -> Evaluation {
    let pairing = Pairing::new(vec![0, 0, 1]);
    let genuine = Genuine::new(genuine.iter().map(|&value| (0, 1, value)).collect(), &pairing);
    let mut tally = Tally::new(&genuine);
    tally.add_row(&genuine, &pairing, 0, impostors.iter().map(|&value| (2, value)));
    Evaluation::new(&genuine, &tally, &pairing)
}

#[test]
fn the_auc_is_never_flipped() {
    let evaluation = by_hand(&[3.0, 4.0], &[1.0, 2.0]);
    assert_eq!((evaluation.auc.value, evaluation.eer), (Some(0.0), Some(1.0)));
    assert!((evaluation.cohens_d.unwrap() + 2.0 / 0.5f64.sqrt()).abs() < 1e-12);
}

#[test]
fn ties_count_half() {
    let evaluation = by_hand(&[-0.0, -0.9], &[0.0, 0.0]);
    assert_eq!(evaluation.auc.value, Some(0.75));
    // The curve runs from (0, ½) to (1, 1), and x = 1 − (½ + x / 2) at ⅓.
    assert!((evaluation.eer.unwrap() - 1.0 / 3.0).abs() < 1e-12);
    let alike = by_hand(&[0.0], &[0.0; 3]);
    assert_eq!((alike.auc.value, alike.eer, alike.cohens_d), (Some(0.5), Some(0.5), None));
}

#[test]
fn tied_ranks_share_the_credit() {
    // Every item has one partner and two impostors, all as near.
    let ranks = evaluate(&PairMatrix::zeros(4), &Pairing::new(vec![0, 0, 1, 1])).ranks;
    for (got, expected) in ranks.iter().zip([1.0 / 3.0, 2.0 / 3.0, 1.0, 1.0]) {
        assert!((got - expected).abs() < 1e-12);
    }
}

#[test]
fn counts_past_32_bits_stay_right() {
    // Even authors' pairs beat every impostor, and odd authors' none.
    let authors = 2000;
    let mut distances = PairMatrix::zeros(2 * authors);
    for (a, row) in distances.rows_mut().into_iter().enumerate().step_by(2) {
        row[0] = if a % 4 == 0 { -1.0 } else { 1.0 };
    }
    let pairing = Pairing::new((0..2 * authors).map(|item| item / 2).collect());
    let evaluation = evaluate(&distances, &pairing);
    assert!(evaluation.genuine_pairs * evaluation.impostor_pairs > 1 << 32);
    assert_eq!((evaluation.auc.value, evaluation.ranks[0]), (Some(0.5), 0.5));
    assert!((evaluation.auc.se().unwrap() - 0.5 / 1999f64.sqrt()).abs() < 1e-12);
}

fn naive_auc(distances: &PairMatrix, pairing: &Pairing, without: Option<usize>) -> Option<f64> {
    let of_kind = |kind| -> Vec<f64> {
        let is_kept = |item: usize| Some(pairing.groups[item]) != without;
        let counts = |a, b| pairing.kind(a, b) == Some(kind) && is_kept(a) && is_kept(b);
        distances.pairs().filter(|&(a, b, _)| counts(a, b)).map(|pair| pair.2).collect()
    };
    let (genuine, impostors) = (of_kind(Kind::Genuine), of_kind(Kind::Impostor));
    let win = |g: f64, i: f64| if g == i { 0.5 } else { f64::from(g < i) };
    let wins: Vec<f64> =
        genuine.iter().flat_map(|&g| impostors.iter().map(move |&i| win(g, i))).collect();
    crate::stats::describe::mean(&wins)
}

proptest! {
    #![proptest_config(crate::base::testing::seeded(200))]

    #[test]
    fn folds_equal_leaving_each_group_out(
        items in vec((0..5usize, any::<Option<bool>>(), 0..2usize), 2..16),
        values in vec(0..12u8, 120),
        (has_sides, has_strata) in any::<(bool, bool)>(),
    ) {
        let pairing = Pairing {
            groups: items.iter().map(|item| item.0).collect(),
            sides: has_sides.then(|| items.iter().map(|item| item.1).collect()),
            strata: has_strata.then(|| items.iter().map(|item| item.2).collect()),
            sessions: None,
        };
        let mut distances = PairMatrix::zeros(items.len());
        distances.values_mut().iter_mut().zip(values).for_each(|(own, value)| *own = value.into());
        let Evaluation { auc, roc, .. } = evaluate(&distances, &pairing);
        prop_assert_eq!(auc.value, naive_auc(&distances, &pairing, None));
        for (group, fold) in auc.folds.into_iter().enumerate() {
            let value = match fold {
                Fold::Unused => auc.value,
                Fold::Undefined => None,
                Fold::Value(value) => Some(value),
            };
            prop_assert_eq!(value, naive_auc(&distances, &pairing, Some(group)));
        }
        let trapezoids = roc.array_windows().map(|[a, b]| {
            (b.false_match_rate - a.false_match_rate) * (a.true_match_rate + b.true_match_rate) / 2.0
        });
        prop_assert!((trapezoids.sum::<f64>() - auc.value.unwrap_or(0.0)).abs() < 1e-12);
    }
}

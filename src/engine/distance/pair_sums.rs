//! Σ tanh(z_a − z_b)² over one block of patterns, for many pairs.
//!
//! A pair's sum is taken in the same order whatever the tiling and the threads, and is the same
//! with the two sequences swapped.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::score_block::ScoreBlock;
use crate::base::context::Stage;
use crate::{Backend, Result};

/// Partners taken together, so that a row is loaded once for both. More overflow the registers.
const PARTNERS: usize = 2;

/// Patterns summed in f32 before the sum moves to f64. The partners' share stays in the L1 cache.
const STRIP: usize = 2048;

/// Adds to `rows`, which are a [`Tile`](super::Tile)'s.
pub(super) fn add(
    exponentials: &ScoreBlock,
    outliers: &[Option<Vec<f64>>],
    rows: &mut [&mut [f64]],
    stage: &Stage,
    backend: Backend,
) -> Result<()> {
    // Large bands save memory traffic, and small ones keep all threads busy to the end.
    let band = (rows.len() / (8 * rayon::current_num_threads())).clamp(1, 16);
    rows.chunks_mut(band).enumerate().par_bridge().try_for_each(|(index, rows)| {
        let band = Band { exponentials, outliers, first: index * band };
        dispatch!(backend.level(), simd => band.add(simd, rows));
        let pairs: usize = rows.iter().map(|row| row.len()).sum();
        stage.advance((pairs * exponentials.width()) as u64)
    })
}

/// Consecutive rows of a tile.
struct Band<'a> {
    exponentials: &'a ScoreBlock,
    outliers: &'a [Option<Vec<f64>>],
    first: usize,
}

impl Band<'_> {
    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, rows: &mut [&mut [f64]]) {
        let members = self.exponentials.rows();
        let width = self.exponentials.row(0).len();
        for start in (members - rows[0].len()..members).step_by(PARTNERS) {
            let partners = start..members.min(start + PARTNERS);
            for strip in (0..width).step_by(STRIP) {
                self.add_strip(simd, rows, partners.clone(), strip..width.min(strip + STRIP));
            }
        }
    }

    #[inline(always)]
    fn add_strip<S: Simd>(
        &self,
        simd: S,
        rows: &mut [&mut [f64]],
        partners: Range<usize>,
        strip: Range<usize>,
    ) {
        let part = |member| &self.exponentials.row(member)[strip.clone()];
        let others = std::array::from_fn(|at| part((partners.start + at).min(partners.end - 1)));
        let has_outlier = self.outliers[partners.clone()].iter().any(Option::is_some);
        for (a, row) in (self.first..).zip(rows) {
            let first_partner = self.exponentials.rows() - row.len();
            if first_partner >= partners.end {
                break;
            }
            let mut sums = fast_sums(simd, part(a), others);
            if has_outlier || self.outliers[a].is_some() {
                for (b, sum) in partners.clone().zip(&mut sums) {
                    *sum = match (&self.outliers[a], &self.outliers[b]) {
                        (None, None) => continue,
                        (Some(a), Some(b)) => wide_sum(&a[strip.clone()], &b[strip.clone()]),
                        (Some(a), None) => wide_sum(&a[strip.clone()], part(b)),
                        (None, Some(b)) => wide_sum(&b[strip.clone()], part(a)),
                    };
                }
            }
            for b in partners.start.max(first_partner)..partners.end {
                row[b - first_partner] += sums[b - partners.start];
            }
        }
    }
}

/// Two terms share a division: (n/d)² + (m/e)² = ((n·e)² + (m·d)²) / (d·e)².
#[inline(always)]
fn fast_sums<S: Simd>(simd: S, own: &[f32], others: [&[f32]; PARTNERS]) -> [f64; PARTNERS] {
    let lanes = S::f32s::LEN;
    let steps = |row| <[f32]>::chunks_exact(row, 2 * lanes);
    let [first, second] = others.map(steps);
    let mut sums = [S::f32s::splat(simd, 0.0); PARTNERS];
    for ((own, first), second) in steps(own).zip(first).zip(second) {
        let a = S::f32s::from_slice(simd, &own[..lanes]);
        let next_a = S::f32s::from_slice(simd, &own[lanes..]);
        for (sum, other) in sums.iter_mut().zip([first, second]) {
            let b = S::f32s::from_slice(simd, &other[..lanes]);
            let next_b = S::f32s::from_slice(simd, &other[lanes..]);
            let (d, e) = (a + b, next_a + next_b);
            let (ne, md, de) = ((a - b) * e, (next_a - next_b) * d, d * e);
            *sum += ne.mul_add(ne, md * md) / (de * de);
        }
    }
    let mut totals = [0.0; PARTNERS];
    for (total, sum) in totals.iter_mut().zip(sums) {
        *total = f64::from(sum.reduce_sum());
    }
    totals
}

#[inline(always)]
fn wide_sum<T: Copy + Into<f64>>(own: &[f64], other: &[T]) -> f64 {
    let mut sums = [0.0; 8];
    for (own, other) in own.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for lane in 0..8 {
            let (a, b) = (own[lane], other[lane].into());
            sums[lane] += ((a - b) / (a + b)).powi(2);
        }
    }
    sums.iter().sum()
}

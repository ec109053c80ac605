//! Sums when every edit costs 1, which never need the last row to be built.

use fearless_simd::prelude::*;

use super::layout::{Kernel, PIECE};
use super::rows::{Prefix, spread};
use super::sweep::{Plane, Position, Sweep};

#[inline(always)]
pub(super) fn sum<S: Simd>(simd: S, kernel: &Kernel, sequence: &[u8], sums: &mut [f64]) {
    let space = &kernel.block.space;
    let farthest_weight = kernel.scale / (space.length() as u32 + 1);
    sums.fill(f64::from(farthest_weight) * sequence.len() as f64);
    add_exact_matches(kernel, sequence, sums);
    if space.length() == 1 {
        return;
    }
    let planes = Plane::all(kernel.scale, space.length());
    let mut stem = Prefix::new(simd, kernel.costs, sequence.len().min(PIECE + 2 * space.length()));
    let mut row = stem.row.clone();
    let mut sweep = Sweep::new(simd, *space);
    for (piece, overlap) in kernel.pieces(sequence) {
        let z: Vec<u32> = piece.iter().copied().map(spread).collect();
        let positions = Position::all(piece);
        for group in kernel.lane_groups(S::u8s::LEN) {
            // A `Total` parts the even lanes from the odd ones, which puts these back in order.
            let stem_in = |lane: usize| lane / 2 + lane % 2 * S::u16s::LEN;
            stem.set_to_stems(&kernel.stems[group.clone()], stem_in, &z, &mut row);
            for middle in kernel.block.middles.clone() {
                let symbol = stem.next_symbol(space, middle);
                stem.extend(symbol, &z, &mut row);
                for plane in &planes {
                    sweep.run(&positions, overlap, [&stem.row, &row], symbol, plane);
                    for last in 0..space.lasts() {
                        let halves = sweep.totals(symbol, last);
                        let sums = &mut sums[kernel.columns(&group, middle, last)];
                        for (sums, half) in sums.chunks_mut(S::u16s::LEN).zip(halves) {
                            for (sum, &total) in sums.iter_mut().zip(half.as_slice()) {
                                *sum += plane.factor * f64::from(total);
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The sweep counts distance 0 as distance 1, since its weight would not fit a byte.
#[inline(always)]
fn add_exact_matches(kernel: &Kernel, sequence: &[u8], sums: &mut [f64]) {
    let pack = |stem: &[u8]| stem.iter().fold(0, |code, &symbol| code << 8 | u64::from(symbol));
    let in_block = pack(&kernel.stems[0])..=pack(&kernel.stems[kernel.stems.len() - 1]);
    let stem_length = kernel.stems[0].len();
    let mut code = pack(&sequence[..stem_length.min(sequence.len())]);
    for window in sequence.windows(kernel.block.space.length()) {
        if in_block.contains(&code)
            && let Some(column) = kernel.block.column_of(window)
        {
            sums[column] += f64::from(kernel.scale / 2);
        }
        code = (code << 8 | u64::from(window[stem_length])) & ((1 << (8 * stem_length)) - 1);
    }
}

//! Sums when every edit costs 1, for all last symbols in one sweep.
//!
//! Let P be the last row but one. A last symbol that matches nothing gives the row
//! B\[j\] = min(P\[j\], P\[j − 1\]) + 1, and any other gives B\[j\] or B\[j\] − 1. The symbol at j saves
//! that 1 if P does not fall at j, and goes on saving it for as long as P keeps rising:
//!
//! ```text
//! z        a  b  c  d  e
//! P     3  2  1  2  3  3
//! B        3  2  2  3  4
//! saved          c  c  c     the last symbols that give B − 1
//!                   d  d
//!                      e
//! ```
//!
//! So a sweep from the right carries what the rest of a rise is worth, and credits it to the one
//! symbol at each position. The cost of a position does not grow with the alphabet.

use fearless_simd::prelude::*;

use super::rows::{Prefix, broadcast, spread};
use super::{Kernel, PIECE};
use crate::Alphabet;
use crate::patterns::Space;

/// No rise is long enough to reach a symbol this far away.
const OUT_OF_REACH: usize = Space::LONGEST + 1;

/// How many recent values the sweep remembers: a power of two above [`OUT_OF_REACH`].
const RING: usize = 16;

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
    let mut sweep = Sweep::new(simd);
    for (piece, run_up) in kernel.pieces(sequence) {
        let piece = Piece::new(piece, run_up);
        for group in kernel.lane_groups(S::u8s::LEN) {
            // A `Total` parts the even lanes from the odd ones, which puts these back in order.
            let stem_in = |lane: usize| lane / 2 + lane % 2 * S::u16s::LEN;
            stem.set_to_stems(&kernel.stems[group.clone()], stem_in, &piece.z, &mut row);
            for middle in kernel.block.middles.clone() {
                let symbol = stem.next_symbol(space, middle);
                stem.extend(symbol, &piece.z, &mut row);
                for plane in &planes {
                    sweep.run(&piece, &stem.row, &row, symbol, plane, space.symbols());
                    for last in 0..space.lasts() {
                        let halves = sweep.totals(space, symbol, last);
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

/// Weights that fit a byte, as tables by B − 1. Lengths 7 and 8 need two planes.
struct Plane {
    factor: f64,
    /// What distance B weighs more than the farthest one.
    base: [u8; 16],
    /// What distance B − 1 weighs more than B.
    saving: [u8; 16],
}

impl Plane {
    fn all(scale: u32, length: usize) -> Vec<Self> {
        let plane = |factor, part: fn(u32) -> u32| {
            let mut plane = Self { factor, base: [0; 16], saving: [0; 16] };
            for distance in (1..length).rev() {
                let [near, far] = [1, 2].map(|more| scale / (distance as u32 + more));
                plane.saving[distance] = part(near - far) as u8;
                plane.base[distance - 1] = plane.base[distance] + plane.saving[distance];
            }
            plane
        };
        if length <= 6 {
            vec![plane(1.0, |saving| saving)]
        } else {
            vec![plane(16.0, |saving| saving / 16), plane(1.0, |saving| saving % 16)]
        }
    }
}

/// A piece of the sequence, ready for broadcasting.
struct Piece {
    z: Vec<u32>,
    /// For each position, how many symbols lie between it and the same symbol's return.
    gaps: Vec<u32>,
    run_up: usize,
}

impl Piece {
    #[inline(always)]
    fn new(symbols: &[u8], run_up: usize) -> Self {
        let mut returns = [usize::MAX; Alphabet::MAX_SIZE];
        let mut gaps = vec![0; symbols.len()];
        for (at, (gap, &symbol)) in gaps.iter_mut().zip(symbols).enumerate().rev() {
            let next = std::mem::replace(&mut returns[usize::from(symbol)], at);
            *gap = spread((next - at - 1).min(OUT_OF_REACH) as u8);
        }
        Self { z: symbols.iter().copied().map(spread).collect(), gaps, run_up }
    }
}

/// A 16-bit sum for each byte lane, kept without widening any addend.
#[derive(Clone, Copy)]
struct Total<S: Simd> {
    /// The sum of pairs of lanes read as one number, carries and all.
    mixed: S::u16s,
    high: S::u16s,
}

impl<S: Simd> Total<S> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self { mixed: S::u16s::splat(simd, 0), high: S::u16s::splat(simd, 0) }
    }

    #[inline(always)]
    fn plus(self, bytes: S::u8s) -> Self {
        let pairs: S::u16s = bytes.bitcast();
        Self { mixed: self.mixed + pairs, high: self.high + (pairs >> 8) }
    }

    /// The even lanes and the odd ones.
    #[inline(always)]
    fn halves(self) -> [S::u16s; 2] {
        let low = self.mixed - (self.high << 8);
        if cfg!(target_endian = "little") { [low, self.high] } else { [self.high, low] }
    }
}

struct Sweep<S: Simd> {
    simd: S,
    base: Total<S>,
    saved: [Total<S>; Alphabet::MAX_SIZE],
}

impl<S: Simd> Sweep<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { simd, base: Total::zero(simd), saved: [Total::zero(simd); Alphabet::MAX_SIZE] }
    }

    /// Sweeps the row `p`, which ends in `symbol` and lies below `above`.
    #[inline(always)]
    fn run(
        &mut self,
        piece: &Piece,
        above: &[S::u8s],
        p: &[S::u8s],
        symbol: S::u8s,
        plane: &Plane,
        symbols: usize,
    ) {
        let (simd, length) = (self.simd, piece.z.len());
        let (z, gaps) = (&piece.z[..length], &piece.gaps[..length]);
        let (above, p) = (&above[..=length], &p[..=length]);
        let table = |bytes| S::u8s::block_splat(fearless_simd::u8x16::simd_from(simd, bytes));
        let zero = S::u8s::splat(simd, 0);
        self.saved[..symbols].fill(Total::zero(simd));
        let mut base = Total::zero(simd);
        // The worth of the rise from the next position on, and the same with P for later ones.
        let mut worth = zero;
        let mut later = [(zero, zero); RING];
        let mut here = p[length];
        let mut matched_next = S::mask8s::splat(simd, false);
        for (positions, weights, savings) in [
            (piece.run_up..length, table(plane.base), table(plane.saving)),
            (0..piece.run_up.min(length), zero, zero),
        ] {
            for at in positions.rev() {
                let before = p[at];
                let least = here.min(before);
                base = base.plus(weights.swizzle_dyn_within_blocks(least));
                let falls = least.simd_ne(before);
                let own = falls.select(zero, savings.swizzle_dyn_within_blocks(least));
                let rises = least.simd_ne(here);
                // A transposition with the next symbol carries the saving on as a rise does.
                let carries = rises | (matched_next & here.simd_ne(above[at].min(here)));
                later[(at + 1) % RING] = (worth, here);
                // Where the same symbol returns within the rise, its return takes the rest.
                let gap = gaps[at];
                let (worth_at_return, before_return) = later[(at + 1 + gap as usize) % RING];
                let returns = (before_return - here).simd_eq(broadcast(simd, gap));
                let carried = worth - returns.select(worth_at_return, zero);
                let saved = &mut self.saved[z[at] as usize % Alphabet::MAX_SIZE];
                *saved = saved.plus(own + carries.select(carried, zero));
                worth = own + rises.select(worth, zero);
                matched_next = broadcast(simd, z[at]).simd_eq(symbol);
                here = before;
            }
        }
        self.base = base;
    }

    /// The totals of the patterns that go on from `symbol` by the choice `last`.
    #[inline(always)]
    fn totals(&self, space: &Space, symbol: S::u8s, last: usize) -> [S::u16s; 2] {
        let mut totals = self.saved[last].halves();
        if !space.has_repeats() {
            let skipping = self.saved[last + 1].halves();
            let barred = Total::zero(self.simd).plus(symbol).halves();
            for half in 0..2 {
                totals[half] =
                    barred[half].simd_le(last as u16).select(skipping[half], totals[half]);
            }
        }
        let base = self.base.halves();
        [totals[0] + base[0], totals[1] + base[1]]
    }
}

//! The last row's weights for all last symbols in one sweep, when every edit costs 1.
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

use super::rows::{broadcast, spread};
use crate::Alphabet;
use crate::engine::patterns::Space;

/// No rise is long enough to reach a symbol this far away.
const OUT_OF_REACH: usize = Space::MAX_LENGTH + 1;

/// How many recent values the sweep remembers: a power of two above [`OUT_OF_REACH`].
const RING: usize = 16;

/// Weights that fit a byte, as tables by B − 1. Lengths 7 and 8 need two planes.
pub(super) struct Plane {
    pub factor: f64,
    /// What distance B weighs more than the farthest one.
    base: [u8; 16],
    /// What distance B − 1 weighs more than B.
    saving: [u8; 16],
}

impl Plane {
    pub(super) fn all(scale: u32, length: usize) -> Vec<Self> {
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

/// What the sweep needs to know of one position of the sequence.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    next_symbol: u32,
    /// How many symbols lie between this one and its return, in all four bytes.
    gap: u32,
    symbol: u8,
    /// The place of its return in the ring.
    return_slot: u8,
}

impl Position {
    #[inline(always)]
    pub(super) fn all(symbols: &[u8]) -> Vec<Self> {
        let mut returns = [usize::MAX; Alphabet::MAX_SIZE];
        let mut positions = vec![Self::default(); symbols.len()];
        let mut next_symbol = 0;
        for (at, (position, &symbol)) in positions.iter_mut().zip(symbols).enumerate().rev() {
            let next = std::mem::replace(&mut returns[usize::from(symbol)], at);
            let gap = (next - at - 1).min(OUT_OF_REACH);
            let return_slot = ((at + gap) % RING) as u8;
            *position = Self { next_symbol, gap: spread(gap as u8), symbol, return_slot };
            next_symbol = spread(symbol);
        }
        positions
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

pub(super) struct Sweep<S: Simd> {
    simd: S,
    space: Space,
    base: Total<S>,
    saved: [Total<S>; Alphabet::MAX_SIZE],
}

impl<S: Simd> Sweep<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, space: Space) -> Self {
        let zero = Total::zero(simd);
        Self { simd, space, base: zero, saved: [zero; Alphabet::MAX_SIZE] }
    }

    /// Sweeps the row `p`, which ends in `symbol` and lies below `above`. The positions of the
    /// overlap weigh nothing, but their symbols may still save at later ones.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        positions: &[Position],
        overlap: usize,
        [above, p]: [&[S::u8s]; 2],
        symbol: S::u8s,
        plane: &Plane,
    ) {
        let (simd, length) = (self.simd, positions.len());
        let table = |bytes| S::u8s::block_splat(fearless_simd::u8x16::simd_from(simd, bytes));
        let zero = S::u8s::splat(simd, 0);
        self.saved[..self.space.symbols()].fill(Total::zero(simd));
        let mut base = Total::zero(simd);
        // What the rise from the next position on is worth.
        let mut worth = zero;
        // `worth` and `here` as they were at the last few positions.
        let mut later = [(zero, zero); RING];
        let mut here = p[length];
        for (end, weights, savings) in
            [(length, table(plane.base), table(plane.saving)), (overlap, zero, zero)]
        {
            let (positions, above, p) = (&positions[..end], &above[..end], &p[..end]);
            for at in (if end == length { overlap } else { 0 }..end).rev() {
                let (position, before) = (&positions[at], p[at]);
                let least = here.min(before);
                base = base.plus(weights.swizzle_dyn_within_blocks(least));
                let saving = savings.swizzle_dyn_within_blocks(least);
                let own = exceeds::<S>(before, here).select(zero, saving);
                let rises = exceeds::<S>(here, before);
                // A transposition with the next symbol carries the saving on as a rise does.
                let swaps = broadcast(simd, position.next_symbol).simd_eq(symbol);
                let carries = rises | (swaps & exceeds::<S>(here, above[at]));
                // Where the same symbol returns within the rise, its return takes the rest.
                later[at % RING] = (worth, here);
                let (rest, before_return) = later[usize::from(position.return_slot) % RING];
                let returns = (here + broadcast(simd, position.gap)).simd_eq(before_return);
                let carried = worth - returns.select(rest, zero);
                let saved = &mut self.saved[usize::from(position.symbol) % Alphabet::MAX_SIZE];
                *saved = saved.plus(own + carries.select(carried, zero));
                worth = own + rises.select(worth, zero);
                here = before;
            }
        }
        self.base = base;
    }

    /// The totals of the patterns that go on from `symbol` by the choice `last`.
    #[inline(always)]
    pub(super) fn totals(&self, symbol: S::u8s, last: usize) -> [S::u16s; 2] {
        let mut totals = self.saved[last].halves();
        if !self.space.has_repeats() {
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

/// Distances are small, and x86 compares only signed bytes in one step.
#[inline(always)]
fn exceeds<S: Simd>(a: S::u8s, b: S::u8s) -> S::mask8s {
    a.cast_signed().simd_gt(b.cast_signed())
}

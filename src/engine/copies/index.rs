//! Finds the words that a sequence has in common with others, and extends them to stretches.

use std::collections::BTreeMap;

use super::surprisal::{self, COUNTED_SHARE, EDIT_BITS};

/// How many of a word's earlier occurrences are followed up. A common word is no evidence, and a
/// copy has others.
const MAX_OCCURRENCES: usize = 12;
/// Past this many symbols only every fourth word is kept.
const DENSE_SYMBOLS: usize = 200_000;
const END: u32 = u32::MAX;

/// What two sequences share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    /// Where it starts in each, from 0.
    pub starts: (usize, usize),
    /// Its length in the second.
    pub length: usize,
    /// The symbols within it that were changed, added or left out.
    pub edits: usize,
    /// Whether the two sequences are the same from start to end.
    pub identical: bool,
}

pub(super) struct Index<'a> {
    sequences: Vec<&'a [u8]>,
    size: usize,
    /// The bits that a stretch must hold.
    needed: f64,
    word_length: usize,
    /// How many symbols must agree after an edit, to be worth its cost.
    recovery: usize,
    /// For each hash of a word, its earliest occurrence.
    heads: Vec<u32>,
    occurrences: Vec<Occurrence>,
}

#[derive(Clone, Copy)]
struct Occurrence {
    sequence: u32,
    start: u32,
    /// The next with the same hash.
    next: u32,
    /// More bits of the hash, which spare most looks at the sequence.
    check: u32,
}

impl<'a> Index<'a> {
    /// Words are just long enough that, among `symbols`, one seldom recurs by chance.
    pub(super) fn new(sequences: Vec<&'a [u8]>, size: usize, symbols: usize, needed: f64) -> Self {
        let own: usize = sequences.iter().map(|sequence| sequence.len()).sum();
        let stride = if own > DENSE_SYMBOLS { 4.max(own >> 30) } else { 1 };
        let symbol_bits = (size as f64).log2();
        let recovery = (EDIT_BITS / (COUNTED_SHARE * symbol_bits)).ceil() as usize;
        let rare =
            (((symbols / stride).max(2) as f64).log2() / (0.8 * symbol_bits)).ceil() as usize;
        let mut index = Self {
            sequences: Vec::new(),
            size,
            needed,
            word_length: rare.max(recovery + 1).min(64 / packed_bits(size) as usize),
            recovery,
            heads: vec![END; (own / stride).max(1 << 15).next_power_of_two()],
            occurrences: Vec::with_capacity(own / stride + sequences.len()),
        };
        let mut words = Vec::new();
        for (sequence, symbols) in sequences.iter().enumerate().rev() {
            words.clear();
            words.extend(index.words(symbols).step_by(stride));
            for &(start, hash) in words.iter().rev() {
                let slot = index.slot(hash);
                let next =
                    std::mem::replace(&mut index.heads[slot], index.occurrences.len() as u32);
                let (sequence, start) = (sequence as u32, start as u32);
                index.occurrences.push(Occurrence { sequence, start, next, check: check(hash) });
            }
        }
        Self { sequences, ..index }
    }

    /// The start and the hash of each word.
    fn words<'s>(&self, symbols: &'s [u8]) -> impl Iterator<Item = (usize, u64)> + use<'s> {
        let (bits, length) = (packed_bits(self.size), self.word_length);
        let mask = u64::MAX >> (64 - bits * length as u32);
        let (start, rest) = symbols.split_at(symbols.len().min(length - 1));
        let mut packed = start.iter().fold(0, |packed, &symbol| packed << bits | u64::from(symbol));
        rest.iter().enumerate().map(move |(at, &symbol)| {
            packed = packed << bits | u64::from(symbol);
            (at, (packed & mask).wrapping_mul(0x9E37_79B9_7F4A_7C15))
        })
    }

    fn slot(&self, hash: u64) -> usize {
        (hash >> (64 - self.heads.len().trailing_zeros())) as usize
    }

    /// The longest stretch that `symbols` shares with each of the first `count` sequences.
    pub(super) fn shared(&self, symbols: &[u8], count: usize) -> Vec<(usize, Stretch)> {
        let mut best: BTreeMap<usize, Stretch> = BTreeMap::new();
        // How far a long stretch with each sequence reached, so that none is extended twice.
        let mut reached: BTreeMap<usize, usize> = BTreeMap::new();
        for (at, hash) in self.words(symbols) {
            let mut link = self.heads[self.slot(hash)];
            for _ in 0..MAX_OCCURRENCES {
                let Some(found) = self.occurrences.get(link as usize) else { break };
                let other = found.sequence as usize;
                link = found.next;
                if other >= count {
                    break;
                }
                let floor = || reached.get(&other).copied().unwrap_or(0);
                if found.check != check(hash) || at < floor() {
                    continue;
                }
                let seed = (found.start as usize, at);
                let Some((stretch, edits)) =
                    self.extend(self.sequences[other], symbols, seed, floor())
                else {
                    continue;
                };
                let own = &symbols[stretch.starts.1..][..stretch.length];
                reached.insert(other, stretch.starts.1 + stretch.length);
                let is_longest = best.get(&other).is_none_or(|known| known.length < stretch.length);
                if is_longest && surprisal::holds_bits(own, &edits, self.size, self.needed) {
                    best.insert(other, stretch);
                }
            }
        }
        best.into_iter().collect()
    }

    /// The stretch around a seed and the positions of its edits, if it is long enough to matter.
    fn extend(
        &self,
        a: &[u8],
        b: &[u8],
        (i, j): (usize, usize),
        floor: usize,
    ) -> Option<(Stretch, Vec<usize>)> {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        let back = self.walk((i, j - floor), |x, y| a[i - 1 - x] == b[j - 1 - y], &mut before);
        let on = self.walk((a.len() - i, b.len() - j), |x, y| a[i + x] == b[j + y], &mut after);
        let (length, edits) = (back.1 + on.1, before.len() + after.len());
        let at_most =
            COUNTED_SHARE * length as f64 * (self.size as f64).log2() - EDIT_BITS * edits as f64;
        (at_most >= self.needed).then(|| {
            let before = before.iter().rev().map(|y| back.1 - 1 - y);
            let positions = before.chain(after.iter().map(|y| back.1 + y)).collect();
            (
                Stretch { starts: (i - back.0, j - back.1), length, edits, identical: false },
                positions,
            )
        })
    }

    /// How far two sequences agree, stepping over an edit wherever they agree again right after it.
    fn walk(
        &self,
        ends: (usize, usize),
        same: impl Fn(usize, usize) -> bool,
        edits: &mut Vec<usize>,
    ) -> (usize, usize) {
        let agree = |x: usize, y: usize| x < ends.0 && y < ends.1 && same(x, y);
        let (mut x, mut y) = (0, 0);
        loop {
            while agree(x, y) {
                (x, y) = (x + 1, y + 1);
            }
            let recovers = |&(dx, dy): &(usize, usize)| {
                (0..self.recovery).all(|k| agree(x + dx + k, y + dy + k))
            };
            let Some((dx, dy)) = [(1, 1), (1, 0), (0, 1), (2, 2)].into_iter().find(recovers) else {
                return (x, y);
            };
            edits.push(y);
            (x, y) = (x + dx, y + dy);
        }
    }
}

fn packed_bits(size: usize) -> u32 {
    size.next_power_of_two().trailing_zeros()
}

fn check(hash: u64) -> u32 {
    (hash >> 8) as u32
}

//! Whether the indices of a corpus fit in memory.

use super::chance::{Plan, passes, plans};
use super::windows::Windowing;
use super::{Selection, complexity};
use crate::base::notice::option;
use crate::base::words;
use crate::{Context, Corpus, Result};

/// Thirty values and thirty z, the first nodes of four maps, and a place in the lists of authors.
const BYTES_PER_SEQUENCE: u64 = 2600;
/// A value of a histogram with its count, in a B-tree.
const BYTES_PER_BIN: u64 = 20;
/// Thirty means, and thirty tests against another group.
const BYTES_PER_GROUP: u64 = 14_000;
/// A window's lists and the first node of its map, and then for each index a value, a z and a reason.
const BYTES_PER_WINDOW: [u64; 2] = [600, 64];
/// A group's mean of one index in one window.
const BYTES_PER_MEAN: u64 = 96;

/// `parts` is 2 if each sequence is to be halved, which at most doubles what is kept of it.
pub(super) fn ensure_memory(
    corpus: &Corpus,
    parts: u64,
    groups: usize,
    chosen: Selection,
    windowing: Option<Windowing>,
    simulations: Option<usize>,
    context: &Context,
) -> Result<()> {
    let (all, size) = (corpus.sequences(), corpus.alphabet().size());
    // Fewer than 3 × size steps and phases differ. Gaps add up to at most size × length, so no
    // more than √(2 × size × length) of them differ.
    let bins = |length: usize| length.min(3 * size) + length.min((2 * size * length).isqrt());
    let indices = chosen.len() as u64;
    let scaled = |bytes: u64| bytes * indices.max(30) / 30;
    let kept = |length| scaled(BYTES_PER_SEQUENCE) + BYTES_PER_BIN * bins(length) as u64;
    let lengths = || all.iter().map(|one| one.symbols.len());
    // The result has its own copy of the names and attributes.
    let results = corpus.bytes() + lengths().map(kept).sum::<u64>();
    let bytes = parts * (corpus.bytes() + results + groups as u64 * scaled(BYTES_PER_GROUP));
    let (_, longest) = corpus.length_range();
    let has_phrases = chosen.names().any(|name| name.starts_with("lempel_ziv"));
    let phrases = if has_phrases { complexity::bytes(size, longest) } else { 0 };
    let mut bytes = bytes + phrases * context.threads() as u64;
    let what = format!("computing the indices of {}", words::count(all.len(), "sequence"));
    context.ensure_memory(bytes, &what)?;

    if let Some(windowing) = windowing {
        let windows: u64 = lengths().map(|length| windowing.count(length) as u64).sum();
        let means = windows.min(groups.max(1) as u64 * parts * windowing.count(longest) as u64);
        bytes += windows * (BYTES_PER_WINDOW[0] + indices * BYTES_PER_WINDOW[1]);
        bytes += means * (indices + 1) * BYTES_PER_MEAN;
        let (windows, step) = (words::count(windows, "window"), option("step"));
        context
            .ensure_memory(bytes, &format!("computing {windows} (a larger {step} gives fewer)"))?;
    }

    // The shorter and the longer part of each sequence.
    let cut = |length: usize| [length / parts as usize, length.div_ceil(parts as usize)];
    let lengths = lengths().flat_map(cut).chain(windowing.map(|windows| windows.length));
    let plans = plans(lengths.filter(|&length| length > 0), simulations);
    // Among random sequences, gaps past 20 × size are too rare to count.
    let levels = plans.len() as u64 * (BYTES_PER_SEQUENCE + BYTES_PER_BIN * 23 * size as u64);
    // Each thread holds a random sequence, and a pass the values of all its lengths, in lists
    // that double as they grow.
    let working = |pass: &[Plan]| {
        let drawn = pass.iter().map(|plan| plan.length * context.threads().min(plan.simulations));
        let values = pass.iter().map(|plan| plan.simulations as u64 * indices * 8 * 2);
        drawn.max().unwrap_or(0) as u64 + values.sum::<u64>()
    };
    let what = format!("simulating chance ({} skips it)", option("simulations").with(0));
    context.ensure_memory(bytes + levels + passes(&plans).map(working).max().unwrap_or(0), &what)
}

//! The scores of all patterns in a sequence.

use rayon::prelude::*;

use super::{Costs, Kernel, PatternOptions, Space};
use crate::base::words;
use crate::engine::method::PatternScore;
use crate::{Alphabet, Context, Error, Method, Result};

/// Scores every pattern of some lengths: shortest first, then in the alphabet's order.
///
/// ```
/// use cogprint::patterns::{PatternOptions, Scorer};
/// use cogprint::{Context, Method};
///
/// let mut options = PatternOptions::default();
/// options.lengths = Some("2".parse()?);
/// let scorer = Scorer::new(&"H,T".parse()?, Method::Exact, &options)?;
/// assert_eq!(scorer.patterns().nth(1), Some(vec![0, 1]));
/// assert_eq!(scorer.scores(&[0, 1, 0, 1], &Context::default())?, [0.0, 0.5, 0.25, 0.0]);
/// # Ok::<(), cogprint::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scorer {
    symbols: usize,
    spaces: Vec<Space>,
    /// Single patterns, which come after those of the spaces.
    chosen: Vec<Vec<u8>>,
    score: PatternScore,
    costs: Costs,
    notices: Vec<String>,
}

impl Scorer {
    /// Checks the request against the limits. The method is `dls` or `exact`.
    pub fn new(alphabet: &Alphabet, method: Method, options: &PatternOptions) -> Result<Self> {
        let score = PatternScore::of(method)?;
        let mut notices = Vec::new();
        let spaces = options.spaces(alphabet, &mut notices)?;
        let (symbols, costs) = (alphabet.size(), options.costs);
        Ok(Self { symbols, spaces, chosen: Vec::new(), score, costs, notices })
    }

    /// Scores just these patterns, of any lengths, in the order given.
    pub fn of_patterns(
        alphabet: &Alphabet,
        method: Method,
        patterns: Vec<Vec<u8>>,
        costs: Costs,
    ) -> Result<Self> {
        let score = PatternScore::of(method)?;
        let symbols = alphabet.size();
        patterns.iter().try_for_each(|pattern| ensure_within(symbols, pattern, "a pattern"))?;
        let (spaces, notices) = (Vec::new(), Vec::new());
        Ok(Self { symbols, spaces, chosen: patterns, score, costs, notices })
    }

    /// What the user should know about the choice of patterns.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The number of patterns.
    pub fn count(&self) -> usize {
        self.spaces.iter().map(|space| space.count() as usize).sum::<usize>() + self.chosen.len()
    }

    /// The patterns, as indices into the alphabet.
    pub fn patterns(&self) -> impl Iterator<Item = Vec<u8>> {
        let all = |&space: &Space| (0..space.count() as usize).map(move |at| space.pattern(at));
        self.spaces.iter().flat_map(all).chain(self.chosen.iter().cloned())
    }

    /// The score of each of [`Self::patterns`] in a sequence of indices into the alphabet.
    pub fn scores(&self, sequence: &[u8], context: &Context) -> Result<Vec<f64>> {
        ensure_within(self.symbols, sequence, "the sequence")?;
        let what = format!("scoring {}", words::count(self.count(), "pattern"));
        context.ensure_memory(16 * self.count() as u64, &what)?;
        let mut scores = vec![0.0; self.count()];
        let mut rest = scores.as_mut_slice();
        for space in &self.spaces {
            let own;
            (own, rest) = rest.split_at_mut(space.count() as usize);
            match self.score {
                PatternScore::Occurrences => count_exactly(space, sequence, own),
                PatternScore::EditDistance => self.score_blocks(space, sequence, own, context)?,
            }
        }
        for (score, pattern) in rest.iter_mut().zip(&self.chosen) {
            *score = self.score.of_pattern(pattern, sequence, self.costs);
        }
        Ok(scores)
    }

    fn score_blocks(
        &self,
        space: &Space,
        sequence: &[u8],
        scores: &mut [f64],
        context: &Context,
    ) -> Result<()> {
        let score = |index| {
            context.ensure_running()?;
            let kernel = Kernel::new(space.block(index), self.costs, context.backend());
            Ok((space.block(index), kernel.scores(sequence)))
        };
        let blocks: Result<Vec<_>> =
            context.install(|| (0..space.blocks()).into_par_iter().map(score).collect());
        for (block, columns) in blocks? {
            block.indices().zip(columns).for_each(|(index, score)| scores[index] = score);
        }
        Ok(())
    }
}

fn ensure_within(symbols: usize, indices: &[u8], what: &str) -> Result<()> {
    if indices.is_empty() || indices.iter().any(|&index| usize::from(index) >= symbols) {
        return Err(Error::Input(format!(
            "{what} is empty or has a symbol outside the alphabet. Give indices from 0 to {}.",
            symbols - 1
        )));
    }
    Ok(())
}

fn count_exactly(space: &Space, sequence: &[u8], scores: &mut [f64]) {
    for index in sequence.windows(space.length()).filter_map(|window| space.index_of(window)) {
        scores[index] += 1.0;
    }
    scores.iter_mut().for_each(|score| *score /= sequence.len() as f64);
}

//! Which tasks there are, and which needs which.
//!
//! No author spans two bands, so the tiles on the diagonal hold all genuine pairs. They come
//! first, since every other tile is counted against them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::engine::distance::Measure;
use crate::stats::roc::Pairing;

/// A tile scores its sequences again. At this size that costs a twentieth of its pairs.
const MAX_DEFAULT_BAND: usize = 2000;

const BLOCKS_IN_TASK: usize = 12;
const MAX_RUNS: usize = 32;
const MERGED_AT_ONCE: usize = 8;

/// Two bands, the first no later than the second.
pub(super) type Bands = (usize, usize);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Step {
    /// The means and spreads of some blocks over the whole corpus.
    Standardise(Range<usize>),
    /// A tile's squared distances over some blocks. For `dls`, the first input standardises them.
    SumSquares(Bands, Range<usize>),
    /// The genuine pairs of a band, from its squares.
    SelectGenuine(usize),
    /// All genuine pairs, from every band's.
    JoinGenuine,
    /// A tile's counts, from all genuine pairs and then its squares.
    Count(Bands),
    /// The sum of some counts.
    Merge,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Graph {
    /// The sequences of each band.
    pub bands: Vec<Vec<usize>>,
    /// For each task, the index of its measure and what it does.
    pub steps: Vec<(usize, Step)>,
    pub needs: Vec<Vec<usize>>,
    /// For each measure, its `JoinGenuine` and its total counts.
    pub last: Vec<usize>,
}

impl Graph {
    pub(super) fn new(pairing: &Pairing, measures: &[Measure], band: Option<usize>) -> Self {
        let sequences = pairing.groups.len();
        let even_share = || sequences.div_ceil(sequences.div_ceil(MAX_DEFAULT_BAND).max(2));
        let bands = bands(pairing.members(), band.unwrap_or_else(even_share));
        let mut graph = Self { bands, ..Self::default() };
        for (index, measure) in measures.iter().enumerate() {
            let blocks = measure.blocks();
            let count = blocks.div_ceil(BLOCKS_IN_TASK).min(MAX_RUNS);
            let runs = (0..count).map(|run| run * blocks / count..(run + 1) * blocks / count);
            let standardised = |blocks: Range<usize>| {
                let step = Step::Standardise(blocks.clone());
                (blocks, measure.takes_standards().then(|| graph.add(index, step, [])))
            };
            let runs: Vec<_> = runs.map(standardised).collect();
            graph.add_tiles(index, &runs);
        }
        graph
    }

    /// `runs` has the blocks of each run, and the task that standardises them.
    fn add_tiles(&mut self, measure: usize, runs: &[(Range<usize>, Option<usize>)]) {
        let squares = |graph: &mut Self, tile: Bands, after: Option<usize>| -> Vec<usize> {
            let square = |(blocks, standards): &(Range<usize>, Option<usize>)| {
                let needs = standards.iter().copied().chain(after);
                graph.add(measure, Step::SumSquares(tile, blocks.clone()), needs)
            };
            runs.iter().map(square).collect()
        };
        let bands = 0..self.bands.len();
        let diagonal: Vec<_> =
            bands.clone().map(|band| squares(self, (band, band), None)).collect();
        let select_genuine =
            |band| self.add(measure, Step::SelectGenuine(band), diagonal[band].clone());
        let selections: Vec<usize> = bands.clone().map(select_genuine).collect();
        let genuine = self.add(measure, Step::JoinGenuine, selections);
        let mut counts = Vec::new();
        for (a, b) in bands.clone().flat_map(|a| (a..bands.end).map(move |b| (a, b))) {
            // Waiting for the genuine pairs keeps finished tiles from piling up.
            let parts =
                if a == b { diagonal[a].clone() } else { squares(self, (a, b), Some(genuine)) };
            counts.push(self.add(measure, Step::Count((a, b)), [genuine].into_iter().chain(parts)));
        }
        while counts.len() > 1 {
            let merge = |some: &[usize]| self.add(measure, Step::Merge, some.to_vec());
            counts = counts.chunks(MERGED_AT_ONCE).map(merge).collect();
        }
        self.last.extend([genuine, counts[0]]);
    }

    fn add(&mut self, measure: usize, step: Step, needs: impl IntoIterator<Item = usize>) -> usize {
        self.steps.push((measure, step));
        self.needs.push(needs.into_iter().collect());
        self.steps.len() - 1
    }
}

/// Fills each band with whole authors until it has `size` sequences.
fn bands(authors: Vec<Vec<usize>>, size: usize) -> Vec<Vec<usize>> {
    let mut bands: Vec<Vec<usize>> = Vec::new();
    for sequences in authors {
        match bands.last_mut() {
            Some(band) if band.len() < size => band.extend(sequences),
            _ => bands.push(sequences),
        }
    }
    bands
}

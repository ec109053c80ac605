//! What each kind of task does.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::graph::{Bands, Step};
use super::{Plan, wire};
use crate::engine::distance::{Measure, Standardisation, Tile};
use crate::jobs::matching::{Accuracy, Matching, Nearest, ensure_neighbours};
use crate::stats::roc::{Evaluation, Genuine, Kind, Tally};
use crate::{Context, Error, Result};

/// What is left of some tiles once their distances are dropped.
#[derive(Serialize, Deserialize)]
struct Counts {
    tally: Tally,
    /// For the headline measure only.
    nearest: Option<Nearest>,
}

impl Counts {
    fn merged(self, other: Self) -> Self {
        let nearest = self.nearest.zip(other.nearest).map(|(own, other)| own.merged(other));
        Self { tally: self.tally.merged(other.tally), nearest }
    }
}

/// The values of a tile: for each sequence of its first band, one for each partner.
type Rows = Vec<Vec<f64>>;

impl Plan {
    /// Runs one task on the outputs of those that it [needs](Self::needs), in that order.
    pub fn run(&self, task: usize, inputs: &[&[u8]], context: &Context) -> Result<Vec<u8>> {
        if self.graph.needs.get(task).map(Vec::len) != Some(inputs.len()) {
            return Err(mismatch());
        }
        let (index, step) = self.graph.steps[task].clone();
        let measure = &self.measures[index];
        match step {
            Step::Standardise(blocks) => {
                wire::encode(&measure.standards(&self.symbols(), blocks, context)?)
            }
            Step::SumSquares(tile, blocks) => {
                wire::encode(&self.square(measure, tile, blocks, inputs, context)?)
            }
            Step::SelectGenuine(band) => wire::encode(&self.select_genuine(band, inputs)?),
            Step::JoinGenuine => {
                let selections = inputs.iter().map(|band| wire::decode::<Vec<_>>(band));
                let pairs = selections.collect::<Result<Vec<_>>>()?.concat();
                wire::encode(&Genuine::new(pairs, &self.setup.pairing))
            }
            Step::Count(tile) => wire::encode(&self.count(index, tile, inputs)?),
            Step::Merge => {
                let add = |sum: Counts, more: &&[u8]| Ok(sum.merged(wire::decode(more)?));
                wire::encode(&inputs[1..].iter().try_fold(wire::decode(inputs[0])?, add)?)
            }
        }
    }

    /// The result, from the outputs of [`Self::last_tasks`] in that order.
    pub fn finish(&self, inputs: &[&[u8]], context: &Context) -> Result<Matching> {
        if inputs.len() != self.graph.last.len() {
            return Err(mismatch());
        }
        ensure_neighbours(&self.setup.labels, self.neighbours, false, 0, context)?;
        let mut matching = self.setup.empty_result(context);
        for (&(matcher, _), [genuine, counts]) in
            self.setup.matchers.iter().zip(inputs.as_chunks().0)
        {
            let (genuine, counts): (Genuine, Counts) =
                (wire::decode(genuine)?, wire::decode(counts)?);
            if let Some(nearest) = counts.nearest {
                nearest.report(matcher, &genuine, &mut matching);
            }
            let evaluation = Evaluation::new(&genuine, &counts.tally);
            matching.results.push(Accuracy::new(matcher, evaluation));
        }
        Ok(self.setup.finish(matching))
    }

    fn symbols(&self) -> Vec<&[u8]> {
        self.sequences.iter().map(Vec::as_slice).collect()
    }

    /// Each sequence of a tile's first band, with its partners.
    fn pairs(&self, (first, second): Bands) -> impl Iterator<Item = (usize, &[usize])> {
        self.graph.bands[first].iter().enumerate().map(move |(at, &sequence)| {
            (sequence, &self.graph.bands[second][if first == second { at + 1 } else { 0 }..])
        })
    }

    fn square(
        &self,
        measure: &Measure,
        (first, second): Bands,
        blocks: Range<usize>,
        inputs: &[&[u8]],
        context: &Context,
    ) -> Result<Rows> {
        let standards: Option<Vec<Standardisation>> =
            measure.takes_standards().then(|| wire::decode(inputs[0])).transpose()?;
        if standards.as_ref().is_some_and(|standards| standards.len() != blocks.len()) {
            return Err(mismatch());
        }
        let mut members = self.graph.bands[first].clone();
        if second != first {
            members.extend(&self.graph.bands[second]);
        }
        let pairs = self.pairs((first, second));
        let mut squares: Rows = pairs.map(|(_, partners)| vec![0.0; partners.len()]).collect();
        let mut rows: Vec<&mut [f64]> = squares.iter_mut().map(Vec::as_mut_slice).collect();
        let (tile, stage) = (Tile { members: &members, rows: &mut rows }, context.stage("", 0));
        let (sequences, standards) = (self.symbols(), standards.as_deref());
        measure.add_squares(&sequences, tile, blocks, standards, &stage, context)?;
        Ok(squares)
    }

    fn select_genuine(&self, band: usize, squares: &[&[u8]]) -> Result<Vec<(usize, usize, f64)>> {
        let mut genuine = Vec::new();
        for ((a, partners), row) in self.pairs((band, band)).zip(distances(squares)?) {
            let pairs = partners.iter().zip(row).map(|(&b, distance)| (a, b, distance));
            let pairing = &self.setup.pairing;
            genuine.extend(pairs.filter(|&(a, b, _)| pairing.kind(a, b) == Some(Kind::Genuine)));
        }
        Ok(genuine)
    }

    fn count(&self, measure: usize, tile: Bands, inputs: &[&[u8]]) -> Result<Counts> {
        let (genuine, pairing): (Genuine, _) = (wire::decode(inputs[0])?, &self.setup.pairing);
        let mut tally = Tally::new(&genuine);
        let mut nearest = (measure == self.setup.headline())
            .then(|| Nearest::new(self.sequences.len(), self.neighbours));
        for ((a, partners), row) in self.pairs(tile).zip(distances(&inputs[1..])?) {
            let row = partners.iter().copied().zip(row.iter().copied());
            tally.add_row(&genuine, pairing, a, row.clone());
            if let Some(nearest) = &mut nearest {
                row.for_each(|(b, distance)| nearest.add(pairing, (a, b), distance, distance));
            }
        }
        Ok(Counts { tally, nearest })
    }
}

/// A tile's distances, from its squares over each run of blocks.
fn distances(squares: &[&[u8]]) -> Result<Rows> {
    let mut rows: Rows = wire::decode(squares[0])?;
    for more in &squares[1..] {
        let more: Rows = wire::decode(more)?;
        rows.iter_mut().flatten().zip(more.iter().flatten()).for_each(|(sum, more)| *sum += more);
    }
    rows.iter_mut().flatten().for_each(|square| *square = square.sqrt());
    Ok(rows)
}

fn mismatch() -> Error {
    Error::Request("the inputs do not fit the task. Pass the outputs that the plan names.".into())
}

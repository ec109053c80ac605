//! What each kind of task does.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Plan;
use super::distances::Distances;
use super::graph::{Bands, Step};
use super::wire::{decode, encode, mismatch};
use crate::engine::likelihood::{Balance, Normalised, Pass};
use crate::jobs::matching::{
    Algorithm, Counts, GenuinePair, GenuinePairs, Matching, Places, ensure_neighbours,
};
use crate::stats::pair_rows::PairRows;
use crate::{Context, Result};

impl Plan {
    /// Runs one task on the outputs of those that it [needs](Self::needs), in that order.
    pub fn run(&self, task: usize, inputs: &[&[u8]], context: &Context) -> Result<Vec<u8>> {
        if self.graph.needs.get(task).map(Vec::len) != Some(inputs.len()) {
            return Err(mismatch());
        }
        let (matcher, step) = self.graph.steps[task].clone();
        context.install(|| match step {
            Step::Standardise(measure, blocks) => {
                let sequences = Vec::from_iter(self.sequences.iter().map(Vec::as_slice));
                encode(&measure.standards(&sequences, blocks, context)?)
            }
            Step::SumSquares(measure, tile, blocks) => {
                encode(&self.squares(&measure, tile, (blocks, &decode(inputs[0])?), context)?)
            }
            Step::Summarise(places) => encode(&self.portable()?.summarise(places, context)?),
            Step::StartBalance => encode(&Balance::new(self.graph.order.len())),
            Step::Pass(tile) => {
                let ratios = self.ratios(matcher, tile, inputs)?;
                let scores = ratios.scores(context.backend());
                encode(&ratios.balance.pass(&scores, &context.stage("", 0), context)?)
            }
            Step::MergePasses => merge(inputs, Pass::merged),
            Step::Rebalance => {
                encode(&decode::<Balance>(inputs[0])?.after(decode(inputs[1])?, context))
            }
            Step::SelectGenuine(band) => {
                encode(&self.select_genuine(matcher, band, inputs, context)?)
            }
            Step::JoinGenuine => {
                let selections = inputs.iter().map(|band| decode::<Vec<_>>(band));
                let pairs = selections.collect::<Result<Vec<_>>>()?.concat();
                encode(&GenuinePairs::new(pairs, &self.setup.pairing, true))
            }
            Step::Count(tile) => encode(&self.count(matcher, tile, inputs, context)?),
            Step::MergeCounts => merge(inputs, Counts::merged),
        })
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
            decode::<Counts>(counts)?.report(matcher, &decode(genuine)?, &mut matching, context);
        }
        Ok(self.setup.finish(matching))
    }

    fn places<'a>(&'a self, offsets: Option<&'a [f64]>) -> Places<'a> {
        Places { pairing: &self.setup.pairing, order: &self.graph.order, offsets }
    }

    fn select_genuine(
        &self,
        matcher: usize,
        band: usize,
        source: &[&[u8]],
        context: &Context,
    ) -> Result<Vec<GenuinePair>> {
        let mut pairs = Vec::new();
        match self.setup.matchers[matcher].1 {
            Algorithm::Distance(_) => {
                let distances = Distances::new(self, (band, band), source)?;
                distances.visit(distances.rows(), &mut |a, first, distances| {
                    let pair = |(b, &distance)| self.places(None).genuine((a, b), distance);
                    pairs.extend((first..).zip(distances).filter_map(pair));
                });
            }
            Algorithm::Likelihood => {
                let ratios = self.ratios(matcher, (band, band), source)?;
                let places = self.places(Some(ratios.balance.offsets()));
                let author = |place: usize| places.pairing.groups[places.order[place]];
                let band = Vec::from_iter(self.graph.bands[band].clone());
                for own in band.chunk_by(|&a, &b| author(a) == author(b)) {
                    let summaries = &ratios.summaries[own[0] - band[0]..][..own.len()];
                    pairs.extend(places.genuine_ratios(
                        own,
                        summaries,
                        ratios.timing,
                        context.backend(),
                    ));
                }
            }
        }
        Ok(pairs)
    }

    fn count(
        &self,
        matcher: usize,
        tile: Bands,
        inputs: &[&[u8]],
        context: &Context,
    ) -> Result<Counts> {
        let (genuine, source) = (decode(inputs[0])?, &inputs[1..]);
        let neighbours = (matcher == self.setup.headline()).then_some(self.neighbours);
        let count = |distances: &dyn PairRows, offsets: Option<&[f64]>| {
            Counts::of(distances, self.places(offsets), &genuine, neighbours, None)
        };
        match self.setup.matchers[matcher].1 {
            Algorithm::Distance(_) => count(&Distances::new(self, tile, source)?, None),
            Algorithm::Likelihood => {
                let ratios = self.ratios(matcher, tile, source)?;
                let (scores, offsets) =
                    (&ratios.scores(context.backend()), ratios.balance.offsets());
                count(&Normalised { scores, offsets }, Some(offsets))
            }
        }
    }
}

fn merge<T: Serialize + DeserializeOwned>(
    parts: &[&[u8]],
    merged: fn(T, T) -> T,
) -> Result<Vec<u8>> {
    let add = |sum: T, more: &&[u8]| Ok(merged(sum, decode(more)?));
    encode(&parts[1..].iter().try_fold(decode(parts[0])?, add)?)
}

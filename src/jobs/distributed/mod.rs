//! A match cut into tasks, for any scheduler to spread over machines.
//!
//! The sequences are cut into bands and the pairs into tiles, one for each two bands; the patterns
//! are cut into runs of blocks. A tile's distances are counted and dropped as soon as they are
//! complete, so nobody holds all pairs. Tasks take and give bytes, and may be run again.
//!
//! ```
//! use cogprint::{Context, distributed::Plan, matching::MatchOptions, simulate};
//!
//! let context = Context::default();
//! let corpus = simulate::simulate(&simulate::SimulateOptions::default(), &context)?;
//! let mut options = MatchOptions::default();
//! options.patterns.lengths = Some("2".parse()?);
//! let plan = Plan::new(&corpus, &options, None)?;
//! let mut outputs: Vec<Vec<u8>> = Vec::new();
//! for (task, needs) in plan.needs().iter().enumerate() {
//!     let inputs: Vec<&[u8]> = needs.iter().map(|&need| &outputs[need][..]).collect();
//!     outputs.push(plan.run(task, &inputs, &context)?);
//! }
//! let last: Vec<&[u8]> = plan.last_tasks().iter().map(|&task| &outputs[task][..]).collect();
//! assert!(plan.finish(&last, &context)?.results[0].auc > Some(0.6));
//! # Ok::<(), cogprint::Error>(())
//! ```

mod graph;
pub(super) mod job;
mod tasks;
mod wire;

use serde::{Deserialize, Serialize};

use crate::engine::distance::Measure;
use crate::jobs::matching::{Accuracy, Algorithm, Jackknife, MatchOptions, Matching, Setup};
use crate::stats::roc::{Evaluation, Genuine};
use crate::{Context, Corpus, Error, Result};
use graph::Graph;
use tasks::Counts;

/// The corpus and the tasks of one match. Every worker needs a copy.
///
/// Its bytes, and those of the tasks, are for one version of cogprint and are not meant to be kept.
#[derive(Debug, Serialize, Deserialize)]
pub struct Plan {
    sequences: Vec<Vec<u8>>,
    setup: Setup,
    /// One for each matcher of the setup.
    measures: Vec<Measure>,
    neighbours: usize,
    graph: Graph,
}

impl Plan {
    /// Plans a match by `dls` and `exact`, with about `band` sequences to a side of a tile.
    pub fn new(corpus: &Corpus, options: &MatchOptions, band: Option<usize>) -> Result<Self> {
        let refuse =
            |what: &str| Err(Error::Request(format!("a distributed match does not {what}.")));
        if options.jackknife != Jackknife::Fixed {
            return refuse("do the full jackknife. Choose the fixed one");
        } else if options.keep_pairs {
            return refuse("keep all pairs. Ask for neighbours instead");
        }
        let corpus = options.prepare(corpus)?;
        let (mut setup, mut measures) = (Setup::new(&corpus, options)?, Vec::new());
        for (matcher, algorithm) in std::mem::take(&mut setup.matchers) {
            match algorithm {
                Algorithm::Distance(measure) => measures.push(measure),
                Algorithm::Likelihood if options.methods.is_empty() => continue,
                Algorithm::Likelihood => {
                    return refuse(
                        "run lr, which is fast enough on one machine. Choose dls or exact",
                    );
                }
            }
            setup.matchers.push((matcher, algorithm));
        }
        let graph = Graph::new(&setup.pairing, &measures, band);
        let sequences = corpus.sequences().iter().map(|one| one.symbols.clone()).collect();
        Ok(Self { sequences, setup, measures, neighbours: options.neighbours, graph })
    }

    /// For sending to a worker.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        wire::encode(self)
    }

    /// Reads [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        wire::decode(bytes)
    }

    /// For each task, the earlier tasks whose outputs it takes. Earlier ones are more urgent.
    pub fn needs(&self) -> &[Vec<usize>] {
        &self.graph.needs
    }

    /// The tasks whose outputs [`Self::finish`] takes.
    pub fn last_tasks(&self) -> &[usize] {
        &self.graph.last
    }

    /// Runs one task on the outputs of those that it [needs](Self::needs), in that order.
    pub fn run(&self, task: usize, inputs: &[&[u8]], context: &Context) -> Result<Vec<u8>> {
        match self.graph.needs.get(task) {
            Some(needs) if needs.len() == inputs.len() => self.run_task(task, inputs, context),
            _ => Err(mismatch()),
        }
    }

    /// The result, from the outputs of [`Self::last_tasks`] in that order.
    pub fn finish(&self, inputs: &[&[u8]], context: &Context) -> Result<Matching> {
        if inputs.len() != self.graph.last.len() {
            return Err(mismatch());
        }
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
}

fn mismatch() -> Error {
    Error::Request("the inputs do not fit the task. Pass the outputs that the plan names.".into())
}

//! The job `distances`: one square matrix, for a program.

use serde::Serialize;

use super::{Comparison, MatchOptions, match_corpus};
use crate::base::words;
use crate::engine::patterns::{Costs, Lengths, PatternOptions, Repeats};
use crate::job::{Job, Run};
use crate::jobs::inspect::Data;
use crate::jobs::model::GivenModel;
use crate::options::{Value, options};
use crate::report::{Axis, Document, Figure, Heat, Outcome, Plot, Table};
use crate::stats::pair_matrix::PairMatrix;
use crate::{Method, Result};

/// The figure shows the corner of a larger matrix.
const MAX_DRAWN: usize = 60;

options! {
    /// Compare every pair of sequences by one method
    pub(crate) struct Distances {
        /// `dls`, `exact` or `lr`.
        method: Method = Method::Dls,
        /// The pattern length.
        length: usize = 6,
        /// As in a match.
        repeats: Repeats,
        /// As in a match.
        costs: Costs,
        model: GivenModel,
        data: Data,
    }
}

impl Job for Distances {
    const NAME: &str = "distances";
    const IS_COMMAND: bool = false;

    fn run(self, run: &mut Run) -> Result<Box<dyn Outcome>> {
        let Self { method, length, repeats, costs, model, data } = self;
        let corpus = data.read(run)?;
        let options = MatchOptions {
            methods: vec![method],
            patterns: PatternOptions { lengths: Some(Lengths::new([length])?), repeats, costs },
            model: model.load(Some(corpus.alphabet()))?,
            keep_pairs: true,
            ..MatchOptions::default()
        };
        let side = corpus.sequences().len();
        // The square takes twice the memory of the pairs, and both are held.
        let what = format!("a matrix of {}", words::count(side, "sequence"));
        run.context.ensure_memory(PairMatrix::bytes(side).saturating_mul(3), &what)?;
        let matching = match_corpus(&corpus, &options, &run.context)?;
        let comparison = &matching.comparisons()[0];
        let value = |at| comparison.value(at / side, at % side).unwrap_or_default();
        let values = (0..side * side).map(value).collect();
        let figure = heat_map(comparison, side);
        run.value = Some(Value::List(vec![Value::Corpus(corpus), Value::Numbers(values)]));
        Ok(Box::new(HeatMap { figure }))
    }
}

#[derive(Serialize)]
struct HeatMap {
    #[serde(skip)]
    figure: Figure,
}

impl Outcome for HeatMap {
    fn table(&self) -> Table {
        self.figure.table()
    }

    fn document(&self) -> Document {
        let mut document = Document::new("Distances", "");
        document.figure(self.figure.clone());
        document
    }
}

fn heat_map(comparison: &Comparison, side: usize) -> Figure {
    let (drawn, method) = (side.min(MAX_DRAWN), comparison.method());
    let row = |a| (0..drawn).map(|b| comparison.value(a, b).filter(|_| a != b)).collect();
    let axis = Axis::new("sequence");
    let which = if drawn < side { "the first " } else { "" };
    Figure {
        name: "pairs".into(),
        title: format!("Every pair of {which}{drawn} sequences, by {method}"),
        caption: String::new(),
        x: axis.clone(),
        y: axis,
        plot: Plot::Heat(Heat {
            rows: (0..drawn).map(row).collect(),
            label: method.definition().value_name.into(),
            diverging: false,
        }),
    }
}

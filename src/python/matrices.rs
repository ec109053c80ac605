//! The jobs whose result is an array.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use rayon::prelude::*;

use super::corpus::PySource;
use super::running::run;
use super::{Keywords, PyCorpus, model};
use crate::matching::{self, Comparison, MatchOptions};
use crate::patterns::{Lengths, PatternOptions, Scorer};
use crate::report::{Axis, Figure, Heat, Plot, svg};
use crate::{Alphabet, Context, Method, Result, words};

/// The rows of a matrix, one after another.
type Flat<'py> = Bound<'py, PyArray1<f64>>;

/// A figure shows the corner of a larger matrix.
const MOST_DRAWN: usize = 60;

#[pyclass(frozen, name = "Scorer", module = "cogprint._native")]
pub(super) struct PyScorer {
    alphabet: Alphabet,
    scorer: Scorer,
}

#[pymethods]
impl PyScorer {
    #[new]
    fn new(symbols: Vec<String>, mut keywords: Keywords) -> PyResult<Self> {
        let alphabet = Alphabet::ordered(symbols)?;
        let method = keywords.parsed("method")?.unwrap_or(Method::Dls);
        let (chosen, options) = (keywords.texts("pattern"), keywords.patterns()?);
        keywords.finish()?;
        let scorer = if chosen.is_empty() {
            Scorer::new(&alphabet, method, &options)?
        } else {
            let patterns = chosen.iter().map(|text| alphabet.read_pattern(text));
            Scorer::of_patterns(&alphabet, method, patterns.collect::<Result<_>>()?, options.costs)?
        };
        Ok(Self { alphabet, scorer })
    }

    fn notices(&self) -> &[String] {
        self.scorer.notices()
    }

    fn count(&self) -> usize {
        self.scorer.count()
    }

    fn patterns(&self) -> Vec<String> {
        self.scorer.patterns().map(|pattern| self.alphabet.spell(&pattern)).collect()
    }

    /// The corpus has the scorer's alphabet.
    fn scores<'py>(
        &self,
        py: Python<'py>,
        corpus: &PyCorpus,
        keywords: Keywords,
    ) -> PyResult<Flat<'py>> {
        let context = &keywords.finish()?;
        let (sequences, width) = (corpus.0.sequences(), self.scorer.count());
        let scores = run(py, context, || {
            let mut scores = zeros(sequences.len(), width, context)?;
            scores.par_chunks_mut(width).zip(sequences).try_for_each(|(row, sequence)| {
                context.ensure_running()?;
                self.scorer.scores(&sequence.symbols, context).map(|own| row.copy_from_slice(&own))
            })?;
            Ok(scores)
        })?;
        Ok(scores.into_pyarray(py))
    }
}

fn zeros(rows: usize, columns: usize, context: &Context) -> Result<Vec<f64>> {
    let what = format!("an array of {} × {}", words::grouped(rows), words::grouped(columns));
    context.ensure_memory((rows as u64).saturating_mul(8 * columns as u64), &what)?;
    Ok(vec![0.0; rows * columns])
}

/// The square matrix and its figure.
#[pyfunction]
pub(super) fn distances<'py>(
    py: Python<'py>,
    corpus: &PyCorpus,
    model: Option<PySource>,
    mut keywords: Keywords,
) -> PyResult<(Flat<'py>, String)> {
    let method = keywords.parsed("method")?.unwrap_or(Method::Dls);
    let length: Option<usize> = keywords.count("length")?;
    let options = MatchOptions {
        methods: vec![method],
        patterns: PatternOptions { lengths: Some(Lengths::new(length)?), ..keywords.patterns()? },
        model: model::find(model, Some(corpus.0.alphabet()))?,
        keep_pairs: true,
        ..MatchOptions::default()
    };
    let context = &keywords.finish()?;
    let (values, figure) = run(py, context, || {
        let side = corpus.0.sequences().len();
        let mut values = zeros(side, side, context)?;
        let matching = matching::match_corpus(&corpus.0, &options, context)?;
        let comparison = &matching.comparisons()[0];
        for (at, value) in values.iter_mut().enumerate() {
            *value = comparison.value(at / side, at % side).unwrap_or_default();
        }
        let figure = svg::draw(&heat_map(comparison, side), corpus.0.is_simulated());
        Ok((values, figure))
    })?;
    Ok((values.into_pyarray(py), figure))
}

fn heat_map(comparison: &Comparison, side: usize) -> Figure {
    let drawn = side.min(MOST_DRAWN);
    let row = |a| (0..drawn).map(|b| comparison.value(a, b).filter(|_| a != b)).collect();
    let label = if comparison.method() == Method::Lr { "score" } else { "distance" };
    let axis = Axis { label: "sequence".into(), ..Axis::default() };
    let which = if drawn < side { "the first " } else { "" };
    Figure {
        name: "pairs".into(),
        title: format!("Every pair of {which}{drawn} sequences, by {}", comparison.method()),
        caption: String::new(),
        x: axis.clone(),
        y: axis,
        plot: Plot::Heat(Heat {
            rows: (0..drawn).map(row).collect(),
            label: label.into(),
            diverging: false,
        }),
    }
}

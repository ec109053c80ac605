//! Scores by the published distance, standardised on the gallery's cohort.

use std::collections::HashMap;

use super::impostors::{ImpostorCohort, Norm};
use super::queries::Query;
use crate::base::notice::job;
use crate::engine::distance::{Measure, Standards};
use crate::engine::method::PatternScore;
use crate::engine::patterns::{Lengths, PatternOptions};
use crate::jobs::gallery::fitting::{self, MIN_SEQUENCES, evenly_spaced};
use crate::jobs::gallery::store::{Fault, Store, Stored, Template};
use crate::{Corpus, Result};

/// The size of the impostor cohort.
const MAX_IMPOSTORS: usize = 128;
/// How many sequences of either side have their pattern scores in memory at once.
const BATCH: usize = 512;

pub(super) struct Distances {
    pub length: usize,
    /// From each query to each author: the root of the mean square over their pairs of sequences.
    pub rows: Vec<Vec<f64>>,
}

/// Sequences that count as one.
type Group<'a> = Vec<&'a [u8]>;

pub(super) fn measure(
    store: &Store,
    (corpus, queries): (&Corpus, &[Query]),
    templates: &[Template],
    (score, length): (PatternScore, Option<usize>),
    notices: &mut Vec<String>,
) -> Stored<(Distances, ImpostorCohort)> {
    let enrolled = store.corpus()?.ok_or(Fault::Damaged("its sequences are missing".into()))?;
    let lengths = length.map(|length| Lengths::new([length])).transpose()?;
    let patterns = PatternOptions { lengths, ..PatternOptions::default() };
    let spaces = patterns.spaces(enrolled.alphabet(), &mut Vec::new())?;
    let measure = Measure::new(score, spaces[spaces.len() - 1], patterns.costs);
    store.reserve(16 * measure.space.count(), "standardising the patterns")?;
    let stored = store.cohort()?;
    let mut cohort = Vec::from_iter(&stored);
    if cohort.len() < MIN_SEQUENCES {
        notices.push(format!(
            "the gallery's cohort has under {MIN_SEQUENCES} sequences, so dls standardises on the \
             enrolled ones and the queries together, and distances change with both. With that \
             many enrolled, {} sets a fixed cohort.",
            job("gallery refit")
        ));
        cohort = [&enrolled, corpus].into_iter().flat_map(fitting::cohort).collect();
    }
    let cohort: Group = cohort.iter().map(|one| &one.symbols[..]).collect();
    store.ensure_memory(measure.working_bytes(&cohort), "scoring the patterns")?;
    let standards = measure.standards(&cohort, 0..measure.blocks(), store.context)?;
    let scorer = DistanceScorer { measure, standards, store };

    let mut by_name: HashMap<&str, Group> = HashMap::new();
    enrolled
        .sequences()
        .iter()
        .for_each(|one| by_name.entry(&one.author).or_default().push(&one.symbols));
    let authors: Vec<Group> =
        templates.iter().map(|one| by_name.remove(&*one.name).unwrap_or_default()).collect();
    let symbols = corpus.symbols();
    let group = |one: &Query| one.members.iter().map(|&at| symbols[at]).collect();
    let rows = scorer.between(&Vec::from_iter(queries.iter().map(group)), &authors)?;

    let members = Vec::from_iter(evenly_spaced(authors.len(), MAX_IMPOSTORS));
    let known: Vec<Group> = members.iter().map(|&at| authors[at].clone()).collect();
    let firsts: Vec<Group> =
        known.iter().map(|own| own.iter().copied().take(1).collect()).collect();
    let pairs = scorer.between(&firsts, &known)?;
    let impostors = ImpostorCohort::new(members, Norm::Distances, |a, b| -pairs[a][b]);
    Ok((Distances { length: measure.space.length(), rows }, impostors))
}

struct DistanceScorer<'a> {
    measure: Measure,
    standards: Standards,
    store: &'a Store<'a>,
}

impl DistanceScorer<'_> {
    fn between(&self, rows: &[Group], columns: &[Group]) -> Result<Vec<Vec<f64>>> {
        let Self { measure, standards, store: store @ Store { context, .. } } = self;
        store.reserve(8 * rows.len() as u64 * columns.len() as u64, "the table of distances")?;
        let mut sums = vec![vec![0.0; columns.len()]; rows.len()];
        let (left, right) = (flatten(rows), flatten(columns));
        let stage = context.stage("Comparing", measure.work((left.len() * right.len()) as u64));
        for left in left.chunks(BATCH) {
            for right in right.chunks(BATCH) {
                let sequences: Vec<&[u8]> = left.iter().chain(right).map(|one| one.1).collect();
                store.ensure_memory(measure.working_bytes(&sequences), "scoring the patterns")?;
                let mut squares = vec![0.0; left.len() * right.len()];
                let mut tile_rows: Vec<_> = squares.chunks_mut(right.len()).collect();
                let blocks = 0..measure.blocks();
                measure.add_squares(
                    &sequences,
                    &mut tile_rows,
                    blocks,
                    Some(standards),
                    &stage,
                    context,
                )?;
                for (&(row, _), squares) in left.iter().zip(tile_rows) {
                    for (&(column, _), square) in right.iter().zip(squares) {
                        sums[row][column] +=
                            *square / (rows[row].len() * columns[column].len()) as f64;
                    }
                }
            }
        }
        sums.iter_mut().flatten().for_each(|mean| *mean = mean.sqrt());
        Ok(sums)
    }
}

/// Each sequence with the index of its group.
fn flatten<'a>(groups: &[Group<'a>]) -> Vec<(usize, &'a [u8])> {
    let groups = groups.iter().enumerate();
    groups.flat_map(|(index, group)| group.iter().map(move |&one| (index, one))).collect()
}

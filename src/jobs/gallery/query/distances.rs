//! Scores by the published distance, standardised on the gallery's cohort.

use std::collections::HashMap;

use super::strangers::{Norm, Strangers};
use super::{QueryOptions, Question};
use crate::engine::distance::{Measure, Standardisation, Tile};
use crate::engine::method::PatternScore;
use crate::engine::patterns::{Lengths, PatternOptions};
use crate::jobs::gallery::fitting::{self, MIN_SEQUENCES};
use crate::jobs::gallery::spread;
use crate::jobs::gallery::store::{Fault, Person, Store, Stored};
use crate::{Context, Corpus, Result, Sequence};

/// The authors whose pairs stand for strangers.
const MAX_PEERS: usize = 128;
/// How many sequences of either side have their pattern scores in memory at once.
const BATCH: usize = 512;

/// From each query to each author: the root of the mean square over their pairs of sequences.
pub(super) struct Distances {
    pub length: usize,
    rows: Vec<Vec<f64>>,
}

impl Distances {
    pub(super) fn between(&self, question: usize, person: usize) -> f64 {
        self.rows[question][person]
    }
}

pub(super) struct Sides<'a> {
    pub queries: &'a Corpus,
    pub questions: &'a [Question],
    pub people: &'a [Person],
}

/// Sequences that count as one.
type Group<'a> = Vec<&'a [u8]>;

impl Sides<'_> {
    pub(super) fn measure(
        &self,
        store: Store,
        options: &QueryOptions,
        notices: &mut Vec<String>,
        context: &Context,
    ) -> Stored<(Distances, Strangers)> {
        let enrolled = store.corpus()?.ok_or(Fault::Damaged("its sequences are missing".into()))?;
        let lengths = options.length.map(|length| Lengths::new([length])).transpose()?;
        let patterns = PatternOptions { lengths, ..PatternOptions::default() };
        let spaces = patterns.spaces(enrolled.alphabet(), &mut Vec::new())?;
        let measure = Measure {
            score: PatternScore::EditDistance,
            space: spaces[spaces.len() - 1],
            costs: patterns.costs,
        };
        context.ensure_memory(16 * measure.space.count(), "standardising the patterns")?;
        let cohort = self.cohort(store, &enrolled, notices)?;
        let cohort: Vec<&[u8]> = cohort.iter().map(|one| &one.symbols[..]).collect();
        let standards = measure.standards(&cohort, 0..measure.blocks(), context)?;
        let ruler = Ruler { measure, standards, context };

        let authors = self.authors(&enrolled);
        let symbols = self.queries.symbols();
        let group = |one: &Question| one.members.iter().map(|&at| symbols[at]).collect();
        let rows =
            ruler.between(&self.questions.iter().map(group).collect::<Vec<_>>(), &authors)?;

        let peers = spread(authors.len(), MAX_PEERS);
        let known: Vec<Group> = peers.iter().map(|&at| authors[at].clone()).collect();
        let firsts: Vec<Group> =
            known.iter().map(|own| own.iter().copied().take(1).collect()).collect();
        let pairs = ruler.between(&firsts, &known)?;
        let strangers = Strangers::new(peers, Norm::Distances, |a, b| -pairs[a][b]);
        Ok((Distances { length: measure.space.length(), rows }, strangers))
    }

    fn cohort(
        &self,
        store: Store,
        enrolled: &Corpus,
        notices: &mut Vec<String>,
    ) -> Stored<Vec<Sequence>> {
        let cohort = store.cohort()?;
        if cohort.len() >= MIN_SEQUENCES {
            return Ok(cohort);
        }
        notices.push(format!(
            "the gallery's cohort has under {MIN_SEQUENCES} sequences, so dls standardises on \
             the enrolled ones and the queries together, and distances shift with both. With \
             that many enrolled, `cogprint gallery refit` fixes a cohort."
        ));
        Ok([enrolled, self.queries].into_iter().flat_map(fitting::cohort).cloned().collect())
    }

    /// The sequences of each of the people.
    fn authors<'a>(&self, enrolled: &'a Corpus) -> Vec<Group<'a>> {
        let mut by_name: HashMap<&str, Group> = HashMap::new();
        for sequence in enrolled.sequences() {
            by_name.entry(&sequence.author).or_default().push(&sequence.symbols);
        }
        self.people.iter().map(|person| by_name.remove(&*person.name).unwrap_or_default()).collect()
    }
}

struct Ruler<'a> {
    measure: Measure,
    standards: Vec<Standardisation>,
    context: &'a Context,
}

impl Ruler<'_> {
    fn between(&self, rows: &[Group], columns: &[Group]) -> Result<Vec<Vec<f64>>> {
        let Self { measure, standards, context } = self;
        context.ensure_memory(8 * (rows.len() * columns.len()) as u64, "the table of distances")?;
        let mut sums = vec![vec![0.0; columns.len()]; rows.len()];
        let (left, right) = (flatten(rows), flatten(columns));
        let stage = context.stage("Comparing", measure.work((left.len() * right.len()) as u64));
        for left in left.chunks(BATCH) {
            for right in right.chunks(BATCH) {
                let sequences: Vec<&[u8]> = left.iter().chain(right).map(|one| one.1).collect();
                context.ensure_memory(measure.working_bytes(&sequences), "scoring the patterns")?;
                let members: Vec<usize> = (0..sequences.len()).collect();
                let mut squares = vec![0.0; left.len() * right.len()];
                let mut tile_rows: Vec<_> = squares.chunks_mut(right.len()).collect();
                let tile = Tile { members: &members, rows: &mut tile_rows };
                let blocks = 0..measure.blocks();
                measure.add_squares(&sequences, tile, blocks, Some(standards), &stage, context)?;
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
    let members = |(index, group): (usize, &Group<'a>)| {
        group.clone().into_iter().map(move |one| (index, one))
    };
    groups.iter().enumerate().flat_map(members).collect()
}

//! From sequences to queries: one each, or pooled.

use serde::Serialize;

use super::{CopyOf, QueryOptions};
use crate::base::words;
use crate::corpus::number;
use crate::{Corpus, Result};

/// A query that could hold fewer bits than this is too short: 21 digits, or 64 coin flips.
const MIN_BITS: f64 = 64.0;

/// What was asked about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct QueryInfo {
    /// The author that the data gave it, or `pooled` if its sequences have several.
    pub author: String,
    /// Its session, or the value that it was pooled by, or `pooled`.
    pub session: String,
    /// Whether the data named that author. If not, `author` tells where the query was found.
    pub labelled: bool,
    /// The sequences that it combines.
    pub sequences: usize,
    /// The symbols in those.
    pub symbols: usize,
    /// Whether it is too short to tell anything, and so is matched to nobody.
    pub too_short: bool,
    /// Whether it copies an enrolled sequence beyond chance. Its scores then prove nothing.
    pub copy: bool,
    /// The enrolled sequences that it shares most with, five at most.
    pub copies: Vec<CopyOf>,
}

pub(super) struct Question {
    pub info: QueryInfo,
    /// Its sequences, as indices into the corpus.
    pub members: Vec<usize>,
}

pub(super) fn of(corpus: &Corpus, options: &QueryOptions) -> Result<Vec<Question>> {
    let all = 0..corpus.sequences().len();
    let Some(attribute) = &options.pool_by else {
        return Ok(match options.pool {
            true => vec![Question::new(corpus, all.collect())],
            false => all.map(|at| Question::new(corpus, vec![at])).collect(),
        });
    };
    let (values, pools) = number(corpus.attribute_values(attribute)?);
    let mut members = vec![Vec::new(); values.len()];
    all.for_each(|at| members[pools[at]].push(at));
    let question = |(members, value): (Vec<usize>, &str)| {
        let mut question = Question::new(corpus, members);
        if !attribute.eq_ignore_ascii_case("author") {
            question.info.session = value.to_owned();
        }
        question
    };
    Ok(members.into_iter().zip(values).map(question).collect())
}

impl Question {
    fn new(corpus: &Corpus, members: Vec<usize>) -> Self {
        let sequences = || members.iter().map(|&at| &corpus.sequences()[at]);
        let first = &corpus.sequences()[members[0]];
        let one_author = sequences().all(|one| one.author == first.author);
        let symbols = sequences().map(|one| one.symbols.len()).sum();
        let info = QueryInfo {
            author: if one_author { first.author.clone() } else { "pooled".into() },
            session: if members.len() == 1 { first.session.clone() } else { "pooled".into() },
            labelled: one_author && first.labelled,
            sequences: members.len(),
            symbols,
            too_short: symbols as f64 * (corpus.alphabet().size() as f64).log2() < MIN_BITS,
            copy: false,
            copies: Vec::new(),
        };
        Self { info, members }
    }

    /// How a message names it.
    pub(super) fn name(&self) -> String {
        let QueryInfo { author, session, sequences, .. } = &self.info;
        match (self.info.labelled, sequences) {
            (true, _) => format!("author {author}, session {session}"),
            (false, 1) => author.clone(),
            (false, _) => "the pooled query".into(),
        }
    }
}

/// Tells of queries that are too short, and of copies.
pub(super) fn notices(questions: &[Question]) -> Vec<String> {
    let first_of = |is_one: fn(&QueryInfo) -> bool| {
        let mut all = questions.iter().filter(|one| is_one(&one.info));
        let first = all.next()?;
        let others = match all.count() {
            0 => String::new(),
            more => format!(" (and so for {})", words::count(more, "other query")),
        };
        Some((first, others))
    };
    let short = first_of(|info| info.too_short).map(|(first, others)| {
        format!(
            "{} is too short to tell, with {}{others}. Record a longer sequence, or combine \
             several of one author with --pool.",
            first.name(),
            words::count(first.info.symbols, "symbol")
        )
    });
    let copy = first_of(|info| info.copy).map(|(first, others)| {
        let CopyOf { author, session, shared_symbols, identical } = &first.info.copies[0];
        let extent = match identical {
            true => "a copy".into(),
            false => format!("over {} a copy", words::count(shared_symbols, "symbol")),
        };
        format!(
            "{} is {extent} of the enrolled author {author}, session {session}{others}. \
             A copy is scored, but does not show who handed it in.",
            first.name()
        )
    });
    short.into_iter().chain(copy).collect()
}

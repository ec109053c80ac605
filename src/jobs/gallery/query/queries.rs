//! From sequences to queries: one each, or pooled.

use serde::Serialize;

use crate::base::notice::option;
use crate::base::words;
use crate::corpus::{members, number};
use crate::engine::method::{Family, PatternScore};
use crate::jobs::inspect::is_stereotyped;
use crate::options::options;
use crate::{Corpus, Error, Method, Result};

/// A query that could hold fewer bits than this is too short: 21 digits, or 64 coin flips.
const MIN_BITS: f64 = 64.0;
/// The same for values. A single one can be strong evidence, and the ratio allows for their number.
const MIN_VALUES: usize = 5;

options! {
    /// How queries are formed and scored.
    #[derive(Clone, Debug)]
    pub struct QueryOptions {
        /// `lr` (the likelihood ratio) or `dls` (the published distance).
        #[option(choices = &["lr", "dls"][..])]
        pub method: Method = Method::Lr,
        /// The pattern length of `dls`. The default is 6, or less for a large alphabet.
        #[option(alias = "lengths")]
        pub length: Option<usize>,
        /// Take all the sequences together, as one author's.
        pub pool: bool,
        /// Take together the sequences that share a value in this column.
        #[option(value = "COL")]
        pub pool_by: Option<String>,
    }
}

impl QueryOptions {
    /// Also checks the options that are probabilities, by name.
    pub(super) fn check(&self, chances: &[(&str, f64)]) -> Result<()> {
        let (method, length) = (option("method"), option("length"));
        let bad = chances.iter().find(|(_, chance)| !(*chance > 0.0 && *chance <= 1.0));
        Err(Error::Request(match (self.method.family(), bad) {
            (Family::Patterns(PatternScore::Occurrences), _) => {
                format!(
                    "a gallery is not queried with {}. For {method}, choose lr or dls.",
                    self.method
                )
            }
            (Family::Likelihood, _) if self.method.definition().uses_timing => format!(
                "a gallery itself remembers whether it uses timing. For {method}, choose lr or dls."
            ),
            (Family::Likelihood, _) if self.length.is_some() => {
                let dls = method.with(Method::Dls);
                format!("{length} is the pattern length of dls. Add {dls}, or leave it out.")
            }
            (_, Some((name, chance))) => format!(
                "{} is {chance}. Give a fraction above 0 and up to 1, as in 0.05 for 5%.",
                option(name)
            ),
            (Family::Likelihood | Family::Patterns(PatternScore::EditDistance), None) => {
                return Ok(());
            }
        }))
    }
}

/// An enrolled sequence that a query copies.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CopyOf {
    /// Its author.
    pub author: String,
    /// Its session.
    pub session: String,
    /// The length of the longest stretch that the two share, slips included.
    pub shared_symbols: usize,
    /// Whether they are the same from start to end.
    pub identical: bool,
}

/// A query: one sequence, or several that are pooled.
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
    /// Whether it is too short to tell anything, and so is undecided.
    pub too_short: bool,
    /// Whether it only repeats one symbol or a cycle, or counts, and so is undecided. Its ratios
    /// then prove nothing.
    pub stereotyped: bool,
    /// Whether it copies an enrolled sequence beyond chance. Its scores then prove nothing.
    pub copy: bool,
    /// The enrolled sequences that it shares most with, five at most.
    pub copies: Vec<CopyOf>,
}

impl QueryInfo {
    /// Whether it can show anything of its author.
    pub(super) fn can_tell(&self) -> bool {
        !self.too_short && !self.stereotyped
    }
}

pub(super) struct Query {
    pub info: QueryInfo,
    /// Its sequences, as indices into the corpus.
    pub members: Vec<usize>,
}

pub(super) fn of(corpus: &Corpus, options: &QueryOptions) -> Result<Vec<Query>> {
    let all = 0..corpus.sequences().len();
    let Some(attribute) = &options.pool_by else {
        return Ok(match options.pool {
            true => vec![Query::new(corpus, all.collect())],
            false => all.map(|at| Query::new(corpus, vec![at])).collect(),
        });
    };
    let (values, pools) = number(corpus.attribute_values(attribute)?);
    let query = |(members, value): (Vec<usize>, &str)| {
        let mut query = Query::new(corpus, members);
        if !attribute.eq_ignore_ascii_case("author") {
            query.info.session = value.to_owned();
        }
        query
    };
    Ok(members(&pools).into_iter().zip(values).map(query).collect())
}

impl Query {
    fn new(corpus: &Corpus, members: Vec<usize>) -> Self {
        let sequences = || members.iter().map(|&at| &corpus.sequences()[at]);
        let first = &corpus.sequences()[members[0]];
        let one_author = sequences().all(|one| one.author == first.author);
        let symbols = sequences().map(|one| one.symbols.len()).sum();
        let each = sequences().map(|one| &one.symbols[..]);
        let spoilt = each.filter(|own| is_stereotyped(own, corpus.alphabet()));
        // In a pool, a few among many do no harm.
        let stereotyped = 4 * spoilt.map(<[u8]>::len).sum::<usize>() >= symbols;
        let info = QueryInfo {
            author: if one_author { first.author.clone() } else { "pooled".into() },
            session: if members.len() == 1 { first.session.clone() } else { "pooled".into() },
            labelled: one_author && first.labelled,
            sequences: members.len(),
            symbols,
            too_short: match corpus.alphabet().bins() {
                Some(_) => symbols < MIN_VALUES,
                None => symbols as f64 * (corpus.alphabet().size() as f64).log2() < MIN_BITS,
            },
            stereotyped,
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

/// The notices about queries that are too short, stereotyped or copies.
pub(super) fn notices(queries: &[Query]) -> Vec<String> {
    let first_of = |is_one: fn(&QueryInfo) -> bool| {
        let mut all = queries.iter().filter(|one| is_one(&one.info));
        let first = all.next()?;
        let others = match all.count() {
            0 => String::new(),
            more => format!(" (the same holds for {})", words::count(more, "other query")),
        };
        Some((first, others))
    };
    let short = first_of(|info| info.too_short).map(|(first, others)| {
        format!(
            "{} is too short to tell, with {}{others}. Record a longer sequence, or combine \
             several of one author with {}.",
            first.name(),
            words::count(first.info.symbols, "symbol"),
            option("pool")
        )
    });
    let stereotyped = first_of(|info| info.stereotyped).map(|(first, others)| {
        format!(
            "{} mostly repeats one symbol or a cycle, or counts{others}. Anyone can do that, so it \
             does not show who made it. Ask for a new sequence.",
            first.name()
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
    short.into_iter().chain(stereotyped).chain(copy).collect()
}

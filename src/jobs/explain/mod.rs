//! One person's fingerprint: the patterns and habits that set them apart from a population.
//!
//! The population is every other author of the corpus. A person's sequences are pooled, and no
//! pattern runs from one into the next.

mod census;
mod comparison;
pub(super) mod document;
mod habits;
pub(super) mod job;
mod marking;
mod people;
mod usage;
mod verdict;

use serde::Serialize;

pub use comparison::{Comparison, Evidence};
pub use habits::Habit;
pub(crate) use marking::mark;
pub use marking::{Marking, Stretch};
pub use usage::PatternUse;

use crate::base::words;
use crate::engine::likelihood::Model;
use crate::options::options;
use crate::{Alphabet, Context, Corpus, Error, Result};
use people::Cast;

/// With fewer, a rank among them says little.
const FEW_OTHERS: usize = 20;
const MARKED_SESSIONS: usize = 2;

options! {
    /// Whom to explain.
    #[derive(Clone, Debug)]
    pub struct ExplainOptions {
        /// The person to explain. It is not needed if the data has only one.
        #[option(value = "NAME", dash)]
        pub author: Option<String>,
        /// Patterns to count and mark, as indices into the alphabet. Without any, a favourite is marked.
        #[option(skip)]
        pub patterns: Vec<Vec<u8>>,
        /// Weigh whether this author is the same person. Their own name compares their first sequence
        /// with the rest.
        #[option(value = "NAME", dash)]
        pub against: Option<String>,
        /// The model for that comparison. Without one, it is trained on the remaining authors.
        #[option(skip)]
        pub model: Option<Model>,
        /// How many favoured, and how many avoided, patterns to list.
        pub top: usize = 6,
    }
}

/// What sets one person apart.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The person.
    pub author: String,
    /// Their sessions.
    pub sessions: Vec<String>,
    /// The symbols in all their sequences.
    pub length: usize,
    /// The task's symbols.
    pub alphabet: Alphabet,
    /// How many other authors there are. With none, the yardstick is a fair source.
    pub others: usize,
    /// Their habits, the most unusual first.
    pub habits: Vec<Habit>,
    /// Patterns that they use more than the others do, the most distinctive first.
    pub favoured: Vec<PatternUse>,
    /// Patterns that they use less.
    pub avoided: Vec<PatternUse>,
    /// The patterns that were asked for.
    pub requested: Vec<PatternUse>,
    /// The `z` of every pair of symbols: a row for each first symbol, a column for each second.
    pub pairs: Vec<Vec<Option<f64>>>,
    /// Their first two sequences, with each requested pattern or else a favourite marked.
    pub markings: Vec<Marking>,
    /// What speaks for and against their being the other person, if one was named.
    pub against: Option<Comparison>,
    /// What the user should know.
    pub notices: Vec<String>,
}

/// Describes one author against the rest of the corpus.
///
/// ```
/// use cogprint::explain::{ExplainOptions, explain};
/// use cogprint::{Context, Corpus, Sequence};
///
/// let rising = Sequence::new("p01", "1", [0, 1, 2, 3].repeat(20));
/// let falling = Sequence::new("p02", "1", [3, 2, 1, 0].repeat(20));
/// let corpus = Corpus::new("1-4".parse()?, vec![rising, falling])?;
/// let mut options = ExplainOptions::default();
/// options.author = Some("p02".into());
/// options.patterns = vec![vec![2, 1, 0]];
/// let explanation = explain(&corpus, &options, &Context::default())?;
/// assert_eq!(explanation.requested[0].count, 20);
/// # Ok::<(), cogprint::Error>(())
/// ```
pub fn explain(
    corpus: &Corpus,
    options: &ExplainOptions,
    context: &Context,
) -> Result<Explanation> {
    let alphabet = corpus.alphabet();
    options.patterns.iter().try_for_each(|pattern| check(pattern, alphabet))?;
    let cast = Cast::new(corpus, options.author.as_deref())?;
    let mut notices = population_notices(&cast);
    let against = options.against.as_deref();
    let against = against.map(|other| {
        comparison::compare(&cast, other, options.model.as_ref(), context, &mut notices)
    });
    let against = against.transpose()?;

    let census = census::Census::take(&cast, context)?;
    let [favoured, avoided] = [1.0, -1.0].map(|side| census.strongest(side, options.top));
    let describe = |patterns: &[Vec<u8>]| -> Result<Vec<PatternUse>> {
        patterns.iter().map(|pattern| usage::describe(&cast, pattern, context)).collect()
    };
    let marked = match &options.patterns[..] {
        [] => census.showpiece().into_iter().collect(),
        requested => requested.to_vec(),
    };
    let markings = marked.iter().flat_map(|pattern| {
        let shown = cast.person.sequences.iter().take(MARKED_SESSIONS);
        shown.map(|sequence| mark(alphabet, sequence, pattern))
    });
    Ok(Explanation {
        author: cast.person.name.clone(),
        sessions: cast.person.sequences.iter().map(|one| one.session.clone()).collect(),
        length: cast.person.places(1),
        alphabet: alphabet.clone(),
        others: cast.others.len(),
        habits: habits::describe(&cast),
        favoured: describe(&favoured)?,
        avoided: describe(&avoided)?,
        requested: describe(&options.patterns)?,
        pairs: census.pairs(),
        markings: markings.collect(),
        against,
        notices,
    })
}

fn check(pattern: &[u8], alphabet: &Alphabet) -> Result<()> {
    if !pattern.is_empty() && pattern.iter().all(|&symbol| usize::from(symbol) < alphabet.size()) {
        return Ok(());
    }
    Err(Error::Request(format!(
        "the pattern \"{}\" cannot be used. Give one or more symbols of {alphabet}.",
        alphabet.spell(pattern)
    )))
}

fn population_notices(cast: &Cast) -> Vec<String> {
    match cast.others.len() {
        0 => vec![
            "there is nobody to compare with, so the yardstick is a fair source, from which \
             everybody differs. Add other people's sequences to see what is personal."
                .into(),
        ],
        others @ ..FEW_OTHERS => vec![format!(
            "the population is only {}, so ranks within it are rough. {FEW_OTHERS} or more are \
             better.",
            words::count(others, "other author")
        )],
        _ => Vec::new(),
    }
}

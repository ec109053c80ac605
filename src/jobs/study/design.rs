//! Which sequences play the parts of the paper's first, second and retest sessions.

use serde::Serialize;

use crate::base::notice::option;
use crate::base::words;
use crate::corpus::{members, number};
use crate::jobs::indices::{Occasions, levels};
use crate::{Corpus, Error, Result};

/// Which sessions stand for the paper's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sessions {
    /// The first session; `first` if each author's sessions have names of their own.
    pub first: Option<String>,
    /// The second, if any author has one.
    pub second: Option<String>,
    /// The sessions after a long interval.
    pub retests: Vec<String>,
}

impl Sessions {
    /// The direction of the paired tests, as in `session slow minus fast`.
    pub(crate) fn contrast(&self) -> Option<String> {
        Some(format!("session {} minus {}", self.first.as_ref()?, self.second.as_ref()?))
    }

    /// 0 for the first session and 1 for the second.
    pub(crate) fn part_of(&self, session: &str) -> Option<usize> {
        [&self.first, &self.second].iter().position(|own| own.as_deref() == Some(session))
    }
}

pub(super) struct Design<'a> {
    pub corpus: &'a Corpus,
    /// The sessions with at least two sequences, and the positions of those.
    pub sessions: Vec<(String, Vec<usize>)>,
    /// Each author's earliest sequence.
    pub firsts: Vec<usize>,
    /// What the two parts of each of `pairs` are called.
    pair_names: [String; 2],
    /// The first and the second sequence of each author who has both.
    pub pairs: Vec<[usize; 2]>,
    /// The sessions that came after a long interval.
    pub retests: Vec<String>,
    /// For each sequence, the position of its session in `retests`.
    pub retest_of: Vec<Option<usize>>,
}

impl<'a> Design<'a> {
    pub(super) fn new(
        corpus: &'a Corpus,
        retests: Vec<String>,
        order: Option<&(String, String)>,
    ) -> Result<Self> {
        let sequences = corpus.sequences();
        let retest_of = sequences.iter().map(|one| retests.iter().position(|r| *r == one.session));
        let retest_of: Vec<Option<usize>> = retest_of.collect();
        let mut occasions = match order {
            Some(order) => ordered(corpus, order)?,
            None => Occasions::of(corpus, 2, &retests),
        };
        if occasions.rows.is_empty() {
            // With one session before it, the retest is the second.
            occasions = Occasions::of(corpus, 2, &[]);
        }
        let pairs: Vec<[usize; 2]> = occasions.rows.iter().map(|row| [row[0], row[1]]).collect();
        let pair_names = [0, 1].map(|at| occasions.names[at].clone());

        let first: &[&str] = if order.is_some() { &[&pair_names[0], &pair_names[1]] } else { &[] };
        let (names, session_of) = levels(sequences.iter().map(|one| &*one.session), first);
        let mut sessions =
            Vec::from_iter(names.iter().map(|&name| name.into()).zip(members(&session_of)));
        if !pairs.is_empty() && !names.contains(&pair_names[0].as_str()) {
            let part = |at: usize| (pair_names[at].clone(), pairs.iter().map(|p| p[at]).collect());
            sessions = vec![part(0), part(1)];
        }
        sessions.retain(|(_, members)| members.len() > 1);

        let authors = corpus.author_indices();
        let mut firsts: Vec<usize> = (0..sequences.len()).collect();
        firsts.sort_by_key(|&at| (authors[at], retest_of[at], session_of[at]));
        firsts.dedup_by_key(|at| authors[*at]);
        Ok(Self { corpus, sessions, firsts, pair_names, pairs, retests, retest_of })
    }

    /// Tells of the authors whom the paired tests lose.
    pub(super) fn unpaired_notice(&self) -> Option<String> {
        let (paired, [first, second]) = (self.pairs.len(), &self.pair_names);
        (paired > 0 && paired < self.firsts.len()).then(|| {
            format!(
                "the paired tests and Fig. 3 use only the {} of {} who have both sessions ({first} \
                 and {second}).",
                words::grouped(paired),
                words::count(self.firsts.len(), "author")
            )
        })
    }

    pub(super) fn parts(&self) -> Sessions {
        let [first, second] = match self.pairs[..] {
            [] => [self.sessions.first().map(|(name, _)| name.clone()), None],
            _ => self.pair_names.clone().map(Some),
        };
        Sessions { first, second, retests: self.retests.clone() }
    }

    pub(super) fn symbols(&self, sequence: usize) -> &'a [u8] {
        &self.corpus.sequences()[sequence].symbols
    }

    /// The pairs, if there are enough for a test over authors.
    pub(super) fn enough_pairs(&self) -> Result<&[[usize; 2]]> {
        match self.pairs.len() {
            0 => no_second_sequence(),
            1 | 2 => unsupported("it needs three authors with two sequences each"),
            _ => Ok(&self.pairs),
        }
    }
}

/// How an analysis says that the data cannot support it.
pub(super) fn unsupported<T>(reason: impl std::fmt::Display) -> Result<T> {
    Err(Error::Request(format!("{reason}.")))
}

pub(super) fn no_second_sequence<T>() -> Result<T> {
    let halves = option("halves");
    unsupported(format!("no author has two sequences. {halves} makes two of each sequence"))
}

/// The named session as the corpus spells it.
fn find_session(sessions: &[&str], name: &str, role: &str) -> Result<String> {
    words::find_name(name, sessions).map(String::from).ok_or_else(|| {
        Error::Request(format!(
            "there is no session \"{name}\" to be the {role}. The sessions are {}.{}",
            words::list(sessions, 12),
            words::did_you_mean(name, sessions)
        ))
    })
}

/// The authors who have both of these sessions, in this order.
fn ordered(corpus: &Corpus, (first, second): &(String, String)) -> Result<Occasions> {
    let sessions = corpus.sessions();
    let names =
        vec![find_session(&sessions, first, "first")?, find_session(&sessions, second, "second")?];
    let both = |own: Vec<usize>| {
        let find =
            |name: &String| own.iter().copied().find(|&at| corpus.sequences()[at].session == *name);
        names.iter().map(find).collect()
    };
    let rows = Vec::from_iter(corpus.by_author().into_iter().filter_map(both));
    if rows.is_empty() || names[0] == names[1] {
        return Err(Error::Request(format!(
            "{} needs two different sessions that some author has both of. The sessions are {}.",
            option("order"),
            words::list(&sessions, 12)
        )));
    }
    Ok(Occasions { names, rows })
}

pub(super) fn find_retests(corpus: &Corpus, wanted: &[String]) -> Result<Vec<String>> {
    let sessions = corpus.sessions();
    let found = wanted.iter().map(|name| find_session(&sessions, name, "retest"));
    let found = found.collect::<Result<Vec<_>>>()?;
    let found = Vec::from_iter(number(&found).0.into_iter().cloned());
    if found.len() == sessions.len() {
        return Err(Error::Request(
            "every session is named as a retest. Name only those after the long interval.".into(),
        ));
    }
    Ok(found)
}

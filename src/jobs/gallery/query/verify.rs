//! Is this who they say they are?

use std::collections::HashMap;

use serde::Serialize;

use super::{Candidate, Hearing, QueryInfo, QueryOptions, Question, check_chance};
use crate::jobs::gallery::store::Fault;
use crate::jobs::gallery::upkeep::enrolled_name;
use crate::jobs::gallery::{Gallery, ModelInfo};
use crate::options::options;
use crate::{Context, Corpus, Error, Method, Result};

options! {
    /// How to verify.
    #[derive(Clone, Debug)]
    pub struct VerifyOptions {
        /// The enrolled author to compare with. Without it, the one that the data names.
        #[option(value = "NAME")]
        pub claim: Option<String>,
        /// The chance that a stranger is accepted.
        #[option(value = "RATE")]
        pub fmr: f64 = 0.01,
        /// The method, and whether to pool.
        pub query: QueryOptions,
    }
}

/// The answers of [`Gallery::verify`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// How queries were scored.
    pub method: Method,
    /// The pattern length of `dls`.
    pub length: Option<usize>,
    /// The authors in the gallery.
    pub authors: usize,
    /// The gallery's model.
    pub model: ModelInfo,
    /// The chance that a stranger is accepted.
    pub fmr: f64,
    /// Whether pairs of enrolled authors show that rate. If not, it is extrapolated or assumed.
    pub threshold_measured: bool,
    /// One answer for each query.
    pub queries: Vec<Verified>,
    /// What the user should know.
    pub notices: Vec<String>,
}

/// Whether one query is by the author it claims.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// The query.
    #[serde(flatten)]
    pub query: QueryInfo,
    /// The author it claims.
    pub claim: String,
    /// See [`Candidate::log10_lr`].
    pub log10_lr: Option<f64>,
    /// See [`Candidate::stranger_rate`].
    pub stranger_rate: Option<f64>,
    /// See [`Candidate::score`].
    pub score: Option<f64>,
    /// See [`Candidate::distance`].
    pub distance: Option<f64>,
    /// Whether it passes the threshold.
    pub accepted: bool,
}

impl Gallery {
    /// Compares each query with the author it claims, and accepts it if a stranger would seldom
    /// come so close.
    pub fn verify(
        &self,
        queries: &Corpus,
        options: &VerifyOptions,
        context: &Context,
    ) -> Result<Verification> {
        options.query.check()?;
        check_chance("--fmr", options.fmr)?;
        let (mut hearing, claims) = self.read(context, |store| {
            let store = store.ok_or_else(|| self.nobody_enrolled())?;
            let hearing = self.hear(store, queries, &options.query, context)?;
            let names = hearing.people.iter().map(|person| &*person.name);
            let places: HashMap<&str, usize> = names.zip(0..).collect();
            let mut claims = Vec::new();
            for question in &hearing.questions {
                let name = enrolled_name(store, claim(question, options)?)?;
                let stale = || Fault::Damaged(format!("its cache lacks {name}"));
                claims.push(*places.get(&*name).ok_or_else(stale)?);
            }
            Ok((hearing, claims))
        })?;
        hearing.note_support(options.fmr);
        let answer = |(question, person)| hearing.verify(question, person, options.fmr);
        Ok(Verification {
            method: options.query.method,
            length: hearing.length(),
            authors: hearing.people.len(),
            model: hearing.fitted.info(),
            fmr: options.fmr,
            threshold_measured: hearing
                .strangers
                .lowest_measured()
                .is_some_and(|low| low <= options.fmr),
            queries: claims.into_iter().enumerate().map(answer).collect(),
            notices: hearing.notices,
        })
    }
}

fn claim<'a>(question: &'a Question, options: &'a VerifyOptions) -> Result<&'a str> {
    let own = question.info.labelled.then_some(question.info.author.as_str());
    options.claim.as_deref().or(own).ok_or_else(|| {
        Error::Request(format!(
            "{} does not say whose it is. Name the enrolled author with --claim.",
            question.name()
        ))
    })
}

impl Hearing {
    fn verify(&self, question: usize, person: usize, fmr: f64) -> Verified {
        let candidate = self.candidate(question, person, &self.yardstick(question));
        let accepted = self.accepts(question, &candidate, fmr);
        let Candidate { author: claim, log10_lr, stranger_rate, score, distance, .. } = candidate;
        let query = self.questions[question].info.clone();
        Verified { query, claim, log10_lr, stranger_rate, score, distance, accepted }
    }
}

//! Who is this?

use rayon::prelude::*;
use serde::Serialize;

use super::{Candidate, Hearing, QueryInfo, QueryOptions, check_chance};
use crate::jobs::gallery::{Gallery, ModelInfo};
use crate::options::options;
use crate::{Context, Corpus, Error, Method, Result};

options! {
    /// How to identify.
    #[derive(Clone, Debug)]
    pub struct IdentifyOptions {
        /// How many candidates to show.
        pub top: usize = 5,
        /// The chance that a stranger is matched to anyone. 1 always names the best candidate.
        #[option(value = "RATE")]
        pub fpir: f64 = 0.01,
        /// How likely it is beforehand that the author is enrolled, as in 0.5. It gives each
        /// candidate a probability.
        ///
        /// It is shared equally among all who are enrolled.
        #[option(value = "P")]
        pub prior: Option<f64>,
        /// The method, and whether to pool.
        pub query: QueryOptions,
    }
}

/// The answers of [`Gallery::identify`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Identification {
    /// How queries were scored.
    pub method: Method,
    /// The pattern length of `dls`.
    pub length: Option<usize>,
    /// The authors in the gallery.
    pub authors: usize,
    /// The gallery's model.
    pub model: ModelInfo,
    /// The chance that a stranger is matched to anyone.
    pub fpir: f64,
    /// The highest [`Candidate::stranger_rate`] that makes a match. It falls as the gallery grows.
    pub stranger_rate_limit: f64,
    /// Whether pairs of enrolled authors show that limit. If not, it is extrapolated or assumed.
    pub threshold_measured: bool,
    /// The prior, if one was given.
    pub prior: Option<f64>,
    /// One answer for each query.
    pub queries: Vec<Identified>,
    /// What the user should know.
    pub notices: Vec<String>,
}

/// Who made one query.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Identified {
    /// The query. Its own author plays no part in the answer.
    #[serde(flatten)]
    pub query: QueryInfo,
    /// The best candidate if it passes the threshold, and else `None`: nobody enrolled.
    #[serde(rename = "match")]
    pub matched: Option<String>,
    /// The likeliest authors, the best first.
    pub candidates: Vec<Candidate>,
}

impl Gallery {
    /// Ranks the enrolled authors for each query, and names the best if a stranger would seldom
    /// come so close to anyone.
    pub fn identify(
        &self,
        queries: &Corpus,
        options: &IdentifyOptions,
        context: &Context,
    ) -> Result<Identification> {
        options.check()?;
        let mut hearing = self.read(context, |store| {
            self.hear(
                store.ok_or_else(|| self.nobody_enrolled())?,
                queries,
                &options.query,
                context,
            )
        })?;
        let (authors, count) = (hearing.people.len(), hearing.questions.len());
        context.ensure_memory((200 * count * options.top.min(authors)) as u64, "the candidates")?;
        // Šidák's correction: a stranger gets one chance with each author.
        let limit = -((-options.fpir).ln_1p() / authors as f64).exp_m1();
        hearing.note_support(limit);
        let stage = context.stage("Identifying", count as u64);
        let answer = |at| stage.advance(1).map(|()| hearing.identify(at, limit, options));
        let queries =
            context.install(|| (0..count).into_par_iter().map(answer).collect::<Result<_>>())?;
        Ok(Identification {
            method: options.query.method,
            length: hearing.length(),
            authors,
            model: hearing.fitted.info(),
            fpir: options.fpir,
            stranger_rate_limit: limit,
            threshold_measured: hearing.strangers.lowest_measured().is_some_and(|low| low <= limit),
            prior: options.prior,
            queries,
            notices: hearing.notices,
        })
    }
}

impl IdentifyOptions {
    fn check(&self) -> Result<()> {
        self.query.check()?;
        check_chance("--fpir", self.fpir)?;
        self.prior.map_or(Ok(()), |prior| check_chance("--prior", prior))?;
        if self.top == 0 {
            return Err(Error::Request("--top is 0. Ask for at least 1 candidate.".into()));
        }
        if self.prior.is_some() && self.query.method != Method::Lr {
            return Err(Error::Request(
                "--prior needs a likelihood ratio, which dls does not give. Use --method lr."
                    .into(),
            ));
        }
        Ok(())
    }
}

impl Hearing {
    fn identify(&self, question: usize, limit: f64, options: &IdentifyOptions) -> Identified {
        let mut ranks: Vec<usize> = (0..self.people.len()).collect();
        let scores: Vec<f64> = ranks.iter().map(|&person| self.score(question, person)).collect();
        let order = |&a: &usize, &b: &usize| {
            scores[b]
                .total_cmp(&scores[a])
                .then_with(|| self.people[a].name.cmp(&self.people[b].name))
        };
        if options.top < ranks.len() {
            ranks.select_nth_unstable_by(options.top, order);
            ranks.truncate(options.top);
        }
        ranks.sort_unstable_by(order);
        let yardstick = self.yardstick(question);
        let mut candidates: Vec<Candidate> =
            ranks.iter().map(|&person| self.candidate(question, person, &yardstick)).collect();
        if let Some(prior) = options.prior {
            let weight =
                |&score: &f64| prior / scores.len() as f64 * 10f64.powf(self.log10_lr(score));
            let total = 1.0 - prior + scores.iter().map(weight).sum::<f64>();
            for (candidate, &person) in candidates.iter_mut().zip(&ranks) {
                candidate.probability = Some(weight(&scores[person]) / total);
            }
        }
        let best = candidates.first().filter(|best| self.accepts(question, best, limit));
        let matched = best.map(|best| best.author.clone());
        Identified { query: self.questions[question].info.clone(), matched, candidates }
    }
}

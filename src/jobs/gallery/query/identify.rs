//! Identification: which enrolled author, if any, made a query.

use rayon::prelude::*;
use serde::Serialize;

use super::queries::{QueryInfo, QueryOptions};
use super::scored::{Candidate, ScoredQueries};
use crate::base::notice::option;
use crate::engine::method::Family;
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
        let mut scored = self.read(context, |store| {
            let store = store.ok_or_else(|| self.nobody_enrolled())?;
            self.score(store, queries, &options.query, options.top)
        })?;
        let (authors, count) = (scored.templates.len(), scored.queries.len());
        // Šidák's correction: an impostor gets one chance with each author.
        let limit = -((-options.fpir).ln_1p() / authors as f64).exp_m1();
        let threshold_measured = scored.check_threshold(limit);
        let stage = context.stage("Identifying", count as u64);
        let answer = |at| stage.advance(1).map(|()| scored.identify(at, limit, options));
        let queries =
            context.install(|| (0..count).into_par_iter().map(answer).collect::<Result<_>>())?;
        Ok(Identification {
            method: options.query.method,
            length: scored.length(),
            authors,
            model: scored.fitted.info(),
            fpir: options.fpir,
            stranger_rate_limit: limit,
            threshold_measured,
            prior: options.prior,
            queries,
            notices: scored.notices,
        })
    }
}

impl IdentifyOptions {
    fn check(&self) -> Result<()> {
        self.query.check(&[("fpir", self.fpir), ("prior", self.prior.unwrap_or(1.0))])?;
        Err(Error::Request(match self.query.method.family() {
            _ if self.top == 0 => format!("{} is 0. Ask for at least 1 candidate.", option("top")),
            Family::Patterns(_) if self.prior.is_some() => {
                let (prior, lr) = (option("prior"), option("method").with(Method::Lr));
                let method = self.query.method;
                format!("{prior} needs a likelihood ratio, which {method} does not give. Use {lr}.")
            }
            Family::Patterns(_) | Family::Likelihood => return Ok(()),
        }))
    }
}

impl ScoredQueries {
    fn identify(&self, query: usize, limit: f64, options: &IdentifyOptions) -> Identified {
        let mut ranks: Vec<usize> = (0..self.templates.len()).collect();
        let scores: Vec<f64> = ranks.iter().map(|&author| self.score(query, author)).collect();
        let name = |author: usize| &self.templates[author].name;
        let order = |&a: &usize, &b: &usize| {
            scores[b].total_cmp(&scores[a]).then_with(|| name(a).cmp(name(b)))
        };
        if options.top < ranks.len() {
            ranks.select_nth_unstable_by(options.top, order);
            ranks.truncate(options.top);
        }
        ranks.sort_unstable_by(order);
        let norm = self.t_norm(query);
        let mut candidates: Vec<Candidate> =
            ranks.iter().map(|&author| self.candidate(query, author, &norm)).collect();
        if let Some(prior) = options.prior {
            let (each, calibration) =
                (prior / scores.len() as f64, self.fitted.model.calibration());
            let weight = |&score: &f64| each * 10f64.powf(calibration.log10_lr(score));
            let total = 1.0 - prior + scores.iter().map(weight).sum::<f64>();
            for (candidate, &author) in candidates.iter_mut().zip(&ranks) {
                candidate.probability = Some(weight(&scores[author]) / total);
            }
        }
        let best = candidates.first().filter(|best| self.accepts(query, best, limit));
        let matched = best.map(|best| best.author.clone());
        Identified { query: self.queries[query].info.clone(), matched, candidates }
    }
}

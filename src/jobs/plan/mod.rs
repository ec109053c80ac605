//! The accuracy to expect from so many people and responses, before they are collected.
//!
//! ```
//! use cogprint::plan::{PlanOptions, plan};
//!
//! let mut options = PlanOptions::default();
//! (options.authors, options.lengths) = (vec![40], vec![100, 300]);
//! let plan = plan(None, &options, &cogprint::Context::default())?;
//! assert!(plan.simulated && plan.designs[0].auc < plan.designs[1].auc);
//! # Ok::<(), cogprint::Error>(())
//! ```

mod binormal;
mod curve;
mod document;
pub(super) mod job;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::base::notice::option;
use crate::base::words;
use crate::engine::likelihood::Model;
use crate::jobs::matching::{MatchOptions, Matching, match_corpus};
use crate::jobs::simulate::{SimulateOptions, Source, simulate};
use crate::options::options;
use crate::stats::describe;
use crate::{Alphabet, Context, Corpus, Error, Method, Result};
use curve::Curve;

options! {
    /// The studies to forecast: each number of authors with each length, and two sessions a person.
    #[derive(Clone, Debug)]
    pub struct PlanOptions {
        /// The numbers of people to plan for. The default is 20,40,80.
        #[option(value = "N,N")]
        pub authors: Vec<usize>,
        /// The numbers of responses in a session. The default is 50,100,200,400.
        #[option(name = "length", alias = "lengths", value = "N,N")]
        pub lengths: Vec<usize>,
        /// Cut each of the pilot's sequences into two sessions. That is also done if nobody has two.
        pub halves: bool,
        /// The population for `lr`. Without a pilot, people are simulated from it.
        #[option(skip)]
        pub model: Option<Model>,
    }
}

/// The result of [`plan`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// By number of authors, and then by length.
    pub designs: Vec<Design>,
    /// What the forecast rests on: the pilot or the simulated people, cut to several lengths.
    pub measured: Vec<Measured>,
    /// How many people in that have two sessions or more.
    pub authors: usize,
    /// Their symbols.
    pub alphabet: Alphabet,
    /// Whether there was a pilot.
    pub pilot: bool,
    /// Whether the forecast rests on simulated people alone.
    pub simulated: bool,
    /// What the user should know.
    pub notices: Vec<String>,
    #[serde(skip)]
    curve: Curve,
}

/// What to expect of `lr` in one study.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Design {
    /// The number of people.
    pub authors: usize,
    /// The responses in each of their two sessions.
    pub length: usize,
    /// The AUC.
    pub auc: f64,
    /// The whole width of the 95% interval that the study will have for it.
    pub auc_ci_width: f64,
    /// The share of sequences whose nearest other one is by the same author.
    pub rank1: f64,
    /// The AUCs that the pilot leaves open, since it is itself a sample. `None` without a pilot.
    pub auc_range: Option<[f64; 2]>,
}

/// The accuracy of `lr` on the start of each sequence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measured {
    /// The geometric mean of the lengths after cutting.
    pub length: f64,
    /// The AUC.
    pub auc: f64,
    /// Its 95% interval.
    pub auc_ci: [f64; 2],
    /// Rank-1, if nobody has more than two sequences.
    pub rank1: Option<f64>,
}

/// Forecasts from a pilot study, or else from the model, or else from that shipped for 1–9.
pub fn plan(pilot: Option<&Corpus>, options: &PlanOptions, context: &Context) -> Result<Plan> {
    let authors = checked("authors", &options.authors, &[20, 40, 80], 3..=1_000_000)?;
    let lengths = checked("length", &options.lengths, &[50, 100, 200, 400], 10..=20_000)?;
    let mut notices = Vec::new();
    let (corpus, model) = match pilot {
        Some(pilot) => (in_sessions(pilot, options.halves, &mut notices)?, options.model.clone()),
        None if options.halves => {
            let halves = option("halves");
            return Err(Error::Request(format!("{halves} needs a pilot. Name its file.")));
        }
        None => {
            let shipped = || Model::ready(&Alphabet::digits(), context);
            let model = options.model.clone().map_or_else(shipped, Ok)?;
            (Cow::Owned(people_like(&model, 800, context)?), Some(model))
        }
    };
    let (measured, whole) = measure(&corpus, model.as_ref(), context)?;
    notices.extend(whole.notices);
    let people = whole.pairing.members();
    let returning = people.iter().filter(|own| own.len() > 1).count();
    let mut curve = Curve::fit(&measured, corpus.sequences().len());
    let longest = measured[measured.len() - 1].length;
    if let Some(model) =
        whole.model.filter(|_| pilot.is_some() && corpus.alphabet().bins().is_none())
    {
        let simulated = people_like(&model, longest.round() as usize, context)?;
        let (expected, _) = measure_whole(&simulated, Some(&model), context)?;
        curve = curve.drawn_towards(&expected);
    }
    if returning < people.len() {
        notices.push(format!(
            "only {} of the pilot's {} have two sessions. The others serve as impostors.",
            words::grouped(returning),
            words::count(people.len(), "author")
        ));
    }
    if corpus.symbols().iter().any(|one| one.len() as f64 > 1.5 * longest) {
        notices.push(format!(
            "the pilot's sequences differ in length. They count as having {} responses, their \
             geometric mean.",
            words::rounded(longest)
        ));
    }
    if lengths.iter().any(|&length| length as f64 > 2.05 * longest) {
        notices.push(format!(
            "lengths past {} are more than twice as long as what was measured. Their figures are \
             rough, and too high if habits change over a long run.",
            words::rounded(2.0 * longest)
        ));
    }
    let design = |authors: usize, length: usize| {
        let separation = curve.at(length as f64);
        Design {
            authors,
            length,
            auc: binormal::auc(separation),
            auc_ci_width: binormal::auc_ci_width(separation, authors),
            rank1: curve.rank1(separation, 2 * authors),
            auc_range: pilot.map(|_| curve.auc_range(length as f64)),
        }
    };
    let of_authors = |authors| lengths.iter().map(move |&length| design(authors, length));
    Ok(Plan {
        designs: authors.into_iter().flat_map(of_authors).collect(),
        measured,
        authors: returning,
        alphabet: corpus.alphabet().clone(),
        pilot: pilot.is_some(),
        simulated: corpus.is_simulated(),
        notices,
        curve,
    })
}

fn checked(
    name: &str,
    given: &[usize],
    default: &[usize],
    allowed: RangeInclusive<usize>,
) -> Result<BTreeSet<usize>> {
    const MAX_VALUES: usize = 100;
    if given.len() > MAX_VALUES {
        let name = option(name);
        return Err(Error::Limit(format!("{name} has over {MAX_VALUES} numbers. Give fewer.")));
    }
    if let Some(wrong) = given.iter().find(|value| !allowed.contains(value)) {
        let (given, last) = (option(name).with(wrong), words::grouped(allowed.end()));
        let first = allowed.start();
        return Err(Error::Request(format!("{given}: give numbers from {first} to {last}.")));
    }
    Ok(if given.is_empty() { default } else { given }.iter().copied().collect())
}

fn in_sessions<'a>(
    pilot: &'a Corpus,
    halves: bool,
    notices: &mut Vec<String>,
) -> Result<Cow<'a, Corpus>> {
    if !halves && pilot.authors().len() < pilot.sequences().len() {
        return Ok(Cow::Borrowed(pilot));
    }
    notices.push(
        "each of the pilot's sequences was cut into two sessions. Halves of one sitting are more \
         alike than separate visits, so expect less of those."
            .into(),
    );
    pilot.halves().map(Cow::Owned)
}

fn people_like(model: &Model, length: usize, context: &Context) -> Result<Corpus> {
    let alphabet = model.alphabet().clone();
    if alphabet.bins().is_some() {
        return Err(Error::Request(
            "people cannot be simulated from a model of values. Name a pilot's file too.".into(),
        ));
    }
    let (length, source) = (length.min(2000), Source::Model(model.clone().into()));
    simulate(&SimulateOptions { authors: 400, sessions: 2, length, alphabet, source }, context)
}

/// The whole sequences last, and before them their first half, quarter and eighth. The match is
/// that of the whole.
fn measure(
    corpus: &Corpus,
    model: Option<&Model>,
    context: &Context,
) -> Result<(Vec<Measured>, Matching)> {
    const MIN_LENGTH: usize = 10;
    let stage = context.stage("Matching at several lengths", 4);
    let (whole, matching) = measure_whole(corpus, model, context)?;
    let lengths = [8.0, 4.0, 2.0].map(|part| (whole.length / part).round() as usize);
    let shortened = lengths.into_iter().filter(|&length| length >= MIN_LENGTH).map(|length| {
        stage.advance(1)?;
        Ok(measure_whole(&corpus.shortened(length), model, context)?.0)
    });
    Ok((shortened.chain([Ok(whole)]).collect::<Result<_>>()?, matching))
}

fn measure_whole(
    corpus: &Corpus,
    model: Option<&Model>,
    context: &Context,
) -> Result<(Measured, Matching)> {
    let (methods, model) = (vec![Method::Lr], model.cloned());
    let options = MatchOptions { methods, model, rates_only: true, ..Default::default() };
    let matching = match_corpus(corpus, &options, context)?;
    let (result, authors) = (&matching.results[0], matching.pairing.members());
    let (auc, auc_ci) = result.auc.zip(result.auc_ci).ok_or_else(|| {
        Error::Request(format!(
            "the pilot is too small: it takes three authors, two of them with two sequences. Give \
             more, or use {}, or plan from a {} alone.",
            option("halves"),
            option("model")
        ))
    })?;
    let logs = Vec::from_iter(corpus.symbols().iter().map(|one| (one.len() as f64).ln()));
    let length = (describe::mean(&logs).unwrap_or(0.0).exp() * 10.0).round() / 10.0;
    let rank1 = result.rank1.filter(|_| authors.iter().all(|own| own.len() <= 2));
    Ok((Measured { length, auc, auc_ci, rank1 }, matching))
}

//! A request checked against its corpus: all that a match needs beside the symbols.

use serde::{Deserialize, Serialize};

use super::{CorpusSummary, Label, MatchOptions, Matching, Settings, notices};
use crate::base::words;
use crate::engine::distance::Measure;
use crate::engine::patterns::Repeats;
use crate::stats::roc::Pairing;
use crate::{Context, Corpus, Error, Method, Result, Sequence, corpus};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// In the order of the results. `lr` comes after them.
    pub measures: Vec<Measure>,
    pub has_lr: bool,
    pub pairing: Pairing,
    pub notices: Vec<String>,
    labels: Vec<Label>,
    is_labelled: bool,
    summary: CorpusSummary,
    settings: Settings,
}

impl Setup {
    /// Takes the corpus from [`MatchOptions::prepare`].
    pub(crate) fn new(corpus: &Corpus, options: &MatchOptions) -> Result<Self> {
        if let Some(model) = &options.model {
            model.check_alphabet(corpus.alphabet())?;
        }
        let mut notices = notices::on_data(corpus, options);
        let between = options.between.as_ref().map(|(one, other)| (one.as_str(), other.as_str()));
        let pairing = pairing(corpus, between, options.impostors_within.as_deref())?;
        let label =
            |one: &Sequence| Label { author: one.author.clone(), session: one.session.clone() };
        let has_repeats = options.patterns.repeats.are_included(corpus.alphabet().size());
        Ok(Self {
            measures: measures(corpus, options, &mut notices)?,
            has_lr: options.uses(Method::Lr),
            notices,
            labels: corpus.sequences().iter().map(label).collect(),
            is_labelled: corpus.sequences().iter().any(|sequence| sequence.labelled),
            summary: CorpusSummary {
                authors: pairing.group_count(),
                sequences: corpus.sequences().len(),
                alphabet: corpus.alphabet().symbols().to_vec(),
                genuine_pairs: 0,
                impostor_pairs: 0,
                simulated: corpus.is_simulated(),
            },
            settings: Settings {
                repeats: if has_repeats { Repeats::Include } else { Repeats::Exclude },
                costs: options.patterns.costs,
                model_given: options.model.is_some(),
                halves: options.halves,
                jackknife: options.jackknife,
                between: options.between.clone(),
                impostors_within: options.impostors_within.clone(),
            },
            pairing,
        })
    }

    pub(super) fn result_count(&self) -> usize {
        self.measures.len() + usize::from(self.has_lr)
    }

    /// The result to lead with, chosen before any is known: `lr`, else the longest `dls`, else the
    /// `exact` nearest to length 2, since longer patterns seldom recur.
    pub(crate) fn headline(&self) -> usize {
        let merit = |measure: &Measure| match measure.method {
            Method::Dls => measure.space.length() as isize,
            _ => -(measure.space.length().abs_diff(2) as isize),
        };
        let best = (0..self.measures.len()).max_by_key(|&at| merit(&self.measures[at]));
        best.filter(|_| !self.has_lr).unwrap_or(self.measures.len())
    }

    pub(crate) fn empty_result(&self, context: &Context) -> Matching {
        Matching {
            backend: context.backend().to_string(),
            corpus: self.summary.clone(),
            settings: self.settings.clone(),
            results: Vec::new(),
            closest_pairs: Vec::new(),
            neighbours: Vec::new(),
            notices: Vec::new(),
            labels: self.labels.clone(),
            pairing: self.pairing.clone(),
            headline: self.headline(),
            distributions: None,
            comparisons: Vec::new(),
        }
    }

    /// Adds what follows from all the results together.
    pub(crate) fn finish(&self, mut matching: Matching) -> Matching {
        if let Some((last, others)) = matching.results.split_last_mut() {
            matching.corpus.genuine_pairs = last.evaluation.genuine_pairs;
            matching.corpus.impostor_pairs = last.evaluation.impostor_pairs;
            if last.method == Method::Lr {
                others.iter_mut().for_each(|other| other.set_gain_of(&last.evaluation.auc));
            }
        }
        matching.notices = self.notices.clone();
        matching.notices.extend(notices::on_result(&matching, self.is_labelled));
        matching
    }
}

fn measures(
    corpus: &Corpus,
    options: &MatchOptions,
    notices: &mut Vec<String>,
) -> Result<Vec<Measure>> {
    let methods = [Method::Dls, Method::Exact].into_iter().filter(|&method| options.uses(method));
    if methods.clone().next().is_none() {
        return Ok(Vec::new());
    }
    let (spaces, costs) =
        (options.patterns.spaces(corpus.alphabet(), notices)?, options.patterns.costs);
    let of_method = |method| spaces.iter().map(move |&space| Measure { method, space, costs });
    Ok(methods.flat_map(of_method).collect())
}

/// Which pairs of a corpus count. The groups are its authors.
fn pairing(
    corpus: &Corpus,
    between: Option<(&str, &str)>,
    impostors_within: Option<&str>,
) -> Result<Pairing> {
    let strata = impostors_within.map(|name| corpus.attribute_values(name)).transpose()?;
    Ok(Pairing {
        groups: corpus.author_indices(),
        sides: between.map(|sessions| sides(corpus, sessions)).transpose()?,
        strata: strata.map(|values| corpus::number(values).1),
    })
}

fn sides(corpus: &Corpus, (one, other): (&str, &str)) -> Result<Vec<Option<bool>>> {
    let sessions = corpus.sessions();
    if let Some(unknown) = [one, other].into_iter().find(|name| !sessions.contains(name)) {
        return Err(Error::Request(format!(
            "--between names the session \"{unknown}\", but the data has {}. Name two of those.",
            words::list(&sessions, 12)
        )));
    }
    if one == other {
        return Err(Error::Request(format!(
            "--between names the session \"{one}\" twice. Name two different sessions."
        )));
    }
    let side = |sequence: &Sequence| [one, other].iter().position(|&name| name == sequence.session);
    Ok(corpus.sequences().iter().map(|sequence| side(sequence).map(|side| side == 1)).collect())
}

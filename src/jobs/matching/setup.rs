//! A request checked against its corpus: all that a match needs beside the symbols.

use serde::{Deserialize, Serialize};

use super::{Accuracy, CorpusSummary, Label, MatchOptions, Matching, Settings, notices};
use crate::base::notice::option;
use crate::base::words;
use crate::engine::distance::Measure;
use crate::engine::likelihood::{ChosenModel, Model, model_for, timing};
use crate::engine::method::{Family, Matcher};
use crate::engine::patterns::Repeats;
use crate::stats::roc::Pairing;
use crate::{Backend, Context, Corpus, Error, Result, Sequence, corpus};

/// A [`Family`], with all that it needs to compute the value of a pair.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Algorithm {
    Distance(Measure),
    Likelihood,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// In the order of the results.
    pub matchers: Vec<(Matcher, Algorithm)>,
    pub pairing: Pairing,
    pub notices: Vec<String>,
    pub labels: Vec<Label>,
    is_labelled: bool,
    summary: CorpusSummary,
    settings: Settings,
}

impl Setup {
    /// Takes the corpus from [`MatchOptions::prepare`].
    pub(crate) fn new(corpus: &Corpus, options: &MatchOptions, backend: Backend) -> Result<Self> {
        if let Some(model) = &options.model {
            model.check_alphabet(corpus.alphabet())?;
        }
        let mut notices = notices::on_data(corpus, options);
        let pairing = options.pairing.clone().map_or_else(|| pairing(corpus, options), Ok)?;
        let has_repeats = options.patterns.repeats.are_included(corpus.alphabet().size());
        let matchers = matchers(corpus, options, backend, &mut notices)?;
        let rounded = measures(&matchers).filter(|measure| measure.is_rounded());
        let fast_lengths = Vec::from_iter(rounded.map(|measure| measure.space.length()));
        notices.extend(notices::on_precision(options.precision, &fast_lengths));
        Ok(Self {
            matchers,
            notices,
            labels: corpus.sequences().iter().map(Label::of).collect(),
            is_labelled: corpus.sequences().iter().any(|sequence| sequence.labelled),
            summary: CorpusSummary {
                authors: corpus.authors().len(),
                sequences: corpus.sequences().len(),
                alphabet: corpus.alphabet().symbols().to_vec(),
                genuine_pairs: 0,
                impostor_pairs: 0,
                simulated: corpus.is_simulated(),
            },
            settings: Settings {
                repeats: if has_repeats { Repeats::Include } else { Repeats::Exclude },
                costs: options.patterns.costs,
                precision: options.precision,
                fast_lengths,
                model_given: options.model.is_some(),
                timing: false,
                values: options
                    .model
                    .as_ref()
                    .map_or(corpus.alphabet(), Model::alphabet)
                    .bins()
                    .is_some(),
                halves: options.halves,
                jackknife: options.jackknife,
                between: options.between.clone(),
                impostors_within: options.impostors_within.clone(),
            },
            pairing,
        })
    }

    /// The model of `lr`, if that is among the methods.
    pub(crate) fn choose_model(
        &mut self,
        corpus: &Corpus,
        options: &MatchOptions,
        context: &Context,
    ) -> Result<Option<Model>> {
        if !self.matchers.iter().any(|(matcher, _)| matcher.method.uses_model()) {
            return Ok(None);
        }
        let ChosenModel { model, notices, .. } =
            model_for(corpus, options.model.as_ref(), options.uses_timing(), context)?;
        self.notices.extend(notices);
        if !options.rates_only {
            self.notices.extend(model.timing_notice(corpus, option("timing")));
        }
        let mut timed = corpus.sequences().iter().filter(|one| timing::is_timed(one));
        self.settings.timing = model.uses_timing() && timed.nth(1).is_some();
        Ok(Some(model))
    }

    pub(crate) fn measures(&self) -> impl Iterator<Item = &Measure> {
        measures(&self.matchers)
    }

    /// The place of the result to lead with.
    pub(crate) fn headline(&self) -> usize {
        let place = |at: usize| self.matchers[at].0;
        let all = 0..self.matchers.len();
        // Without usable times, the result must not lead with them.
        let untimed =
            all.clone().find(|&at| place(at).method.uses_model() && !self.settings.timing);
        untimed.or_else(|| all.max_by_key(|&at| place(at).priority())).unwrap_or(0)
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
            model: None,
        }
    }

    /// Adds what follows from all the results together.
    pub(crate) fn finish(&self, mut matching: Matching) -> Matching {
        if let Some(last) = matching.results.last() {
            matching.corpus.genuine_pairs = last.evaluation.genuine_pairs;
            matching.corpus.impostor_pairs = last.evaluation.impostor_pairs;
        }
        Accuracy::set_lr_gains(&mut matching.results);
        matching.notices = self.notices.clone();
        matching.notices.extend(notices::on_result(&matching, self.is_labelled));
        matching
    }
}

fn measures(matchers: &[(Matcher, Algorithm)]) -> impl Iterator<Item = &Measure> {
    matchers.iter().filter_map(|(_, algorithm)| match algorithm {
        Algorithm::Distance(measure) => Some(measure),
        Algorithm::Likelihood => None,
    })
}

fn matchers(
    corpus: &Corpus,
    options: &MatchOptions,
    backend: Backend,
    notices: &mut Vec<String>,
) -> Result<Vec<(Matcher, Algorithm)>> {
    let spaces = match options.scores_patterns() {
        true => options.patterns.spaces(corpus.alphabet(), notices)?,
        false => Vec::new(),
    };
    let (mut matchers, sequences) = (Vec::new(), corpus.symbols());
    for method in options.chosen() {
        match method.family() {
            Family::Patterns(score) => {
                matchers.extend(spaces.iter().map(|&space| {
                    let measure = Measure::new(score, space, options.patterns.costs)
                        .with_precision(options.precision, &sequences, backend);
                    (Matcher { method, length: Some(space.length()) }, Algorithm::Distance(measure))
                }))
            }
            Family::Likelihood => {
                matchers.push((Matcher { method, length: None }, Algorithm::Likelihood));
            }
        }
    }
    Ok(matchers)
}

/// Which pairs of a corpus count. The groups are its authors.
pub(crate) fn pairing(corpus: &Corpus, options: &MatchOptions) -> Result<Pairing> {
    let strata =
        options.impostors_within.as_ref().map(|name| corpus.attribute_values(name)).transpose()?;
    Ok(Pairing {
        groups: corpus.author_indices(),
        sides: options.between.as_ref().map(|(a, b)| sides(corpus, a, b)).transpose()?,
        strata: strata.map(|values| corpus::number(values).1),
        sessions: Some(corpus::number(corpus.sequences().iter().map(|one| &one.session)).1),
    })
}

/// For each sequence, whether it is of the `other` session; `None` if it is of neither.
pub(crate) fn sides(corpus: &Corpus, one: &str, other: &str) -> Result<Vec<Option<bool>>> {
    let (sessions, between) = (corpus.sessions(), option("between"));
    if let Some(unknown) = [one, other].into_iter().find(|name| !sessions.contains(name)) {
        return Err(Error::Request(format!(
            "{between} names the session \"{unknown}\", but the data has {}. Name two of those.",
            words::list(&sessions, 12)
        )));
    }
    if one == other {
        return Err(Error::Request(format!(
            "{between} names the session \"{one}\" twice. Name two different sessions."
        )));
    }
    let side = |sequence: &Sequence| [one, other].iter().position(|&name| name == sequence.session);
    Ok(corpus.sequences().iter().map(|sequence| side(sequence).map(|side| side == 1)).collect())
}

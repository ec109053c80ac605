//! The `lr` matcher's answer to whether two sets of sequences have one author.

use std::borrow::Cow;

use super::people::Person;
use crate::engine::likelihood::{Model, Summary, TrainOptions, train};
use crate::{Alphabet, Context, Corpus, Result};

/// With fewer symbols on a side there is no verdict.
const SHORTEST: usize = 10;
/// With fewer people, a shipped model knows more than they can teach.
const MIN_TO_TRAIN: usize = 10;

pub(super) struct Judge<'a> {
    pub alphabet: &'a Alphabet,
    /// Neither of the two sides is among them.
    pub population: &'a [&'a Person<'a>],
    pub model: Option<&'a Model>,
    pub context: &'a Context,
}

impl Judge<'_> {
    /// The calibrated log10 ratio, and whether it was cut off at what the calibration can show.
    pub(super) fn verdict(
        &self,
        sides: &[Person; 2],
        notices: &mut Vec<String>,
    ) -> Result<Option<(f64, bool)>> {
        if sides.iter().any(|side| side.places(1) < SHORTEST) {
            return Ok(None);
        }
        let Some(model) = self.model(notices)? else { return Ok(None) };
        let summary = |side: &Person| -> Result<Option<Summary>> {
            Ok(Summary::pooled(&model.summarise(&self.corpus(&[side])?, self.context)?))
        };
        let scored = summary(&sides[0])?.zip(summary(&sides[1])?).map(|(a, b)| a.score(&b));
        let calibration = model.calibration();
        let mut sequences = sides.iter().flat_map(|side| &side.sequences);
        notices
            .extend(sequences.find_map(|one| calibration.length_warning(one.symbols.len() as u64)));
        let (low, high) = calibration.log10_bounds();
        Ok(scored
            .map(|score| calibration.log10_lr(score))
            .map(|log| (log, log <= low || log >= high)))
    }

    fn model(&self, notices: &mut Vec<String>) -> Result<Option<Cow<'_, Model>>> {
        if let Some(model) = self.model {
            return Ok(Some(Cow::Borrowed(model)));
        }
        let is_small = self.population.len() < MIN_TO_TRAIN;
        if let Some(shipped) = is_small.then(|| Model::shipped(self.alphabet)).flatten() {
            notices.push(format!(
                "with fewer than {MIN_TO_TRAIN} other people, the verdict comes from a shipped \
                 model. If your task differs from the one behind it, different people will seem \
                 more alike than they are."
            ));
            return Ok(Some(Cow::Owned(shipped)));
        }
        if self.population.len() < 2 {
            return Ok(None);
        }
        let training =
            train(&self.corpus(self.population)?, &TrainOptions::default(), self.context)?;
        notices.extend(training.notices);
        Ok(Some(Cow::Owned(training.model)))
    }

    fn corpus(&self, people: &[&Person]) -> Result<Corpus> {
        let sequences = people.iter().flat_map(|person| &person.sequences);
        Corpus::new(self.alphabet.clone(), sequences.map(|&one| one.clone()).collect())
    }
}

//! The `lr` matcher's answer to whether two sets of sequences have one author.

use std::borrow::Cow;

use super::people::Person;
use crate::engine::likelihood::selection::{ModelOrigin, ModelRule};
use crate::engine::likelihood::{Model, Summary};
use crate::{Alphabet, Context, Corpus, Result};

/// With fewer symbols on a side there is no verdict.
const SHORTEST: usize = 10;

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
        let data =
            (!self.population.is_empty()).then(|| self.corpus(self.population)).transpose()?;
        let rule = ModelRule::ONE_PAIR;
        let chosen = rule.choose(self.model, self.alphabet, data.as_ref(), self.context)?;
        notices.extend(chosen.notices);
        if chosen.origin == ModelOrigin::Shipped {
            notices.push(format!(
                "with fewer than {} other people, the verdict comes from a shipped model. If your \
                 task differs from the one behind it, different people will seem more alike than \
                 they are.",
                rule.min_authors
            ));
        }
        Ok((chosen.origin != ModelOrigin::Prior).then_some(chosen.model))
    }

    fn corpus(&self, people: &[&Person]) -> Result<Corpus> {
        let sequences = people.iter().flat_map(|person| &person.sequences);
        Corpus::new(self.alphabet.clone(), sequences.map(|&one| one.clone()).collect())
    }
}

//! The `lr` matcher's answer to whether two sets of sequences have one author.

use super::people::Person;
use crate::engine::likelihood::selection::{ModelOrigin, ModelRule};
use crate::engine::likelihood::{Model, Summary};
use crate::{Alphabet, Context, Corpus, Error, Result};

/// With fewer symbols on a side there is no ratio.
const MIN_SYMBOLS: usize = 10;

/// The calibrated ratio, and whether it was cut off at what the calibration can show.
/// Neither side is in the `population`.
pub(super) fn log10_lr(
    alphabet: &Alphabet,
    sides: &[Person; 2],
    population: &[&Person],
    given: Option<&Model>,
    notices: &mut Vec<String>,
    context: &Context,
) -> Result<Option<(f64, bool)>> {
    if sides.iter().any(|side| side.trials(1) < MIN_SYMBOLS) {
        return Ok(None);
    }
    let corpus = |people: &[&Person]| {
        let sequences = people.iter().flat_map(|person| &person.sequences);
        Corpus::new(alphabet.clone(), sequences.map(|&one| one.clone()).collect())
    };
    let data = (!population.is_empty()).then(|| corpus(population)).transpose()?;
    let chosen = ModelRule::ONE_PAIR.choose(given, alphabet, data.as_ref(), context)?;
    notices.extend(chosen.notices);
    if chosen.origin == ModelOrigin::Prior {
        return Ok(None);
    } else if chosen.origin == ModelOrigin::Shipped {
        notices.push(format!(
            "with fewer than {} other people, the ratio comes from a shipped model. If your task \
             differs from its task, different people will seem more alike than they are.",
            ModelRule::ONE_PAIR.min_authors
        ));
    }
    let model = chosen.model;
    let summary =
        |side| Ok::<_, Error>(Summary::pooled(&model.summarise(&corpus(&[side])?, context)?));
    let score = summary(&sides[0])?.zip(summary(&sides[1])?).map(|(a, b)| a.score(&b));
    let calibration = model.calibration();
    let mut sequences = sides.iter().flat_map(|side| &side.sequences);
    notices.extend(sequences.find_map(|one| calibration.length_warning(one.symbols.len() as u64)));
    let (low, high) = calibration.log10_bounds();
    Ok(score.map(|score| calibration.log10_lr(score)).map(|log| (log, log <= low || log >= high)))
}

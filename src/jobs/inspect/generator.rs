//! The rule `generator`: sequences that dice or a shuffled deck explain better than people do.

use std::f64::consts::LN_10;

use rayon::prelude::*;
use statrs::function::factorial::ln_factorial;

use super::counts::count;
use crate::base::words;
use crate::engine::likelihood::People;
use crate::{Context, Corpus, Result};

/// An author's sequences are also tested together, this many at a time.
const POOL: usize = 40;

/// What is asked of the sequences of an alphabet.
struct Thresholds {
    /// The least likelihood ratio that flags.
    ratio: f64,
    /// With fewer responses than these, about a quarter of fair dice pass, or more.
    responses: usize,
}

impl Thresholds {
    fn of(size: usize) -> Self {
        match size {
            // With so few symbols, many people come close to dice.
            ..4 => Self { ratio: 100.0, responses: 300 },
            _ => Self { ratio: 10.0, responses: 50 },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Generator {
    /// Every symbol is equally likely each time.
    Dice,
    /// One shuffled deck, with as many of each symbol as the run needs.
    Deck,
    /// One shuffle of the alphabet after another.
    Rounds,
}

impl Generator {
    /// The natural log of how much likelier it makes a sequence than dice do. `None` if it cannot
    /// have made it, or for a deck if the sequence is so short that people get through as much.
    fn against_dice(self, symbols: &[u8], size: usize) -> Option<f64> {
        let dealt = |cards: &[u8]| {
            let each = cards.len().div_ceil(size);
            let ways = |from: usize, drawn: usize| {
                Some(ln_factorial(from as u64) - ln_factorial(from.checked_sub(drawn)? as u64))
            };
            let own: Option<f64> = count(cards, size).into_iter().map(|n| ways(each, n)).sum();
            Some(own? - ways(each * size, cards.len())? + cards.len() as f64 * (size as f64).ln())
        };
        match self {
            Self::Dice => Some(0.0),
            _ if symbols.len() <= 2 * size => None,
            Self::Deck => dealt(symbols),
            Self::Rounds => symbols.chunks(size).map(dealt).sum(),
        }
    }

    /// How much more evidence it needs than dice. Some people keep up perfect rounds for a while.
    fn margin(self) -> f64 {
        match self {
            Self::Dice | Self::Deck => 1.0,
            Self::Rounds => 1000.0,
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Dice => "a fair random generator",
            Self::Deck => "one evenly filled, shuffled deck",
            Self::Rounds => "shuffling round after round",
        }
    }
}

/// The generator that best explains some sequences of one author.
#[derive(Clone, Copy)]
struct Evidence {
    generator: Generator,
    /// Against people.
    log10_lr: f64,
    sequences: usize,
    responses: usize,
}

impl Evidence {
    fn of(sequences: &[&[u8]], people: &People, size: usize) -> Self {
        let decks = [Generator::Deck, Generator::Rounds].into_iter().filter_map(|generator| {
            let each = sequences.iter().map(|symbols| generator.against_dice(symbols, size));
            Some((generator, each.sum::<Option<f64>>()?))
        });
        let (generator, ratio) =
            decks.fold((Generator::Dice, 0.0), |best, own| if own.1 > best.1 { own } else { best });
        Self {
            generator,
            log10_lr: (ratio - people.against_dice(sequences)) / LN_10,
            sequences: sequences.len(),
            responses: sequences.iter().map(|symbols| symbols.len()).sum(),
        }
    }

    /// What was found, if it is enough for one of `tries` looks at an author.
    fn detail(&self, size: usize, tries: usize) -> Option<String> {
        // People look like dice more often over a short stretch, and in one of many tries.
        let least = Thresholds::of(size).ratio.max(1000.0 / self.responses as f64)
            * (tries as f64 / 2.0).max(1.0)
            * self.generator.margin();
        (self.log10_lr >= least.log10()).then(|| {
            let what = match self.sequences {
                1 => "it".into(),
                all => format!("{all} sequences of this author, taken together,"),
            };
            let times = match self.log10_lr {
                6.0.. => "over a million".into(),
                less => words::rounded(10f64.powf(less)),
            };
            let generator = self.generator.description();
            format!("{generator} explains {what} {times} times better than human habits")
        })
    }
}

/// What the rule makes of one sequence.
pub(super) struct Verdict {
    /// The best generator against people, from this sequence alone.
    pub log10_lr: f64,
    /// What was found, if it is flagged.
    pub detail: Option<String>,
}

/// A verdict for each sequence, or none if the rule does not apply; and what the user should know.
pub(super) fn check(corpus: &Corpus, context: &Context) -> Result<(Vec<Verdict>, Option<String>)> {
    let (all, size) = (corpus.sequences(), corpus.alphabet().size());
    if corpus.alphabet().bins().is_some() {
        let notice = "the rule generator is not applied: there are too many different values.";
        return Ok((Vec::new(), Some(notice.into())));
    }
    let by_author = corpus.by_author();
    let people = People::new(corpus.alphabet());
    let stage = context.stage("Looking for generators", all.len() as u64);
    let test_pool = |(pool, tries): (&[usize], usize)| {
        let sequences = Vec::from_iter(pool.iter().map(|&at| &all[at].symbols[..]));
        let together = (pool.len() > 1).then(|| Evidence::of(&sequences, &people, size));
        let together = together.and_then(|found| found.detail(size, tries.div_ceil(POOL)));
        let verdict = |(&at, &symbols): (&usize, &&[u8])| {
            let alone = Evidence::of(&[symbols], &people, size);
            let detail = alone.detail(size, tries).or_else(|| together.clone());
            stage.advance(1).map(|()| (at, Verdict { log10_lr: alone.log10_lr, detail }))
        };
        pool.iter().zip(&sequences).map(verdict).collect::<Result<Vec<_>>>()
    };
    let pools = by_author.iter().flat_map(|own| own.chunks(POOL).map(|pool| (pool, own.len())));
    let pools = Vec::from_iter(pools);
    let tested: Vec<_> =
        context.install(|| pools.into_par_iter().map(test_pool).collect::<Result<_>>())?;
    let mut verdicts = Vec::from_iter(tested.into_iter().flatten());
    verdicts.sort_by_key(|&(at, _)| at);

    let enough = Thresholds::of(size).responses;
    let responses = |own: &Vec<usize>| own.iter().map(|&at| all[at].symbols.len()).sum::<usize>();
    let short = by_author.iter().filter(|own| responses(own) < enough).count();
    let notice = (short > 0).then(|| {
        let authors = words::count(short, "author");
        format!(
            "the rule generator has little to go on for {authors} with fewer than {enough} \
             responses. It often misses a generator there."
        )
    });
    Ok((verdicts.into_iter().map(|(_, verdict)| verdict).collect(), notice))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_generator_spreads_a_probability_of_one_over_what_it_can_make() {
        // Of three symbols in seven places: 3^7 in all; 3 × 7!/(3! 3!) + 3 × 7!/(3! 2! 2!) with at
        // most three of each; and 3! × 3! × 3 in rounds.
        for (generator, possible) in
            [(Generator::Dice, 2187), (Generator::Deck, 1050), (Generator::Rounds, 108)]
        {
            let spelt = |code: u32| [0, 1, 2, 3, 4, 5, 6].map(|at| (code / 3u32.pow(at) % 3) as u8);
            let ratios = (0..2187).filter_map(|code| generator.against_dice(&spelt(code), 3));
            let chances = Vec::from_iter(ratios.map(|ratio| ratio.exp() / 2187.0));
            assert_eq!(chances.len(), possible, "{generator:?}");
            assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{generator:?}");
        }
    }
}

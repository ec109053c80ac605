//! What `identify` and `verify` share: one reading of the gallery, against which queries are scored.

mod candidate;
mod copied;
mod distances;
mod identify;
mod questions;
mod ratios;
mod strangers;
mod verify;

use super::fitting::Fitted;
use super::store::{Person, Store, Stored};
use super::{Gallery, recoded};
use crate::base::words;
use crate::engine::likelihood::Summary;
use crate::options::options;
use crate::{Context, Corpus, Error, Method, Result};
pub use candidate::Candidate;
pub use copied::CopyOf;
use distances::Distances;
pub use identify::{Identification, Identified, IdentifyOptions};
pub use questions::QueryInfo;
use questions::Question;
use ratios::Ratios;
use strangers::{Strangers, Yardstick};
pub use verify::{Verification, Verified, VerifyOptions};

options! {
    /// How queries are formed and scored.
    #[derive(Clone, Debug)]
    pub struct QueryOptions {
        /// `lr` (the likelihood ratio) or `dls` (the published distance).
        #[option(choices = &["lr", "dls"][..])]
        pub method: Method = Method::Lr,
        /// The pattern length of `dls`. The default is 6, or less for a large alphabet.
        #[option(alias = "lengths")]
        pub length: Option<usize>,
        /// Take all the sequences together, as one author's.
        pub pool: bool,
        /// Take together the sequences that share a value in this column.
        #[option(value = "COL")]
        pub pool_by: Option<String>,
    }
}

enum Scores {
    Ratios(Ratios),
    Distances(Distances),
}

/// Some queries and everything of a gallery that it takes to answer them.
struct Hearing {
    questions: Vec<Question>,
    people: Vec<Person>,
    fitted: Fitted,
    scores: Scores,
    strangers: Strangers,
    notices: Vec<String>,
}

impl Gallery {
    fn hear(
        &self,
        store: Store,
        queries: &Corpus,
        options: &QueryOptions,
        context: &Context,
    ) -> Stored<Hearing> {
        let queries = recoded(queries, &store.alphabet()?)?;
        let mut questions = questions::of(&queries, options)?;
        let fitted = store.fitted()?;
        let mut notices = Vec::new();
        let people = match store.cached_people(&fitted.model)? {
            Some(people) => people,
            None => {
                let slow = "the gallery's cache is out of date, which makes queries slow.";
                notices.push(format!("{slow} `cogprint gallery check` renews it."));
                store.people(&fitted.model, context)?
            }
        };
        if people.is_empty() {
            return Err(self.nobody_enrolled().into());
        }
        copied::mark(store, &queries, &people, &mut questions, context)?;
        notices.extend(questions::notices(&questions));
        let (scores, strangers) = if options.method == Method::Lr {
            let summaries = fitted.model.summarise(&queries, context)?;
            let pooled =
                |one: &Question| Summary::pooled(one.members.iter().map(|&at| &summaries[at]));
            let ratios = Ratios::new(questions.iter().filter_map(pooled).collect(), &people);
            notices.extend(ratios::notices(&fitted, &questions, people.len()));
            let strangers = ratios.strangers(&people, &fitted);
            (Scores::Ratios(ratios), strangers)
        } else {
            let sides =
                distances::Sides { queries: &queries, questions: &questions, people: &people };
            let (distances, strangers) = sides.measure(store, options, &mut notices, context)?;
            (Scores::Distances(distances), strangers)
        };
        Ok(Hearing { questions, people, fitted, scores, strangers, notices })
    }
}

impl Hearing {
    /// Higher is more alike.
    fn score(&self, question: usize, person: usize) -> f64 {
        match &self.scores {
            Scores::Ratios(ratios) => ratios.score(question, &self.people[person]),
            Scores::Distances(distances) => -distances.between(question, person),
        }
    }

    /// What a score is divided by before it is set against those of strangers.
    fn scale(&self, question: usize, person: usize) -> f64 {
        match &self.scores {
            Scores::Ratios(ratios) if self.strangers.are_measured() => {
                ratios.scale(question, &self.people[person])
            }
            _ => 1.0,
        }
    }

    /// How a query scores against the authors at large.
    fn yardstick(&self, question: usize) -> Yardstick<'_> {
        self.strangers.yardstick(|other| self.score(question, other) / self.scale(question, other))
    }

    /// The pattern length, if distances are measured.
    fn length(&self) -> Option<usize> {
        match &self.scores {
            Scores::Ratios(_) => None,
            Scores::Distances(distances) => Some(distances.length),
        }
    }

    /// Says so if the gallery cannot show that strangers pass one comparison as seldom as `rate`.
    fn note_support(&mut self, rate: f64) {
        let authors = words::count(self.people.len(), "author");
        self.notices.extend(match self.strangers.lowest_measured() {
            _ if rate >= 1.0 => None,
            Some(lowest) if rate >= lowest => None,
            Some(lowest) => Some(format!(
                "the threshold lies beyond what the calibration data can support, and is \
                 extrapolated: it asks for a score that 1 stranger in {} reaches, and a gallery of \
                 {authors} can measure 1 in {}.",
                words::grouped((1.0 / rate).round()),
                words::grouped((1.0 / lowest).round())
            )),
            None if self.length().is_some() && self.people.len() < strangers::MIN_FOR_T => {
                Some(format!(
                    "{authors} is too little data to calibrate dls, so nobody can be matched. \
                     Use lr, which works from the first person on."
                ))
            }
            None => Some(format!(
                "a gallery of {authors} has too little data to calibrate the threshold, so a \
                 cautious one is used. From {} authors on it is measured on the gallery.",
                strangers::MIN_AUTHORS
            )),
        });
    }
}

impl QueryOptions {
    fn check(&self) -> Result<()> {
        let fault = match self.method {
            Method::Exact => "a gallery is not queried with exact. Choose --method lr or dls.",
            Method::Lr if self.length.is_some() => {
                "--length is the pattern length of dls. Add --method dls, or leave it out."
            }
            _ => return Ok(()),
        };
        Err(Error::Request(fault.into()))
    }
}

fn check_chance(flag: &str, chance: f64) -> Result<()> {
    if chance > 0.0 && chance <= 1.0 {
        return Ok(());
    }
    Err(Error::Request(format!(
        "{flag} is {chance}. Give a fraction above 0 and up to 1, as in 0.05 for 5%."
    )))
}

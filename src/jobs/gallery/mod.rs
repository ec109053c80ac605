//! A gallery: the enrolled authors' sequences in one SQLite file, and the questions put to it.
//!
//! The file holds the raw sequences, a population model with its calibration, and a cache of one
//! summary for each author. A likelihood ratio depends on the model, the query and that one author.
//! How often strangers score as high is measured afresh on whoever is enrolled.
//!
//! ```
//! use cogprint::gallery::{EnrolOptions, Gallery, IdentifyOptions};
//! use cogprint::simulate::{SimulateOptions, simulate};
//!
//! let context = cogprint::Context::default();
//! let mut people = SimulateOptions::default();
//! (people.authors, people.length) = (5, 1000);
//! let corpus = simulate(&people, &context)?;
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("lab.gallery");
//! let gallery = Gallery::open_or_create(path)?;
//! gallery.enrol(&corpus.filter(|one| one.session == "1")?, &EnrolOptions::default(), &context)?;
//!
//! let query = corpus.filter(|one| one.author == "a003" && one.session == "2")?;
//! let answer = gallery.identify(&query, &IdentifyOptions::default(), &context)?;
//! assert_eq!(answer.queries[0].candidates[0].author, "a003");
//! # Ok::<(), cogprint::Error>(())
//! ```

mod fitting;
mod store;

mod check;
mod document;
mod enrol;
pub(super) mod jobs;
mod listing;
mod query;
mod upkeep;

use std::borrow::Cow;

pub use check::Check;
pub use enrol::{EnrolOptions, Enrolment};
pub use fitting::{ModelInfo, ModelOrigin};
pub use listing::{Enrolled, Listing};
pub use query::{
    Candidate, CopyOf, Identification, Identified, IdentifyOptions, QueryInfo, QueryOptions,
    Verification, Verified, VerifyOptions,
};
pub use store::Gallery;
pub use upkeep::{ForgetOptions, Forgetting, RefitOptions, Refitting};

use crate::{Alphabet, Corpus, Error, Result};

/// The corpus over a gallery's alphabet, which must hold every symbol that the corpus uses.
fn recoded<'a>(corpus: &'a Corpus, alphabet: &Alphabet) -> Result<Cow<'a, Corpus>> {
    corpus.recoded(alphabet, |sequence, symbol| {
        Error::Request(format!(
            "{} has the symbol {symbol}, and the gallery's alphabet is {alphabet}. \
             If the task always had that symbol, save the people with {} and enrol them in a new \
             gallery with {}. Keep a separate gallery for each task.",
            sequence.name(),
            crate::base::notice::job("gallery export"),
            crate::base::notice::option("alphabet")
        ))
    })
}

/// Up to `most` indices below `count`, evenly spread and rising.
fn spread(count: usize, most: usize) -> Vec<usize> {
    let taken = count.min(most);
    (0..taken).map(|at| at * count / taken).collect()
}

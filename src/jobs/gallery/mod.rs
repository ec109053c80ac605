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
use std::path::{Path, PathBuf};

pub use check::Check;
pub use enrol::{EnrolOptions, Enrolment};
pub use fitting::{ModelInfo, ModelOrigin};
pub use listing::{Enrolled, Listing};
pub use query::{
    Candidate, CopyOf, Identification, Identified, IdentifyOptions, QueryInfo, QueryOptions,
    Verification, Verified, VerifyOptions,
};
pub use upkeep::{ForgetOptions, Forgetting, RefitOptions, Refitting};

use crate::{Alphabet, Corpus, Error, Result};

/// A gallery file. Each call is one transaction, so threads and processes may share the file.
#[derive(Clone, Debug)]
pub struct Gallery {
    /// As the user wrote it, for messages.
    name: PathBuf,
    /// Absolute, so that SQLite never takes it for a URI and a change of folder does no harm.
    path: PathBuf,
}

impl Gallery {
    /// A gallery that exists. Any other file, or one from a newer version, is refused.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let gallery = Self::at(path.as_ref())?;
        gallery.read(|_| Ok(()))?;
        Ok(gallery)
    }

    /// As [`Self::open`], but if there is no file the first [`Self::enrol`] creates it.
    pub fn open_or_create(path: impl AsRef<Path>) -> Result<Self> {
        let gallery = Self::at(path.as_ref())?;
        gallery.alphabet()?;
        Ok(gallery)
    }

    fn at(name: &Path) -> Result<Self> {
        if name == Path::new("-") {
            return Err(Error::Request(
                "a gallery cannot be standard input. Name its file first, then the data.".into(),
            ));
        }
        let path = std::path::absolute(name).map_err(Error::io("open", name))?;
        Ok(Self { name: name.to_owned(), path })
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The symbols of its task. The first enrolment settles them.
    pub fn alphabet(&self) -> Result<Option<Alphabet>> {
        if !self.path.exists() {
            return Ok(None);
        }
        self.read(|store| store.map(store::Store::alphabet).transpose())
    }

    fn is_empty(&self) -> Error {
        let name = self.name.display();
        Error::Request(format!("nobody is enrolled in {name}. Add people with `cogprint enrol`."))
    }
}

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

//! Recognise an author from the "random" sequences they make up.
//!
//! [`input::read`] turns files into a [`Corpus`]. Each job takes a corpus, its options and a
//! [`Context`], and returns a result that serialises to the command line's JSON. The main job is
//! [`matching::match_corpus`].

// Some helpers serve only galleries or the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// A folder imports only from those above it.
mod base;

mod corpus;

mod options;

pub mod input;

mod stats;

mod engine;

mod report;

mod job;

mod jobs;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use base::backend::Backend;
pub use base::context::{Context, Progress};
pub use base::error::{Error, Result};
pub use corpus::{Alphabet, Corpus, Sequence};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use engine::distance::stages;
pub use engine::method::Method;
pub use engine::{likelihood, patterns};
pub use input::replies;
#[cfg(feature = "gallery")]
pub use jobs::gallery;
pub use jobs::{
    audit, distributed, explain, indices, inspect, link, matching, plan, predict, simulate, study,
};

/// What a front end is built on. It may change in any release.
#[doc(hidden)]
pub mod front_end {
    pub use crate::base::notice::{Shell, Spelling, set_spelling};
    pub use crate::base::output::write_bytes;
    pub use crate::base::words::did_you_mean;
    pub use crate::job::{Entry, Finished, Request};
    pub use crate::jobs::JOBS;
    pub use crate::options::{Declaration, Group, Kind, Value};
    pub use crate::report::Format;
    pub use crate::report::html::Provenance;
}

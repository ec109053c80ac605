//! Recognise an author from the "random" sequences they make up.
//!
//! [`input::read`] turns files into a [`Corpus`]. Each job takes a corpus, its options and a
//! [`Context`], and returns a result that serialises to the command line's JSON. The main job is
//! [`matching::match_corpus`].

// Some helpers serve only the command line and its reports.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// A module imports only from the groups above its own.
mod backend;
mod context;
mod error;
mod formula;
mod method;
#[cfg(feature = "cli")]
mod npy;
mod schema;
#[cfg(test)]
mod testing;
mod whole_file;
mod words;

mod corpus;

pub mod input;
pub mod replies;

mod stats;

mod copies;
pub mod patterns;

mod distance;
pub mod likelihood;

pub mod audit;
pub mod explain;
#[cfg(feature = "gallery")]
pub mod gallery;
pub mod indices;
pub mod inspect;
pub mod matching;
pub mod predict;
pub mod simulate;

pub mod distributed;
pub mod study;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "python")]
mod python;

pub use backend::Backend;
pub use context::{Context, Progress};
pub use corpus::{Alphabet, Corpus, Sequence};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use distance::stages;
pub use error::{Error, Result};
pub use method::Method;
use schema::Versioned;

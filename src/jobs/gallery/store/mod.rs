//! The SQLite file. Every format version written by a release must stay readable.
//!
//! `gallery` and `sequences` are the truth. Tables named `cache_…` are derived from those two, and
//! bear the version of the program that made them; any other version makes them anew.

mod cache;
mod fault;
mod file;
mod schema;
mod sequences;
mod settings;

pub(super) use cache::{Person, people_of};
pub(super) use fault::{Fault, Stored};
pub use file::Gallery;
pub(super) use schema::FORMAT_VERSION;

/// A gallery inside a transaction.
#[derive(Clone, Copy)]
pub(crate) struct Store<'a>(&'a rusqlite::Connection);

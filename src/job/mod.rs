//! What a job is, and how a front end runs one. It knows none of them.

mod delivery;
mod entry;
mod finished;
mod run;
mod running;

pub(crate) use entry::Job;
pub use entry::{Entry, Request};
pub use finished::Finished;
pub(crate) use run::Run;

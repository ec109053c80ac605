//! What a job is, and how a front end runs one. It knows none of them.

mod delivery;
mod entry;
mod finished;
mod run;
mod running;

pub use entry::{Entry, Request};
pub(crate) use entry::{Job, Values};
pub use finished::Finished;
pub(crate) use run::Run;

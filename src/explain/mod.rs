//! One person's fingerprint.

mod marking;

pub(crate) use marking::mark;
pub use marking::{Marking, Stretch};

//! The ways to compare sequences.

pub(crate) mod copies;
pub(crate) mod distance;
pub mod likelihood;
pub(crate) mod method;
pub mod patterns;

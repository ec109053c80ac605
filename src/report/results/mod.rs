//! Each job's result as a [`Document`](super::Document) and as a table for CSV.

pub(crate) mod audit;
pub(crate) mod corpus;
pub(crate) mod explanation;
pub(crate) mod gallery;
pub(crate) mod indices;
pub(crate) mod inspection;
pub(crate) mod matching;
pub(crate) mod prediction;
pub(crate) mod scores;
pub(crate) mod study;
pub(crate) mod training;

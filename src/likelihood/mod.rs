//! A model of how a person picks the next symbol.

mod catalogue;
mod features;
mod history;
mod sample;
mod view;

pub(crate) use sample::Sampler;

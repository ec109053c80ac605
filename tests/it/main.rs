//! End-to-end tests: the real binary in a scratch folder, and the library through its public API.

mod support;

mod audit;
mod collect;
mod convert;
mod explain;
mod gallery;
mod indices;
mod inspect;
mod layers;
mod likelihood;
mod link;
mod manual;
mod matching;
#[cfg(target_os = "linux")]
mod memory_limits;
mod outputs;
mod plan;
mod predict;
mod reading;
mod released;
mod reports;
mod scores;
mod simulate;
mod study;
mod systems;
mod timing;
mod values;

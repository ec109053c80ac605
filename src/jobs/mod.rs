//! The jobs, each whole in its folder: its options, its work, its result and its document.

// A folder imports only from the groups above its own.
pub mod inspect;

mod convert;
mod model;

pub mod audit;
mod collect;
pub mod explain;
#[cfg(feature = "gallery")]
pub mod gallery;
pub mod indices;
pub mod matching;
pub mod predict;
mod preview;
mod scores;
pub mod simulate;
mod train;

pub mod distributed;
pub mod link;
pub mod plan;
pub mod study;

use crate::job::Entry;

/// Every job, in the order that help shows. Each front end is built from this list.
pub const JOBS: &[Entry] = &[
    Entry::of::<matching::job::Match>(),
    Entry::of::<link::job::Link>(),
    Entry::of::<inspect::job::Inspect>(),
    Entry::of::<convert::Convert>(),
    #[cfg(feature = "gallery")]
    Entry::of::<gallery::jobs::Enrol>(),
    #[cfg(feature = "gallery")]
    Entry::of::<gallery::jobs::Identify>(),
    #[cfg(feature = "gallery")]
    Entry::of::<gallery::jobs::Verify>(),
    #[cfg(feature = "gallery")]
    Entry::of::<gallery::jobs::Open>(),
    #[cfg(feature = "gallery")]
    Entry::of::<gallery::jobs::List>(),
    #[cfg(feature = "gallery")]
    Entry::of::<gallery::jobs::Export>(),
    #[cfg(feature = "gallery")]
    Entry::of::<gallery::jobs::Forget>(),
    #[cfg(feature = "gallery")]
    Entry::of::<gallery::jobs::Refit>(),
    #[cfg(feature = "gallery")]
    Entry::of::<gallery::jobs::Check>(),
    Entry::of::<study::job::Study>(),
    Entry::of::<plan::job::Plan>(),
    Entry::of::<indices::job::Indices>(),
    Entry::of::<explain::job::Explain>(),
    Entry::of::<audit::job::Audit>(),
    Entry::of::<collect::Collect>(),
    Entry::of::<train::Train>(),
    Entry::of::<predict::job::Predict>(),
    Entry::of::<scores::Scores>(),
    Entry::of::<simulate::job::Simulate>(),
    Entry::of::<preview::PreviewJob>(),
    Entry::of::<matching::distances::Distances>(),
    Entry::of::<distributed::job::Distribute>(),
];

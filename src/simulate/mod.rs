//! Simulated corpora.

//! The classic indices of randomness.

//! The pattern space and the score kernels.

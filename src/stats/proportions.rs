//! Intervals and tests for proportions.

//! Tests of a sample against a distribution.

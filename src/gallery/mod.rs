//! Enrolled authors, and queries against them.

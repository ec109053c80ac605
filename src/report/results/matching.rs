//! A match, laid out for reading.

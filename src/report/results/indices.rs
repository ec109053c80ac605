//! Indices, laid out for reading.

//! A study, laid out for reading.

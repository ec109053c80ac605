//! Pattern scores, laid out for reading.

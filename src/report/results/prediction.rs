//! Predictions, laid out for reading.

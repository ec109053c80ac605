//! A trained model, laid out for reading.

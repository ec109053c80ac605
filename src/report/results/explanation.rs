//! A fingerprint, laid out for reading.

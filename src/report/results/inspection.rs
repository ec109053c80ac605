//! An inspection, laid out for reading.

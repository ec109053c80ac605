//! An audit, laid out for reading.

//! Agreement between repeated measurements.

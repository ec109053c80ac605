//! One author's fingerprint.

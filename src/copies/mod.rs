//! Stretches that two sequences share beyond chance.

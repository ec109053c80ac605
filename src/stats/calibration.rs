//! Scores to calibrated likelihood ratios.

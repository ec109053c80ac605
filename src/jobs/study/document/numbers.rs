//! Numbers as they stand in the study's sentences.

use crate::report::Cell;

pub(super) fn shown(value: impl Into<Option<f64>>, decimals: usize) -> String {
    Cell::number(value, decimals).shown()
}

/// `0.031 (SE 0.012)`.
pub(super) fn with_error(value: Option<f64>, error: Option<f64>, decimals: usize) -> String {
    let error = error.map(|error| format!(" (SE {})", shown(error, decimals)));
    shown(value, decimals) + &error.unwrap_or_default()
}

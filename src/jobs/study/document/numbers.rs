//! Numbers as they stand in the study's sentences.

use crate::report::Cell;

pub(super) fn shown(value: impl Into<Option<f64>>, decimals: usize) -> String {
    Cell::number(value, decimals).shown()
}

pub(super) fn plus_minus(value: Option<f64>, spread: Option<f64>, decimals: usize) -> String {
    let spread = spread.map(|spread| format!(" ± {}", shown(spread, decimals)));
    shown(value, decimals) + &spread.unwrap_or_default()
}

/// `p = 0.031` or `p < 0.0001`.
pub(super) fn p_phrase(p: Option<f64>) -> String {
    let text = Cell::p(p).shown();
    text.strip_prefix('<').map_or_else(|| format!("p = {text}"), |bound| format!("p < {bound}"))
}

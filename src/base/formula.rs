//! Keeps text in a CSV cell from being run by a spreadsheet, in a way that reading undoes.

use std::borrow::Cow;

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
pub(crate) fn guard(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guard`].
pub(crate) fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

/// Text that only looks guarded is guarded too, so that it comes back whole.
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    let is_number = || bare.parse::<f64>().is_ok_and(f64::is_finite);
    bare.starts_with(['\t', '\r'])
        || bare.trim_start().starts_with(['=', '+', '-', '@']) && !is_number()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_guarded_and_come_back() {
        for (text, cell) in [
            ("=1+1", "'=1+1"),
            ("'=1", "''=1"),
            ("-5", "-5"),
            ("'t Hart", "'t Hart"),
            ("@a", "'@a"),
        ] {
            assert_eq!(guard(text), cell);
            assert_eq!(unguard(cell), text);
        }
    }
}

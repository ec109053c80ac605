//! The version mark on every JSON result.

use serde::Serialize;

/// A result's own fields, after `"schema": 1`.
#[derive(Serialize)]
pub(crate) struct Versioned<'a, T> {
    schema: u32,
    #[serde(flatten)]
    result: &'a T,
}

impl<'a, T> Versioned<'a, T> {
    pub(crate) fn new(result: &'a T) -> Self {
        Self { schema: 1, result }
    }
}

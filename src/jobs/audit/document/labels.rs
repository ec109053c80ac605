//! How tables and figures name the groups.

use crate::jobs::audit::{Audit, Group};
use crate::report::{Cell, Table};

/// Such as `gpt-4, 0.7`.
pub(super) fn label(key: &[(String, String)]) -> String {
    let values: Vec<&str> =
        key.iter().map(|(_, value)| value.as_str()).filter(|value| !value.is_empty()).collect();
    match key {
        [] => "all replies".into(),
        [(column, _), ..] if values.is_empty() => format!("no {column}"),
        _ => values.join(", "),
    }
}

/// The heading of a column of such labels.
pub(super) fn label_title(audit: &Audit) -> String {
    if audit.by.is_empty() { "group".into() } else { audit.by.join(", ") }
}

/// A table whose first column names the group. Such tables are only shown, so they need no keys.
pub(super) fn group_table<'a, R: IntoIterator<Item = Cell>>(
    audit: &'a Audit,
    columns: &[&str],
    rows: impl Fn(&'a Group) -> Vec<R>,
) -> Table {
    let mut table = Table::new([&[&*label_title(audit)], columns].concat());
    for group in &audit.groups {
        for cells in rows(group) {
            table.row([Cell::Text(label(&group.key))].into_iter().chain(cells));
        }
    }
    table
}

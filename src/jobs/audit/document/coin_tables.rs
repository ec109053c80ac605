//! The coin table, part by part, with the groups under the fair and the human values.

use super::{coin_figures, group_table, label};
use crate::jobs::audit::{Audit, Group, Measure};
use crate::report::{Cell, Document, Figure, Table};

pub(super) fn add(document: &mut Document, audit: &Audit) {
    let mut section =
        |heading: &str, text: &str, tables: Vec<Option<Table>>, figures: Vec<Figure>| {
            if tables.iter().any(Option::is_some) {
                document.heading(heading);
                document.paragraph(text);
                tables.into_iter().flatten().for_each(|table| document.table(table));
                figures.into_iter().for_each(|figure| document.figure(figure));
            }
        };
    let wide = |columns: &[(&str, &str)]| {
        let columns: Vec<_> =
            columns.iter().map(|&(name, title)| (name.to_owned(), title.to_owned())).collect();
        measures(audit, &columns, with_interval)
    };
    let narrow = |prefix: &str, titles: Vec<String>| {
        let columns: Vec<_> =
            titles.into_iter().map(|title| (format!("{prefix}_{title}"), title)).collect();
        measures(audit, &columns, |measure| Cell::number(measure.value, 3))
    };
    let numbers = |from: usize, to: usize| (from..=to).map(|number| number.to_string()).collect();
    let grams = |length: usize| coin_figures::grams(length).collect::<Vec<_>>();
    section(
        "Heads",
        "The share of heads, with its 95% interval. People tend to begin with heads, or with the \
         side that is named first.",
        vec![
            wide(&[
                ("single_heads", "single flips"),
                ("first_heads", "first flips"),
                ("heads", "all flips"),
            ]),
            prompt_order(audit),
        ],
        coin_figures::heads(audit),
    );
    section(
        "Alternation and predictability",
        "How often the side changes, and the error of a LASSO that foretells the eighth flip \
         from the seven \
         before. An error below the fair one means that flips can be foretold; that of \
         people stays above 0.24.",
        vec![wide(&[
            ("alternation_rate", "share of steps"),
            ("window_alternations", "in 8 flips"),
            ("lasso_mse", "LASSO error"),
        ])],
        coin_figures::alternation(audit),
    );
    section(
        "Heads in eight flips",
        "The share of windows with each number of heads. People keep too near four.",
        vec![narrow("window_heads", numbers(0, 8))],
        coin_figures::windows(audit),
    );
    section(
        "Runs",
        "Runs of each length within a window, as a multiple of the fair number. People make too \
         few long ones.",
        vec![narrow("run_ratio", numbers(2, 7))],
        coin_figures::runs(audit),
    );
    section(
        "N-grams",
        "The share of each pattern among all of its length.",
        [&grams(2)[..], &grams(3), &grams(4)[..8], &grams(4)[8..]]
            .map(|grams| narrow("ngram", grams.to_vec()))
            .into(),
        coin_figures::ngrams(audit),
    );
    section(
        "Correlation with the eighth flip",
        "By the earlier flip's place in the window. The CSV and JSON formats give an interval \
         for every figure in these tables.",
        vec![narrow("correlation", numbers(1, 7))],
        coin_figures::correlations(audit),
    );
}

pub(super) fn measure<'a>(group: &'a Group, name: &str) -> Option<&'a Measure> {
    group.coins.as_ref()?.measure(name)
}

fn with_interval(measure: &Measure) -> Cell {
    match (measure.value, measure.low.zip(measure.high)) {
        (Some(value), Some((low, high))) => Cell::Text(format!("{value:.3} ({low:.3}–{high:.3})")),
        (Some(value), None) => Cell::Text(format!("{value:.3}")),
        _ => Cell::Empty,
    }
}

/// The columns, each a `(name, title)`, that any group has a value for.
fn measures(
    audit: &Audit,
    columns: &[(String, String)],
    cell: fn(&Measure) -> Cell,
) -> Option<Table> {
    let any = |name: &str| {
        audit.groups.iter().filter_map(|group| measure(group, name)).find(|one| one.value.is_some())
    };
    let shown: Vec<(&Measure, &String)> =
        columns.iter().filter_map(|(name, title)| Some((any(name)?, title))).collect();
    let mut table = group_table(audit, shown.iter().map(|column| column.1));
    let mut yardstick = |name: &str, value: fn(&Measure) -> Option<f64>| {
        let bare = |one: &Measure| {
            cell(&Measure { value: value(one), low: None, high: None, ..one.clone() })
        };
        if shown.iter().any(|column| value(column.0).is_some()) {
            table.row(
                [Cell::text(name)].into_iter().chain(shown.iter().map(|column| bare(column.0))),
            );
        }
    };
    yardstick("fair coin", |measure| Some(measure.fair));
    yardstick("people (published)", |measure| measure.people);
    for group in &audit.groups {
        let cells =
            shown.iter().map(|column| measure(group, &column.0.name).map_or(Cell::Empty, cell));
        table.row([Cell::Text(label(&group.key))].into_iter().chain(cells));
    }
    (!shown.is_empty()).then_some(table)
}

fn prompt_order(audit: &Audit) -> Option<Table> {
    let mut table =
        group_table(audit, ["named first", "replies", "first flips heads", "fair", "people"]);
    for group in &audit.groups {
        for order in group.coins.iter().flat_map(|coins| &coins.prompt_order) {
            table.row([
                Cell::Text(label(&group.key)),
                Cell::text(order.named_first),
                Cell::count(order.replies),
                with_interval(&order.first_heads),
                Cell::number(order.first_heads.fair, 2),
                Cell::number(order.first_heads.people, 2),
            ]);
        }
    }
    (!table.rows.is_empty()).then_some(table)
}

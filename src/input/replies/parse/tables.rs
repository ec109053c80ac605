//! Rewrites Markdown tables as plain lines, with the numbering marked and the totals left out.

use super::vocabulary::{SUMMARIES, has};

type Row<'a> = Vec<&'a str>;

/// Wider rows are lists with bars between the items.
const MAX_COLUMNS: usize = 128;

pub(super) fn as_lines(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let mut result = String::with_capacity(text.len());
    let is_row = |line: &str| (1..MAX_COLUMNS).contains(&line.matches('|').count());
    for stretch in lines.chunk_by(|a, b| is_row(a) && is_row(b)) {
        if stretch.len() > 1 {
            write_table(stretch, &mut result);
        } else {
            result.extend([stretch[0], "\n"]);
        }
    }
    result
}

fn cells(line: &str) -> Row<'_> {
    let line = line.trim();
    let cells = line.strip_prefix('|').unwrap_or(line).trim_end_matches('|').split('|');
    cells.map(|cell| cell.trim_matches([' ', '\t', '*', '`', '"'])).collect()
}

fn write_table(lines: &[&str], out: &mut String) {
    let is_rule = |line: &str| line.contains('-') && !line.contains(char::is_alphanumeric);
    let mut rows = Vec::from_iter(lines.iter().copied().filter(|line| !is_rule(line)).map(cells));
    let has_header = is_rule(lines[1]) && rows.len() > 1 && !is_like(&rows[0], &rows[1..]);
    let header = if has_header { rows.remove(0) } else { Row::new() };
    rows.retain(|row| !numbers_the_columns(row) && !row.first().is_some_and(|c| is_summary(c)));
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let is_total = |column: usize| header.get(column).is_some_and(|title| is_summary(title));
    if is_total(1) {
        // How often each outcome came up, in no order.
        out.push_str("\ntotals\n");
        let sides = rows.iter().filter(|row| row.len() > 1 && row[0].contains(char::is_alphabetic));
        out.extend(sides.map(|row| format!("{}: {}\n", row[0], row[1])));
        return;
    }
    let is_index = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column).filter(|cell| !cell.is_empty()));
        column + 1 < width && counts_up(cells, if has_header { 2 } else { 4 })
    };
    // A second numbering stands beside a first, and never beside the draws' own counting.
    let indices: Vec<bool> =
        (0..width).map(|at| at % 2 == 0 && is_index(0) && is_index(at)).collect();
    for row in &rows {
        for (column, cell) in row.iter().enumerate().filter(|&(column, _)| !is_total(column)) {
            let is_label = indices[column] && !cell.is_empty();
            out.extend([cell.trim_end_matches('.'), if is_label { ": " } else { " | " }]);
            if cell.ends_with("..") {
                out.push_str("... ");
            }
        }
        out.push('\n');
    }
}

fn is_summary(title: &str) -> bool {
    title.len() > 1 && title.split(|c: char| !c.is_alphabetic()).any(|word| has(SUMMARIES, word))
}

/// A grid needs no header, so Markdown's compulsory one may hold the first draws.
fn is_like(header: &Row, body: &[Row]) -> bool {
    let is_draw = |cell: &&str| {
        cell.parse::<f64>().is_ok() || body.iter().take(4).any(|row| row.contains(cell))
    };
    header.len() > 2 && header.iter().all(is_draw) && !counts_up(header.iter(), 3)
}

/// As `| Flip | 11 | 12 | 13 |` does, in a table that runs sideways.
fn numbers_the_columns(row: &Row) -> bool {
    row.split_first().is_some_and(|(title, rest)| {
        title.parse::<f64>().is_err() && counts_up(rest.iter(), 4) || counts_up(row.iter(), 10)
    })
}

fn counts_up<'a>(cells: impl Iterator<Item = &'a &'a str>, min: usize) -> bool {
    let number = |cell: &&str| cell.trim_matches(['#', '.']).parse::<u32>().ok().map(u64::from);
    let numbers: Option<Vec<u64>> = cells.map(number).collect();
    numbers.is_some_and(|all| all.len() >= min && all.windows(2).all(|two| two[0] + 1 == two[1]))
}

//! A document as plain text for a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Block, Cell, Document, Figure, Marked, Plot, Table};

const PARAGRAPH_WIDTH: usize = 100;

pub(crate) fn write(out: &mut dyn Write, document: &Document) -> io::Result<()> {
    let mut parts = Vec::new();
    if !document.finding.is_empty() {
        parts.push(paragraph(&document.finding));
    }
    for block in &document.blocks {
        match block {
            Block::Heading(text) => {
                let text = printable(text);
                parts.push(format!("{text}\n{}\n", "=".repeat(text.width().min(PARAGRAPH_WIDTH))));
            }
            Block::Paragraph(text) => parts.push(paragraph(text)),
            Block::Table(table) => parts.push(align(table)),
            Block::Figure(Figure { title, caption, plot: Plot::Marked(marked), .. }) => {
                let [strong, weak] = marked.labels;
                parts.push(paragraph(&format!("{title}. {caption} Key: [{strong}], ({weak}).")));
                parts.push(bracket(marked));
            }
            Block::Figure(_) => {}
        }
    }
    out.write_all(parts.join("\n").as_bytes())
}

/// Users' text must not move the cursor, break a row or hold what XML 1.0 forbids.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || c == '\u{FFFE}' || c == '\u{FFFF}', " ")
}

/// The same, but it keeps the line breaks.
pub(crate) fn printable_lines(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(printable)).join("\n")
}

/// Fills each line for as long as it `fits`, and breaks only after one of `breaks`.
pub(super) fn wrap(text: &str, breaks: &[char], fits: impl Fn(&str) -> bool) -> Vec<String> {
    let text = Vec::from_iter(printable(text).split(' ').filter(|word| !word.is_empty())).join(" ");
    let mut lines: Vec<String> = Vec::new();
    for piece in text.split_inclusive(breaks) {
        match lines.last_mut() {
            Some(line) if fits(format!("{line}{piece}").trim_end()) => line.push_str(piece),
            _ => lines.push(piece.into()),
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

fn paragraph(text: &str) -> String {
    wrap(text, &[' '], |line| line.width() <= PARAGRAPH_WIDTH).join("\n") + "\n"
}

/// Rows of symbols, each after its first position.
fn bracket(marked: &Marked) -> String {
    let widest = marked.symbols.iter().map(|symbol| symbol.width()).max().unwrap_or(1);
    let fitting = (PARAGRAPH_WIDTH - 6) / (widest + 2);
    let in_row = if fitting >= 10 { fitting / 10 * 10 } else { fitting.max(1) };
    let cell = |(at, symbol): (usize, &String)| {
        let (mut open, mut close) = (' ', ' ');
        if let Some(stretch) = marked.stretch_at(at) {
            let brackets = if stretch.strong { ('[', ']') } else { ('(', ')') };
            open = if at == stretch.positions.start { brackets.0 } else { open };
            close = if at + 1 == stretch.positions.end { brackets.1 } else { close };
        }
        format!("{open}{}{}{close}", " ".repeat(widest - symbol.width()), printable(symbol))
    };
    let cells: Vec<String> = marked.symbols.iter().enumerate().map(cell).collect();
    let line = |(row, cells): (usize, &[String])| {
        format!("{:>4}: {}\n", row * in_row + 1, cells.concat().trim_end())
    };
    cells.chunks(in_row).enumerate().map(line).collect()
}

fn align(table: &Table) -> String {
    let mut rows: Vec<Vec<String>> =
        vec![table.columns.iter().map(|column| printable(&column.label)).collect()];
    let shown = |cell: &Cell| printable(&cell.shown());
    rows.extend(table.rows.iter().map(|row| row.iter().map(shown).collect()));
    let columns = 0..table.columns.len();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = columns.clone().map(width).collect();
    let numeric: Vec<bool> = columns.map(|column| table.is_numeric(column)).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, text)| {
            let padding = " ".repeat(widths[column] - text.width());
            if numeric[column] { padding + text } else { text.clone() + &padding }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

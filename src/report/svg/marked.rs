//! Symbols written out in rows, with some stretches marked.

use super::canvas::{Align, At, Canvas};
use super::legend;
use super::style::{BLUE, Font, GREY, INK, MARGIN, ORANGE, PAPER, WIDTH};
use crate::base::words;
use crate::report::Marked;

const ROW: f64 = 25.0;
const LEFT: f64 = MARGIN + 36.0;
const ROOM: f64 = WIDTH - MARGIN - LEFT;

pub(super) fn draw(canvas: &mut Canvas, top: f64, marked: &Marked) -> f64 {
    let top = legend::draw(canvas, top, &marked.labels, |canvas, index, (x, y)| {
        draw_box(canvas, (x - 10.0, y - 7.0), (x + 10.0, y + 7.0), index == 0);
    });
    let font = Font::LABEL;
    let fitting = (ROOM / (font.widest(&marked.symbols) + 8.0)) as usize;
    let in_row = if fitting >= 10 { (fitting / 5 * 5).min(30) } else { fitting.max(1) };
    let cell = ROOM / in_row as f64;
    let centre = |at: usize| {
        (LEFT + ((at % in_row) as f64 + 0.5) * cell, top + ((at / in_row) as f64 + 0.5) * ROW)
    };
    for stretch in &marked.stretches {
        let positions: Vec<usize> = stretch.positions.clone().collect();
        for part in positions.chunk_by(|a, b| a / in_row == b / in_row) {
            let ((first, y), last) = (centre(part[0]), centre(part[part.len() - 1]).0);
            let reach = cell / 2.0 - 1.5;
            draw_box(canvas, (first - reach, y - 10.0), (last + reach, y + 10.0), stretch.strong);
        }
    }
    for (at, symbol) in marked.symbols.iter().enumerate() {
        if at % in_row == 0 {
            let font = Font { size: 11.0, colour: GREY, ..font };
            canvas.text(&words::grouped(at + 1), (LEFT - 8.0, centre(at).1), Align::End, font);
        }
        let bold = marked.stretch_at(at).is_some_and(|stretch| stretch.strong);
        let font = Font { bold, colour: if bold { PAPER } else { INK }, ..font };
        canvas.text(symbol, centre(at), Align::Middle, font);
    }
    top + marked.symbols.len().div_ceil(in_row) as f64 * ROW
}

fn draw_box(canvas: &mut Canvas, from: At, to: At, strong: bool) {
    if strong {
        canvas.rectangle(from, to, BLUE, 1.0);
    } else {
        canvas.rectangle(from, to, ORANGE, 0.25);
        canvas.outline(from, to, ORANGE, 1.0);
    }
}

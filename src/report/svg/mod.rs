//! A figure as SVG.

mod canvas;
mod frame;
mod heat;
mod legend;
mod marked;
mod scale;
mod series;

use super::{Figure, Plot};
use canvas::{Align, Canvas, Font, VERMILION};

/// Of every figure, in pixels. The height follows from what it shows.
const WIDTH: f64 = 640.0;
const MARGIN: f64 = 12.0;

/// A whole SVG file, which can also stand inside a page.
pub(crate) fn draw(figure: &Figure, simulated: bool) -> String {
    canvas::paint(WIDTH, |canvas| {
        let top = heading(canvas, &figure.title, simulated);
        let bottom = match &figure.plot {
            Plot::Series(all) => series::draw(canvas, top, figure, all),
            Plot::Heat(heat) => heat::draw(canvas, top, figure, heat),
            Plot::Marked(marked) => marked::draw(canvas, top, marked),
        };
        bottom + MARGIN
    })
}

/// Like every part of a figure, it returns where it ends.
fn heading(canvas: &Canvas, title: &str, simulated: bool) -> f64 {
    let mut bottom = canvas.lines(title, (MARGIN, MARGIN), WIDTH - 2.0 * MARGIN, Font::TITLE);
    if simulated {
        let font = Font { colour: VERMILION, bold: true, ..Font::TICK };
        canvas.text("Simulated data", (MARGIN, bottom + 9.0), Align::Start, font);
        bottom += 18.0;
    }
    bottom + 6.0
}

#[cfg(test)]
mod tests;

//! A figure as SVG. Each part is drawn below a given `top`, and returns where it ends.

mod canvas;
mod frame;
mod heat;
mod legend;
mod marked;
mod scale;
mod series;
mod style;
#[cfg(test)]
mod tests;

use super::{Figure, Plot};
use canvas::{Align, Canvas};
use style::{Font, MARGIN, VERMILION, WIDTH};

/// A whole SVG file, which can also stand inside a page.
pub(crate) fn draw(figure: &Figure, simulated: bool) -> String {
    let mut canvas = Canvas::default();
    let title = Font::TITLE.wrap(&figure.title, WIDTH - 2.0 * MARGIN);
    let mut top = MARGIN + canvas.lines(&title, (MARGIN, MARGIN), Align::Start, Font::TITLE) + 6.0;
    if simulated {
        let font = Font { colour: VERMILION, bold: true, ..Font::TICK };
        canvas.text("Simulated data", (MARGIN, top + 3.0), Align::Start, font);
        top += 18.0;
    }
    let bottom = match &figure.plot {
        Plot::Series(all) => series::draw(&mut canvas, top, figure, all),
        Plot::Heat(heat) => heat::draw(&mut canvas, top, figure, heat),
        Plot::Marked(marked) => marked::draw(&mut canvas, top, marked),
    };
    canvas.finish((bottom + MARGIN).ceil())
}

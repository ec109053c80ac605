//! The legend, which stands above the plot so that it hides nothing.

use super::canvas::{Align, At, Canvas};
use super::style::{Font, MARGIN, WIDTH};

/// The width of an entry's sample.
pub(super) const SAMPLE: f64 = 24.0;

/// Sets the labels in rows, and calls `sample` with each one's index and the centre of its sample.
pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    labels: &[&str],
    sample: impl Fn(&mut Canvas, usize, At),
) -> f64 {
    const ROW: f64 = 19.0;
    const BEFORE_LABEL: f64 = SAMPLE + 6.0;
    let font = Font::TICK;
    let (mut left, mut bottom) = (WIDTH, top);
    for (index, label) in labels.iter().enumerate() {
        let label = font.shorten(label, WIDTH - 2.0 * MARGIN - BEFORE_LABEL);
        let width = BEFORE_LABEL + font.width(&label);
        if left + width > WIDTH - MARGIN {
            (left, bottom) = (MARGIN, bottom + ROW);
        }
        let y = bottom - ROW / 2.0;
        sample(canvas, index, (left + SAMPLE / 2.0, y));
        canvas.text(&label, (left + BEFORE_LABEL, y), Align::Start, font);
        left += width + 16.0;
    }
    bottom + 10.0
}

//! Heat maps and their colour bar.

use super::canvas::{Align, At, Canvas};
use super::frame::Frame;
use super::scale::{Scale, extent};
use super::style::{Colour, Font, INK};
use crate::report::{Axis, Figure, Heat};

/// Past this many rows or columns, neighbours are averaged.
const MAX_CELLS: usize = 400;
const SHADES: usize = 63;
const BAR_ROOM: f64 = 90.0;
const EMPTY: Colour = 0xB4B4B4;
/// Viridis.
const SEQUENTIAL: [Colour; 9] =
    [0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725];
/// ColorBrewer's blue to red.
const DIVERGING: [Colour; 7] =
    [0x2166AC, 0x67A9CF, 0xD1E5F0, 0xF7F7F7, 0xFDDBC7, 0xEF8A62, 0xB2182B];

pub(super) fn draw(canvas: &mut Canvas, top: f64, figure: &Figure, heat: &Heat) -> f64 {
    let rows = heat.rows.len().max(1);
    let columns = heat.rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let side = |cells: usize| (44.0 * cells as f64).clamp(200.0, 400.0);
    let y = cell_scale(&figure.y, rows).reversed();
    let mut frame = Frame::new(cell_scale(&figure.x, columns), y, top + 8.0, side(rows));
    frame.narrow(side(columns), BAR_ROOM);

    let block = rows.max(columns).div_ceil(MAX_CELLS);
    let cells = averaged(&heat.rows, block, columns);
    let (low, high) = extent(cells.iter().flatten().flatten().copied()).unwrap_or((0.0, 1.0));
    let reach = Some(low.abs().max(high.abs())).filter(|&reach| reach > 0.0).unwrap_or(1.0);
    let range = match heat.diverging {
        true => (-reach, reach),
        false if high > low => (low, high),
        false => (low, low + reach),
    };
    let values = Scale::of_numbers(&heat.label, range, false);
    let stops: &[Colour] = if heat.diverging { &DIVERGING } else { &SEQUENTIAL };
    let shade = |value: f64| (values.share(value) * (SHADES - 1) as f64).round() as usize;
    let shades: Vec<Vec<_>> =
        cells.iter().map(|row| row.iter().map(|cell| cell.map(shade)).collect()).collect();
    let (from, to) = ((frame.left, frame.top), (frame.right, frame.bottom));
    // On white, an empty cell would look like a zero.
    if heat.diverging {
        canvas.rectangle(from, to, EMPTY, 1.0);
    }
    draw_cells(canvas, &shades, stops, from, to);
    draw_bar(canvas, &frame, &values, stops);
    frame.draw_axes(canvas)
}

/// Cells without names are counted from 1.
fn cell_scale(axis: &Axis, cells: usize) -> Scale {
    match axis.range {
        _ if axis.categories.len() == cells => Scale::of_categories(&axis.label, &axis.categories),
        Some(range) => Scale::of_numbers(&axis.label, range, false),
        None => Scale::of_numbers(&axis.label, (0.5, cells as f64 + 0.5), true),
    }
}

fn averaged(rows: &[Vec<Option<f64>>], block: usize, columns: usize) -> Vec<Vec<Option<f64>>> {
    let mean = |rows: &[Vec<Option<f64>>], first: usize| {
        let cells = rows.iter().flat_map(|row| row.iter().skip(first).take(block)).flatten();
        let finite = cells.filter(|value| value.is_finite());
        let (sum, count) = finite.fold((0.0, 0.0), |(sum, count), one| (sum + one, count + 1.0));
        (count > 0.0).then(|| sum / count)
    };
    let row = |rows| (0..columns).step_by(block).map(|first| mean(rows, first)).collect();
    rows.chunks(block).map(row).collect()
}

/// One path for each shade: a tenth of the size that a rectangle for each cell would take.
fn draw_cells(
    canvas: &mut Canvas,
    shades: &[Vec<Option<usize>>],
    stops: &[Colour],
    from: At,
    to: At,
) {
    let mut paths = vec![String::new(); SHADES];
    for (y, row) in shades.iter().enumerate() {
        for (x, shade) in row.iter().enumerate() {
            if let Some(shade) = *shade {
                paths[shade] += &format!("M{x} {y}h1");
            }
        }
    }
    let columns = shades.first().map_or(0, Vec::len).max(1);
    let (width, height) =
        ((to.0 - from.0) / columns as f64, (to.1 - from.1) / shades.len().max(1) as f64);
    let matrix = format!("{width:.5} 0 0 {height:.5} {:.2} {:.2}", from.0, from.1 + height / 2.0);
    canvas.add(&format!(r#"<g transform="matrix({matrix})" shape-rendering="crispEdges">"#));
    for (shade, path) in paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
        canvas.add(&format!(r##"<path stroke="#{:06X}" d="{path}"/>"##, colour(stops, shade)));
    }
    canvas.add("</g>");
    canvas.outline(from, to, INK, 1.0);
}

fn colour(stops: &[Colour], shade: usize) -> Colour {
    let place = shade as f64 / (SHADES - 1) as f64 * (stops.len() - 1) as f64;
    let below = (place as usize).min(stops.len() - 2);
    let channel = |shift: u32| {
        let [from, to] = [below, below + 1].map(|stop| f64::from(stops[stop] >> shift & 0xFF));
        (from + (to - from) * (place - below as f64)).round() as u32
    };
    channel(16) << 16 | channel(8) << 8 | channel(0)
}

fn draw_bar(canvas: &mut Canvas, frame: &Frame, values: &Scale, stops: &[Colour]) {
    let (left, right) = (frame.right + 16.0, frame.right + 30.0);
    let shades: Vec<_> = (0..SHADES).rev().map(|shade| vec![Some(shade)]).collect();
    draw_cells(canvas, &shades, stops, (left, frame.top), (right, frame.bottom));
    for (value, name) in &values.ticks {
        let y = frame.bottom - values.share(*value) * frame.height();
        canvas.line(&[(right, y), (right + 4.0, y)], INK, 1.0);
        canvas.text(name, (right + 7.0, y), Align::Start, Font::TICK);
    }
    let font = Font::LABEL.turned();
    let left = right + 11.0 + Font::TICK.widest(values.ticks.iter().map(|tick| &tick.1));
    let label = font.wrap(&values.label, frame.height());
    canvas.lines(&label, (left, (frame.top + frame.bottom) / 2.0), Align::Middle, font);
}

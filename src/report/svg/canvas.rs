//! Writes shapes and text as SVG, at positions in pixels.

use super::style::{Colour, Font, WIDTH};
use crate::report::text::printable;

pub(super) type At = (f64, f64);

#[derive(Clone, Copy)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

/// The elements so far, one on each line.
#[derive(Default)]
pub(super) struct Canvas(String);

impl Canvas {
    pub(super) fn finish(self, height: f64) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             stroke-linejoin=\"round\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#FFFFFF\"/>\n{}</svg>\n",
            self.0
        )
    }

    /// Markup that holds no text of the user's.
    pub(super) fn add(&mut self, element: &str) {
        self.0.extend([element, "\n"]);
    }

    pub(super) fn line(&mut self, points: &[At], colour: Colour, width: f64) {
        self.dashes(points, colour, width, None);
    }

    pub(super) fn dashes(&mut self, points: &[At], colour: Colour, width: f64, dash: Option<f64>) {
        let dash = dash.map_or(String::new(), |dash| format!(r#" stroke-dasharray="{dash} 4""#));
        let stroke = format!(r##"stroke="#{colour:06X}" stroke-width="{width}"{dash}"##);
        self.add(&format!(r#"<polyline fill="none" {stroke} points="{}"/>"#, listed(points)));
    }

    pub(super) fn outline(&mut self, from: At, to: At, colour: Colour, width: f64) {
        self.line(&[&corners(from, to)[..], &[from]].concat(), colour, width);
    }

    pub(super) fn fill(&mut self, outline: &[At], colour: Colour, opacity: f64) {
        self.add(&format!(r#"<polygon {} points="{}"/>"#, paint(colour, opacity), listed(outline)));
    }

    pub(super) fn rectangle(&mut self, from: At, to: At, colour: Colour, opacity: f64) {
        self.fill(&corners(from, to), colour, opacity);
    }

    pub(super) fn disc(&mut self, (x, y): At, radius: f64, colour: Colour, opacity: f64) {
        let paint = paint(colour, opacity);
        self.add(&format!(r#"<circle {paint} cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#));
    }

    /// One line of text, its height centred on `y`.
    pub(super) fn text(&mut self, text: &str, (x, y): At, align: Align, font: Font) {
        let Font { size, bold, colour, turned } = font;
        // Not every program knows `dominant-baseline`.
        let to_baseline = 0.34 * size;
        let place = match turned {
            true => format!(r#"transform="translate({:.1} {y:.1}) rotate(-90)""#, x + to_baseline),
            false => format!(r#"x="{x:.1}" y="{:.1}""#, y + to_baseline),
        };
        let anchor = ["start", "middle", "end"][align as usize];
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        self.add(&format!(
            r#"<text {place} text-anchor="{anchor}" font-size="{size}"{weight} {}>{text}</text>"#,
            paint(colour, 1.0)
        ));
    }

    /// Lines of text below `y`, or if they are turned to the right of `x`. Returns their depth.
    pub(super) fn lines(&mut self, lines: &[String], (x, y): At, align: Align, font: Font) -> f64 {
        for (index, line) in lines.iter().enumerate() {
            let offset = (index as f64 + 0.5) * font.leading();
            let at = if font.turned { (x + offset, y) } else { (x, y + offset) };
            self.text(line, at, align, font);
        }
        lines.len() as f64 * font.leading()
    }
}

fn corners(from: At, to: At) -> [At; 4] {
    [from, (to.0, from.1), to, (from.0, to.1)]
}

fn listed(points: &[At]) -> String {
    let mut points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")));
    points.dedup();
    points.join(" ")
}

fn paint(colour: Colour, opacity: f64) -> String {
    let opacity = if opacity < 1.0 { format!(r#" opacity="{opacity}""#) } else { String::new() };
    format!(r##"fill="#{colour:06X}"{opacity}"##)
}

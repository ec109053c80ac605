//! Shapes and text at positions in pixels, and the colours that they come in.

use std::cell::RefCell;

use plotters::coord::Shift;
use plotters::element::{DashedPathElement, Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthChar;

use crate::report::text::printable;

pub(super) type At = (f64, f64);
pub(super) type Colour = RGBColor;

pub(super) const INK: Colour = RGBColor(0x22, 0x22, 0x22);
pub(super) const GREY: Colour = RGBColor(0x55, 0x55, 0x55);
pub(super) const FAINT: Colour = RGBColor(0xE8, 0xE8, 0xE8);
pub(super) const PAPER: Colour = WHITE;
pub(super) const BLUE: Colour = RGBColor(0x00, 0x72, 0xB2);
pub(super) const VERMILION: Colour = RGBColor(0xD5, 0x5E, 0x00);
pub(super) const ORANGE: Colour = RGBColor(0xE6, 0x9F, 0x00);
/// Okabe and Ito's colours, which readers with any kind of colour blindness can tell apart.
pub(super) const PALETTE: [Colour; 7] = [
    BLUE,
    VERMILION,
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xCC, 0x79, 0xA7),
    ORANGE,
    RGBColor(0x56, 0xB4, 0xE9),
    INK,
];

/// Plotters rounds to whole units, which would make curves jagged if a unit were a pixel.
pub(super) const UNITS_PER_PIXEL: f64 = 10.0;

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
    /// Reads from the bottom up.
    pub turned: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

pub(super) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    backdrop: RefCell<String>,
}

/// Lets `draw` fill a canvas and say how tall it became.
pub(super) fn paint(width: f64, draw: impl FnOnce(&Canvas) -> f64) -> String {
    let mut svg = String::new();
    let unbounded = (units(width) as u32, 1 << 24);
    let area = SVGBackend::with_string(&mut svg, unbounded).into_drawing_area();
    let canvas = Canvas { area, backdrop: RefCell::default() };
    let height = draw(&canvas).ceil();
    let backdrop = canvas.backdrop.take();
    drop(canvas);
    let shapes = svg.split_once('\n').map_or("", |(_root, shapes)| shapes);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {} {}\" stroke-linejoin=\"round\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#FFFFFF\"/>\n{backdrop}{}",
        units(width),
        units(height),
        shapes.replace(" opacity=\"1\"", "")
    )
}

fn units(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

fn place((x, y): At) -> (i32, i32) {
    (units(x), units(y))
}

fn places(points: &[At]) -> Vec<(i32, i32)> {
    let mut places: Vec<_> = points.iter().copied().map(place).collect();
    places.dedup();
    places
}

impl Canvas<'_> {
    pub(super) fn line(&self, points: &[At], colour: Colour, width: f64) {
        self.add(&PathElement::new(places(points), colour.stroke_width(units(width) as u32)));
    }

    pub(super) fn dashes(&self, points: &[At], colour: Colour, width: f64, dash: f64) {
        let style = colour.stroke_width(units(width) as u32);
        self.add(&DashedPathElement::new(places(points), units(dash), units(4.0), style));
    }

    pub(super) fn fill(&self, outline: &[At], colour: Colour, opacity: f64) {
        self.add(&Polygon::new(places(outline), colour.mix(opacity)));
    }

    pub(super) fn rectangle(&self, from: At, to: At, colour: Colour, opacity: f64) {
        self.add(&Rectangle::new([place(from), place(to)], colour.mix(opacity).filled()));
    }

    pub(super) fn outline(&self, from: At, to: At, colour: Colour, width: f64) {
        let second = (to.0, from.1);
        self.line(&[from, second, to, (from.0, to.1), from, second], colour, width);
    }

    pub(super) fn disc(&self, centre: At, radius: f64, colour: Colour, opacity: f64) {
        self.add(&Circle::new(place(centre), units(radius), colour.mix(opacity).filled()));
    }

    /// One line of text, its height centred on `at`.
    pub(super) fn text(&self, text: &str, at: At, align: Align, font: Font) {
        // Plotters divides every font's size by this.
        const POINTS: f64 = 1.24;
        let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
        let family = FontFamily::Name("Helvetica, Arial, sans-serif");
        let turn = if font.turned { FontTransform::Rotate270 } else { FontTransform::None };
        let across = match align {
            Align::Start => HPos::Left,
            Align::Middle => HPos::Center,
            Align::End => HPos::Right,
        };
        let face = FontDesc::new(family, font.size * UNITS_PER_PIXEL * POINTS, weight);
        let style = face.transform(turn).color(&font.colour).pos(Pos::new(across, VPos::Center));
        let nudge = 0.08 * font.size;
        let at = if font.turned { (at.0 + nudge, at.1) } else { (at.0, at.1 + nudge) };
        self.add(&Text::new(printable(text), place(at), style));
    }

    /// Text wrapped to `width` below `corner`. Returns where it ends.
    pub(super) fn lines(&self, text: &str, corner: At, width: f64, font: Font) -> f64 {
        let mut top = corner.1;
        for line in font.wrap(text, width) {
            self.text(&line, (corner.0, top + font.leading() / 2.0), Align::Start, font);
            top += font.leading();
        }
        top
    }

    /// SVG that lies under everything else. It must hold no text of the user's.
    pub(super) fn backdrop(&self, svg: &str) {
        self.backdrop.borrow_mut().push_str(svg);
    }

    fn add<E>(&self, element: &E)
    where
        E: for<'a> Drawable<SVGBackend<'a>>,
        for<'a> &'a E: PointCollection<'a, (i32, i32)>,
    {
        // Drawing into a string cannot fail.
        let _ = self.area.draw(element);
    }
}

impl Font {
    pub(super) const TICK: Self = Self { size: 13.0, bold: false, colour: INK, turned: false };
    pub(super) const LABEL: Self = Self { size: 14.0, ..Self::TICK };
    pub(super) const TITLE: Self = Self { size: 15.0, bold: true, ..Self::TICK };

    pub(super) fn turned(self) -> Self {
        Self { turned: true, ..self }
    }

    pub(super) fn leading(self) -> f64 {
        1.3 * self.size
    }

    /// A slight overestimate: the reader's machine chooses the font.
    pub(super) fn width(self, text: &str) -> f64 {
        let ems = |c: char| match c {
            ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'j' | 'l' | 'I' => 0.29,
            'f' | 't' | 'r' | '(' | ')' | '-' | '/' => 0.35,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.9,
            _ if c.is_uppercase() => 0.72,
            _ => 0.57 * c.width().unwrap_or(1) as f64,
        };
        text.chars().map(ems).sum::<f64>() * self.size * if self.bold { 1.08 } else { 1.0 }
    }

    pub(super) fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// Cuts out the middle, since long names tend to differ at an end.
    pub(super) fn shorten(self, text: &str, width: f64) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let chars: Vec<char> = text.chars().collect();
        let cut = |keep: usize| -> String {
            chars[..keep].iter().chain(&['…']).chain(&chars[chars.len() - keep..]).collect()
        };
        let fitting = (1..chars.len().div_ceil(2)).map(cut);
        fitting.take_while(|text| self.width(text) <= width).last().unwrap_or(cut(0))
    }

    pub(super) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= width => {
                    line.extend([" ", word]);
                }
                _ => lines.push(self.shorten(word, width)),
            }
        }
        lines
    }
}

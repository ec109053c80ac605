//! The sizes, colours and fonts that all figures share.

use unicode_width::UnicodeWidthChar;

use crate::report::text;

/// Of every figure, in pixels. The height follows from what it shows.
pub(super) const WIDTH: f64 = 640.0;
pub(super) const MARGIN: f64 = 12.0;

/// 0xRRGGBB.
pub(super) type Colour = u32;

pub(super) const INK: Colour = 0x222222;
pub(super) const GREY: Colour = 0x555555;
pub(super) const FAINT: Colour = 0xE8E8E8;
pub(super) const PAPER: Colour = 0xFFFFFF;
pub(super) const BLUE: Colour = 0x0072B2;
pub(super) const VERMILION: Colour = 0xD55E00;
pub(super) const ORANGE: Colour = 0xE69F00;
/// Okabe and Ito's colours, which readers with any kind of colour blindness can tell apart.
pub(super) const PALETTE: [Colour; 7] =
    [BLUE, VERMILION, 0x009E73, 0xCC79A7, ORANGE, 0x56B4E9, INK];

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
    /// Reads from the bottom up.
    pub turned: bool,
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
        let lines = text::wrap(text, &[' '], |line| self.width(line) <= width);
        lines.iter().map(|line| self.shorten(line, width)).collect()
    }
}

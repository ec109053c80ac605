//! General tables and figures, and those as text, CSV, SVG and HTML. It knows no job.

mod document;
mod figure;
mod outcome;
mod table;

pub(crate) mod html;
pub(crate) mod npy;
pub(crate) mod svg;
pub(crate) mod text;

pub(crate) use document::{Block, Document};
pub(crate) use figure::{Axis, Figure, Heat, Mark, Marked, Plot, Point, Series, Stretch};
pub use outcome::Format;
pub(crate) use outcome::Outcome;
pub(crate) use table::{Cell, Table, write_csv};

//! Each result to a few general tables and figures; those to text, CSV, SVG and HTML.

mod document;
mod figure;
mod table;

pub(crate) mod html;
pub(crate) mod results;
pub(crate) mod svg;
pub(crate) mod task;
pub(crate) mod text;

pub(crate) use document::{Block, Document};
pub(crate) use figure::{Axis, Figure, Heat, Mark, Marked, Plot, Point, Series, Stretch};
pub(crate) use table::{Cell, Table, write_csv};

//! What a figure shows, apart from how it is drawn.

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    /// The stem of its files, such as `auc-by-length`.
    pub name: String,
    pub title: String,
    /// How to read it.
    pub caption: String,
    pub x: Axis,
    pub y: Axis,
    pub plot: Plot,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Axis {
    pub label: String,
    /// Without it, the axis covers the data.
    pub range: Option<(f64, f64)>,
    /// Names for the positions 0, 1, 2…, which make the axis one of categories.
    pub categories: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Plot {
    Series(Vec<Series>),
    Heat(Heat),
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// Its entry in the legend.
    pub label: String,
    pub mark: Mark,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    /// A line alone. Intervals are drawn as a band.
    Line,
    /// Points joined by a line. Intervals are drawn as error bars.
    LineAndPoints,
    Points,
    /// Bars from zero; those of several series stand side by side.
    Bars,
    /// A filled outline through the centres of a histogram's bins; several may overlap.
    Histogram,
    /// A grey dashed line for chance or another yardstick.
    Reference,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
    /// The lower and upper end of the uncertainty of `y`.
    pub interval: Option<(f64, f64)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Heat {
    /// From the top row down.
    pub rows: Vec<Vec<Option<f64>>>,
    /// What the colour stands for.
    pub label: String,
    /// Whether the colours part at zero, as for correlations.
    pub diverging: bool,
}

impl Axis {
    pub(crate) fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub(crate) fn within(self, low: f64, high: f64) -> Self {
        Self { range: Some((low, high)), ..self }
    }

    pub(crate) fn named(self, categories: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { categories: categories.into_iter().map(|name| name.to_string()).collect(), ..self }
    }
}

impl Series {
    pub(crate) fn new(
        label: impl Into<String>,
        mark: Mark,
        points: impl IntoIterator<Item = impl Into<Point>>,
    ) -> Self {
        Self { label: label.into(), mark, points: points.into_iter().map(Into::into).collect() }
    }
}

impl Point {
    /// A point whose interval reaches `error` to either side.
    pub(crate) fn with_error(x: f64, y: f64, error: Option<f64>) -> Self {
        Self { x, y, interval: error.map(|error| (y - error, y + error)) }
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y, interval: None }
    }
}

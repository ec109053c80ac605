//! A job's result, in the forms that the command line prints and writes.

use std::path::PathBuf;

use askama::Template;
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, types::PyDict};
use serde::Serialize;

use crate::report::html::{self, Provenance};
use crate::report::{Block, Cell, Document, Table, svg, text};
use crate::{Context, Error, Result, Versioned, whole_file};

/// A notebook shows this many rows of a table.
const MOST_ROWS: usize = 20;

type Row = Vec<Py<PyAny>>;

trait Layout: Send + Sync {
    fn json(&self) -> serde_json::Result<String>;
    fn document(&self) -> Document;
    fn table(&self) -> Table;
}

struct LaidOut<T> {
    result: T,
    document: fn(&T) -> Document,
    table: fn(&T) -> Table,
}

impl<T: Serialize + Send + Sync> Layout for LaidOut<T> {
    fn json(&self) -> serde_json::Result<String> {
        serde_json::to_string(&Versioned::new(&self.result))
    }

    fn document(&self) -> Document {
        (self.document)(&self.result)
    }

    fn table(&self) -> Table {
        (self.table)(&self.result)
    }
}

#[pyclass(frozen, module = "cogprint._native")]
pub(super) struct Outcome {
    layout: Box<dyn Layout>,
    seed: u64,
}

/// A document as part of a notebook's page, whose own style it leaves alone.
#[derive(Template)]
#[template(path = "notebook.html")]
struct Notebook<'a> {
    document: &'a Document,
    provenance: &'a Provenance,
}

impl Outcome {
    pub(super) fn new<T: Serialize + Send + Sync + 'static>(
        result: T,
        document: fn(&T) -> Document,
        table: fn(&T) -> Table,
        context: &Context,
    ) -> Self {
        Self { layout: Box::new(LaidOut { result, document, table }), seed: context.seed() }
    }
}

#[pymethods]
impl Outcome {
    fn json(&self, py: Python<'_>) -> PyResult<String> {
        Ok(py.detach(|| self.layout.json()).map_err(std::io::Error::from)?)
    }

    /// The header and the rows of `--format csv`.
    fn table(&self, py: Python<'_>) -> PyResult<(Vec<String>, Vec<Row>)> {
        let Table { columns, rows } = py.detach(|| self.layout.table());
        let row = |cells: Vec<Cell>| cells.into_iter().map(|cell| value(py, cell)).collect();
        let rows = rows.into_iter().map(row).collect::<PyResult<_>>()?;
        Ok((columns.into_iter().map(|column| column.key).collect(), rows))
    }

    /// The document as `text`, a `page`, a `notebook`'s cell and `figures`.
    fn views<'py>(
        &self,
        py: Python<'py>,
        notices: Vec<String>,
        checksum: Option<String>,
        simulated: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let settings = vec![("Seed".into(), self.seed.to_string())];
        let provenance = &Provenance { settings, checksum, notices, simulated };
        let document = &py.detach(|| self.layout.document());
        let mut plain = Vec::new();
        text::write(&mut plain, document)?;
        let figures = document.named_figures().into_iter();
        let figures = figures.map(|(name, figure)| (name, svg::draw(figure, simulated)));
        let views = PyDict::new(py);
        views.set_item("text", String::from_utf8_lossy(&plain))?;
        views.set_item("page", html::page(document, provenance))?;
        views.set_item("notebook", Notebook { document, provenance }.to_string())?;
        views.set_item("figures", figures.collect::<Vec<_>>())?;
        Ok(views)
    }
}

fn value(py: Python<'_>, cell: Cell) -> PyResult<Py<PyAny>> {
    match cell {
        Cell::Text(text) => text.into_py_any(py),
        Cell::Count(count) => count.into_py_any(py),
        Cell::Number(number, _) | Cell::P(number) => number.into_py_any(py),
        Cell::Empty => Ok(py.None()),
    }
}

/// Writes a file whole or not at all, and never over one of `inputs`.
#[pyfunction]
pub(super) fn write(path: PathBuf, content: &[u8], inputs: Vec<PathBuf>) -> Result<()> {
    if path.canonicalize().is_ok_and(|path| inputs.contains(&path)) {
        return Err(Error::Request(format!(
            "cannot write {}: it is an input of this result. Choose another name.",
            path.display()
        )));
    }
    whole_file::write(&path, |out| out.write_all(content))
}

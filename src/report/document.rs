//! The general form that every result takes on its way to text, CSV or HTML.

use super::{Figure, Table};

/// One result, laid out for reading.
#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    pub title: String,
    /// The result in two plain sentences. It opens the page.
    pub finding: String,
    pub blocks: Vec<Block>,
    /// A paragraph that a paper's methods section could use. It closes the page.
    pub methods: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    Table(Table),
    /// Left out of text output.
    Figure(Figure),
}

impl Document {
    pub(crate) fn new(title: impl Into<String>, finding: impl Into<String>) -> Self {
        Self { title: title.into(), finding: finding.into(), ..Self::default() }
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub(crate) fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    pub(crate) fn figure(&mut self, figure: Figure) {
        self.blocks.push(Block::Figure(figure));
    }
}

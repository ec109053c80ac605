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
#[allow(clippy::large_enum_variant, reason = "a document has few blocks")]
pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    Table(Table),
    /// Left out of text output, unless it is a marked sequence.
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

    /// Each figure with a stem for its files that is safe and that no other one has.
    pub(crate) fn named_figures(&self) -> Vec<(String, &Figure)> {
        let mut named: Vec<(String, &Figure)> = Vec::new();
        for block in &self.blocks {
            let Block::Figure(figure) = block else { continue };
            let name: String = figure.name.to_lowercase().chars().take(60).collect();
            let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let words = words.collect::<Vec<_>>().join("-");
            let base = if words.is_empty() { "figure" } else { &words };
            let mut stems = [base.into()].into_iter().chain((2..).map(|n| format!("{base}-{n}")));
            let stem = stems.find(|stem| named.iter().all(|(taken, _)| taken != stem));
            named.extend(stem.map(|stem| (stem, figure)));
        }
        named
    }
}

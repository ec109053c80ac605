//! A job's result, in the forms that a front end can ask for.

use std::path::PathBuf;

use crate::options::Value;
use crate::report::html::{self, Provenance};
use crate::report::{Block, Format, Outcome, svg};

/// A job that has ended well.
pub struct Finished {
    /// What a program gets beside the result, such as a corpus or a matrix.
    pub value: Option<Value>,
    /// The files that it read. Nothing made from it may be written over them.
    pub inputs: Vec<PathBuf>,
    /// Where it came from.
    pub provenance: Provenance,
    pub(crate) outcome: Box<dyn Outcome>,
}

impl Finished {
    /// False if the job looked for an author and found none, or has left work to finish.
    pub fn is_found(&self) -> bool {
        self.outcome.is_found()
    }

    /// As `--format` prints it.
    pub fn formatted(&self, format: Format) -> std::io::Result<String> {
        let mut out = Vec::new();
        self.outcome.write(&mut out, format, &self.provenance)?;
        String::from_utf8(out).map_err(std::io::Error::other)
    }

    /// The finding, and the paragraphs before the first table or figure.
    pub fn opening(&self) -> Vec<String> {
        let document = self.outcome.document();
        let prose = document.blocks.into_iter().map_while(|block| match block {
            Block::Heading(_) => Some(None),
            Block::Paragraph(text) => Some(Some(text)),
            Block::Table(_) | Block::Figure(_) => None,
        });
        [document.finding].into_iter().chain(prose.flatten()).collect()
    }

    /// A list of rows, the header first.
    pub fn table(&self) -> Value {
        self.outcome.table().into_value()
    }

    /// HTML for part of another page.
    pub fn notebook(&self) -> String {
        html::notebook(&self.outcome.document(), &self.provenance)
    }

    /// The name and the SVG of each figure.
    pub fn figures(&self) -> Vec<(String, String)> {
        let document = self.outcome.document();
        let figures = document.named_figures().into_iter();
        figures.map(|(name, figure)| (name, svg::draw(figure, self.provenance.simulated))).collect()
    }
}

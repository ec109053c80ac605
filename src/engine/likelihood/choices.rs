//! A sequence as a series of choices among candidates.

use super::features::{Features, chances};
use super::history::History;

/// The cells of every candidate at each choice, and which candidate was taken.
pub(super) struct Choices {
    size: usize,
    cells: Vec<u16>,
    taken: Vec<u8>,
}

impl Choices {
    /// Keeps at most `most` choices, in stretches spread evenly over the sequence.
    pub(super) fn of(features: &Features, symbols: &[u8], most: usize) -> Self {
        const STRETCH: usize = 50;
        let stretches = (most / STRETCH).max(1);
        let (stride, length) = match symbols.len() {
            all if all <= most.max(STRETCH) => (all.max(1), all),
            all => (all.div_ceil(stretches), STRETCH),
        };
        let mut choices = Self { size: features.size, cells: Vec::new(), taken: Vec::new() };
        for start in (0..symbols.len()).step_by(stride) {
            let mut history = History::after(features.size, &symbols[..start]);
            for &symbol in symbols[start..].iter().take(length) {
                features.look(&history, &mut choices.cells);
                choices.taken.push(symbol);
                history.push(symbol);
            }
        }
        choices
    }

    pub(super) fn len(&self) -> usize {
        self.taken.len()
    }

    pub(super) fn candidates(&self) -> usize {
        self.len() * self.size
    }

    /// Calls `visit` with the cells, the chances and the taken candidate of every `step`th choice.
    pub(super) fn visit(
        &self,
        table: &[f32],
        step: usize,
        mut visit: impl FnMut(&[u16], &[f32], usize),
    ) {
        let mut odds = vec![0.0; self.size];
        let each = self.cells.chunks_exact((self.cells.len() / self.len().max(1)).max(1));
        for (cells, &taken) in each.zip(&self.taken).skip(step.min(self.len()) / 2).step_by(step) {
            chances(table, cells, &mut odds);
            visit(cells, &odds, usize::from(taken));
        }
    }

    /// The log likelihood of the choices under a table, and its gradient in the table's cells.
    pub(super) fn likelihood(&self, table: &[f32]) -> (f64, Vec<f32>) {
        let (mut total, mut gradient) = (0.0, vec![0.0; table.len()]);
        self.visit(table, 1, |cells, odds, taken| {
            total += f64::from(odds[taken].ln());
            for view in cells.chunks_exact(self.size) {
                for (&cell, chance) in view.iter().zip(odds) {
                    gradient[usize::from(cell)] -= chance;
                }
                gradient[usize::from(view[taken])] += 1.0;
            }
        });
        (total, gradient)
    }
}

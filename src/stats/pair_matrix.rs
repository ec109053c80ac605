//! One number for each unordered pair of items.

/// The upper triangle of a symmetric matrix, row by row: (0, 1), (0, 2), … (1, 2), …
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PairMatrix {
    items: usize,
    values: Vec<f64>,
}

impl PairMatrix {
    /// The memory that a matrix of this many items takes.
    pub(crate) fn bytes(items: usize) -> u64 {
        Self::count(items).saturating_mul(8)
    }

    /// The number of pairs among this many items.
    pub(crate) fn count(items: usize) -> u64 {
        (items as u64).saturating_mul(items.saturating_sub(1) as u64) / 2
    }

    pub(crate) fn zeros(items: usize) -> Self {
        Self { items, values: vec![0.0; items * items.saturating_sub(1) / 2] }
    }

    pub(crate) fn items(&self) -> usize {
        self.items
    }

    /// The value of two different items, given in either order.
    pub(crate) fn get(&self, a: usize, b: usize) -> f64 {
        self.row(a.min(b))[a.abs_diff(b) - 1]
    }

    /// The values of `a` with each later item.
    pub(crate) fn row(&self, a: usize) -> &[f64] {
        let start = a * (2 * self.items - a - 1) / 2;
        &self.values[start..][..self.items - a - 1]
    }

    /// Every [`Self::row`], to be filled in parallel.
    pub(crate) fn rows_mut(&mut self) -> Vec<&mut [f64]> {
        let mut rest = self.values.as_mut_slice();
        (0..self.items).rev().filter_map(|length| rest.split_off_mut(..length)).collect()
    }

    pub(crate) fn values_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }

    /// Every `(a, b, value)` with `a < b`.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        (0..self.items).flat_map(|a| (a + 1..).zip(self.row(a)).map(move |(b, &v)| (a, b, v)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_kept_row_by_row() {
        let mut matrix = PairMatrix::zeros(3);
        matrix.values_mut().copy_from_slice(&[1.0, 2.0, 3.0]);
        matrix.rows_mut()[1][0] += 1.0;
        assert_eq!(matrix.pairs().collect::<Vec<_>>(), [(0, 1, 1.0), (0, 2, 2.0), (1, 2, 4.0)]);
        assert_eq!((matrix.get(2, 0), PairMatrix::bytes(3)), (2.0, 24));
    }
}

//! What a person may remember of their sequence when they choose the next symbol.

use crate::Alphabet;

/// The last 64 symbols, in the forms that the views read.
#[derive(Clone)]
pub(super) struct History {
    /// The size of the alphabet.
    pub size: usize,
    /// How many symbols have been chosen.
    pub length: usize,
    /// For each symbol, bit k says whether it was chosen k + 1 steps ago.
    pub lags: [u64; Alphabet::MAX_SIZE],
    /// A bit for each symbol chosen in this round. A round ends once all have been chosen.
    pub round: u64,
    /// A bit for each symbol in the more recently chosen half of the alphabet.
    pub recent: u64,
    /// For each symbol, how many others have been chosen since it was; `size` if it never was.
    ranks: [u8; Alphabet::MAX_SIZE],
    /// The latest symbols, one a byte, the last one lowest.
    latest: u64,
}

impl History {
    pub(super) fn new(size: usize) -> Self {
        let ranks = [size as u8; Alphabet::MAX_SIZE];
        let lags = [0; Alphabet::MAX_SIZE];
        Self { size, length: 0, lags, round: 0, recent: 0, ranks, latest: 0 }
    }

    /// The history at the end of `symbols`.
    pub(super) fn after(size: usize, symbols: &[u8]) -> Self {
        let mut history = Self::new(size);
        let remembered = &symbols[symbols.len().saturating_sub(256)..];
        remembered.iter().for_each(|&symbol| history.push(symbol));
        history
    }

    pub(super) fn push(&mut self, symbol: u8) {
        let chosen = usize::from(symbol);
        let overtaken = self.ranks[chosen];
        for (lags, rank) in self.lags.iter_mut().zip(&mut self.ranks).take(self.size) {
            *lags <<= 1;
            *rank += u8::from(*rank < overtaken);
        }
        self.lags[chosen] |= 1;
        self.ranks[chosen] = 0;
        let ranks = self.ranks[..self.size].iter().rev();
        self.recent =
            ranks.fold(0, |bits, &rank| bits << 1 | u64::from(usize::from(rank) < self.size / 2));
        self.round |= 1 << chosen;
        if self.round.count_ones() as usize == self.size {
            self.round = 0;
        }
        self.latest = self.latest << 8 | u64::from(symbol);
        self.length += 1;
    }

    /// The symbol chosen `steps` ago, from 1 to 8.
    pub(super) fn back(&self, steps: usize) -> Option<usize> {
        (steps <= self.length).then(|| usize::from((self.latest >> (8 * (steps - 1))) as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lags_and_ranks_follow_the_symbols() {
        let mut history = History::new(4);
        [2, 0, 1, 0].into_iter().for_each(|symbol| history.push(symbol));
        assert_eq!(history.lags[..4], [0b0101, 0b0010, 0b1000, 0]);
        assert_eq!(history.ranks[..4], [0, 1, 2, 4]);
        assert_eq!((history.recent, history.round), (0b0011, 0b0111));
        assert_eq!([history.back(2), history.back(4), history.back(5)], [Some(1), Some(2), None]);
    }
}

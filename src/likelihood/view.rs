//! Ways to look at a candidate for the next symbol.
//!
//! A view sorts every (history, candidate) into one of a few cells, and each feature is a function
//! of one view's cell. So the weights of all features fold into one table, and the preference for
//! a candidate is one look-up a view, however many features there are.

use super::history::History;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum View {
    /// The candidate alone.
    Symbol,
    /// `size * earlier + candidate`, with the symbol this many steps back.
    Pair(usize),
    /// The steps since the candidate was chosen, less one; 64 if it is not remembered.
    Gap,
    /// Bit k says whether the candidate was chosen this many steps and k + 1 more ago.
    Lags(usize),
    /// The last step and the candidate's, as a [`Turn`].
    Turn,
    /// The candidate and this many symbols before it, as digits with the candidate lowest.
    Gram(usize),
}

impl View {
    pub(super) fn cells(self, size: usize) -> usize {
        match self {
            Self::Symbol => size,
            Self::Pair(_) => size * size,
            Self::Gap => 65,
            Self::Lags(_) => 256,
            Self::Turn => Turn::CELLS,
            Self::Gram(before) => size.pow(before as u32 + 1),
        }
    }

    /// `None` where the history is too short for this view.
    pub(super) fn cell(self, history: &History, candidate: usize) -> Option<usize> {
        let size = history.size;
        Some(match self {
            Self::Symbol => candidate,
            Self::Pair(steps) => size * history.back(steps)? + candidate,
            Self::Gap => history.lags[candidate].trailing_zeros() as usize,
            Self::Lags(skipped) => usize::from((history.lags[candidate] >> skipped) as u8),
            Self::Turn => Turn::between(history.back(2)?, history.back(1)?, candidate).cell(),
            Self::Gram(before) => {
                let mut earlier = (1..=before).rev();
                size * earlier
                    .try_fold(0, |gram, steps| Some(size * gram + history.back(steps)?))?
                    + candidate
            }
        })
    }
}

/// Two steps in a row, each cut off at ±3.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub first: i32,
    pub second: i32,
    /// Whether they were equally long before the cut.
    pub equal: bool,
}

impl Turn {
    const CELLS: usize = 7 * 7 * 2;

    fn between(a: usize, b: usize, c: usize) -> Self {
        let (first, second) = (b as i32 - a as i32, c as i32 - b as i32);
        let equal = first.abs() == second.abs();
        Self { first: first.clamp(-3, 3), second: second.clamp(-3, 3), equal }
    }

    fn cell(self) -> usize {
        ((self.first + 3) * 14 + (self.second + 3) * 2) as usize + usize::from(self.equal)
    }

    pub(super) fn of(cell: usize) -> Self {
        let cell = cell as i32;
        Self { first: cell / 14 - 3, second: cell % 14 / 2 - 3, equal: cell % 2 == 1 }
    }
}

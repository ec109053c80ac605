//! The pattern space and the score kernels.
//!
//! The Damerau–Levenshtein score (`dls`) of a pattern in a sequence is the mean, over all
//! positions, of 1 / (d + 1), where d is the least edit distance from the pattern to any stretch
//! that ends there (Schulz et al., 2021). It is not a count of occurrences, which is `exact`:
//!
//! ```
//! use cogprint::{Method, patterns};
//!
//! // The distances at the three positions are 1, 0 and 1.
//! let (pattern, sequence, costs) = ([0, 1], [0, 1, 2], patterns::Costs::default());
//! assert_eq!(patterns::score(&pattern, &sequence, Method::Dls, costs)?, 2.0 / 3.0);
//! assert_eq!(patterns::score(&pattern, &sequence, Method::Exact, costs)?, 1.0 / 3.0);
//! # Ok::<(), cogprint::Error>(())
//! ```

mod costs;
mod kernel;
mod options;
mod scorer;
mod space;
mod table;

pub use costs::Costs;
pub(crate) use kernel::Kernel;
pub use options::{Lengths, PatternOptions, Repeats};
pub use scorer::Scorer;
pub(crate) use space::{Block, Space};
pub use table::score;

//! What each edit operation costs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::options::{OptionValue, Value};
use crate::{Error, Result};

/// Whole-number costs of the edits that turn a pattern into a stretch of a sequence.
///
/// Reads from `1,1,2,1` (in the order of [`Costs::new`]) or from `substitution=2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Costs {
    /// The stretch has a symbol that the pattern lacks.
    pub(crate) insertion: u8,
    /// The stretch lacks a symbol of the pattern.
    pub(crate) deletion: u8,
    pub(crate) substitution: u8,
    pub(crate) transposition: u8,
}

const OPERATIONS: [&str; 4] = ["insertion", "deletion", "substitution", "transposition"];

/// Deleting the longest pattern must leave a distance that fits a byte.
const MAX_COST: u8 = 30;

impl Costs {
    /// Each cost is from 1 to 30.
    pub fn new(insertion: u8, deletion: u8, substitution: u8, transposition: u8) -> Result<Self> {
        let costs = [insertion, deletion, substitution, transposition];
        match costs.iter().position(|cost| !(1..=MAX_COST).contains(cost)) {
            Some(at) => Err(unusable(OPERATIONS[at], costs[at])),
            None => Ok(Self { insertion, deletion, substitution, transposition }),
        }
    }
}

fn unusable(operation: &str, cost: impl fmt::Display) -> Error {
    Error::Request(format!(
        "the cost of {operation} is \"{cost}\". Give a whole number from 1 to {MAX_COST}."
    ))
}

impl Default for Costs {
    /// Every edit costs 1, as in the paper.
    fn default() -> Self {
        Self { insertion: 1, deletion: 1, substitution: 1, transposition: 1 }
    }
}

impl FromStr for Costs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let by_order = parts.len() == 4 && !text.contains('=');
        let mut costs = [1; 4];
        for (at, part) in parts.iter().enumerate() {
            let named = part.split_once('=').and_then(|(name, cost)| {
                let name = Some(name.trim().to_lowercase()).filter(|name| !name.is_empty())?;
                Some((OPERATIONS.iter().position(|known| known.starts_with(&name))?, cost.trim()))
            });
            let (operation, cost) = named.or(by_order.then_some((at, part))).ok_or_else(|| {
                Error::Request(format!(
                    "cannot read the costs \"{text}\". Give insertion, deletion, substitution and \
                     transposition in that order, as in 1,1,2,1, or by name, as in substitution=2."
                ))
            })?;
            costs[operation] = cost.parse().map_err(|_| unusable(OPERATIONS[operation], cost))?;
        }
        Self::new(costs[0], costs[1], costs[2], costs[3])
    }
}

impl OptionValue for Costs {
    fn from_value(value: Value) -> Result<Self> {
        value.into_text()?.parse()
    }

    fn shown(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { insertion, deletion, substitution, transposition } = self;
        write!(formatter, "{insertion},{deletion},{substitution},{transposition}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_are_read_by_order_or_by_name() {
        assert_eq!("1, 2,3,4".parse::<Costs>().unwrap(), Costs::new(1, 2, 3, 4).unwrap());
        assert_eq!("Sub=2,deletion=3".parse::<Costs>().unwrap().to_string(), "1,3,2,1");
        for text in ["", "1,1,1", "0,1,1,1", "1,31,1,1", "1,1,1.5,1", "swap=2", "=2", "1,2,3,t=4"] {
            assert!(text.parse::<Costs>().is_err(), "{text}");
        }
    }
}

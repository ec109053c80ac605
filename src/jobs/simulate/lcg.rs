//! The linear congruential generator, as a source whose faults are known.

use std::str::FromStr;

use crate::options::parsed_values;
use crate::{Error, Result};

/// The generator x ← (A·x + C) mod M, written `A,C,M,START`.
///
/// ```
/// let generator: cogprint::simulate::Lcg = "5,3,8,1".parse()?;
/// assert_eq!(generator.fractions().take(3).collect::<Vec<_>>(), [0.0, 0.375, 0.25]);
/// # Ok::<(), cogprint::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lcg {
    multiplier: u128,
    increment: u128,
    modulus: u128,
    start: u128,
}

impl Lcg {
    /// x / M for each x after START, without end. Every value is below 1.
    pub fn fractions(self) -> impl Iterator<Item = f64> {
        self.states().map(move |x| (x as f64 / self.modulus as f64).min(1f64.next_down()))
    }

    /// ⌊size · x / M⌋ for each x after START.
    pub(super) fn symbols(self, size: usize) -> impl Iterator<Item = u8> {
        self.states().map(move |x| (x * size as u128 / self.modulus) as u8)
    }

    fn states(self) -> impl Iterator<Item = u128> {
        let next = move |x: &u128| Some((self.multiplier * x + self.increment) % self.modulus);
        std::iter::successors(Some(self.start), next).skip(1)
    }
}

parsed_values!(Lcg);

impl FromStr for Lcg {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Option<Vec<u128>> = text.split(',').map(|n| n.trim().parse().ok()).collect();
        let Some(&[multiplier, increment, modulus, start]) = numbers.as_deref() else {
            return Err(Error::Request(format!(
                "\"{text}\" is not four whole numbers. Give A,C,M,START, as in 529,0,10002,10."
            )));
        };
        if !(2..=1 << 64).contains(&modulus) {
            return Err(Error::Request(format!(
                "the modulus M is {modulus}. Choose one from 2 to 2^64."
            )));
        }
        let [multiplier, increment, start] = [multiplier, increment, start].map(|n| n % modulus);
        Ok(Self { multiplier, increment, modulus, start })
    }
}

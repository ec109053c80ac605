//! The symbols that a task allows.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::base::notice::option;
use crate::base::range;
use crate::{Error, Result};

/// From 2 to 64 distinct symbols. Everywhere else a symbol is its index here.
///
/// ```
/// let digits: cogprint::Alphabet = "1-9".parse()?;
/// assert_eq!(digits.index_of("3"), Some(2));
/// assert_eq!(digits.spell(&[2, 0, 3]), "3 1 4");
/// # Ok::<(), cogprint::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    symbols: Vec<String>,
    ordered: bool,
}

impl Alphabet {
    /// The largest number of symbols.
    pub const MAX_SIZE: usize = 64;

    /// Symbols whose order means something, as that of digits or keys in a row does.
    pub fn ordered(symbols: impl IntoIterator<Item = impl ToString>) -> Result<Self> {
        let symbols = symbols.into_iter().take(Self::MAX_SIZE + 1);
        let symbols: Vec<String> = symbols.map(|symbol| symbol.to_string()).collect();
        if !(2..=Self::MAX_SIZE).contains(&symbols.len()) {
            let given = if symbols.len() < 2 { "fewer" } else { "more" };
            let [range, list] = ["1-9", "H,T"].map(|example| option("alphabet").with(example));
            return Err(Error::Limit(format!(
                "an alphabet has 2 to {} symbols, and this one has {given}. \
                 Declare it as in {range} or {list}.",
                Self::MAX_SIZE
            )));
        }
        for (index, symbol) in symbols.iter().enumerate() {
            if symbol.is_empty() || symbol.contains(|c: char| c.is_whitespace() || c == ',') {
                return Err(Error::Request(format!(
                    "\"{symbol}\" cannot be a symbol. Use one word or number, without a comma."
                )));
            }
            if symbols[..index].contains(symbol) {
                return Err(Error::Request(format!(
                    "the alphabet has \"{symbol}\" twice. List each symbol once."
                )));
            }
        }
        Ok(Self { symbols, ordered: true })
    }

    /// Symbols with no order among them, such as colours.
    pub fn unordered(symbols: impl IntoIterator<Item = impl ToString>) -> Result<Self> {
        Ok(Self { ordered: false, ..Self::ordered(symbols)? })
    }

    /// 1 to 9, as in the paper.
    pub(crate) fn digits() -> Self {
        Self { symbols: (1..=9).map(|digit| digit.to_string()).collect(), ordered: true }
    }

    /// The number of symbols.
    pub fn size(&self) -> usize {
        self.symbols.len()
    }

    /// The symbols as they are written.
    pub fn symbols(&self) -> &[String] {
        &self.symbols
    }

    /// Whether steps up and down between symbols mean something.
    pub fn is_ordered(&self) -> bool {
        self.ordered
    }

    /// The index of a symbol, written exactly as in the alphabet.
    pub fn index_of(&self, symbol: &str) -> Option<u8> {
        self.symbols.iter().position(|known| known == symbol).map(|index| index as u8)
    }

    /// For each symbol, its index in `other`, if that has it.
    pub(crate) fn indices_in(&self, other: &Self) -> impl Iterator<Item = Option<u8>> {
        self.symbols.iter().map(|symbol| other.index_of(symbol))
    }

    /// Reads a pattern as typed: `2 1 9`, `2,1,9`, or `219` if every symbol is one character.
    pub fn read_pattern(&self, text: &str) -> Result<Vec<u8>> {
        let find = |word: &str| {
            let is_word = |symbol: &String| symbol.to_lowercase() == word.to_lowercase();
            self.index_of(word).or_else(|| Some(self.symbols.iter().position(is_word)? as u8))
        };
        let is_single = self.symbols.iter().all(|symbol| symbol.chars().count() == 1);
        let words = text.split(|c: char| c == ',' || c.is_whitespace());
        let words = words.flat_map(|word| word.split_inclusive(move |_| is_single));
        let read = |word| {
            find(word).ok_or_else(|| {
                Error::Request(format!(
                    "the pattern \"{text}\" has \"{word}\", which is not in the alphabet {self}. \
                     Separate symbols with spaces, or declare the task's symbols with {}.",
                    option("alphabet")
                ))
            })
        };
        let pattern = words.map(read).collect::<Result<Vec<u8>>>()?;
        if pattern.is_empty() {
            return Err(Error::Request("a pattern is empty. Give at least one symbol.".into()));
        }
        Ok(pattern)
    }

    /// Writes indices as symbols separated by spaces; `?` stands for one past the alphabet.
    pub fn spell(&self, indices: &[u8]) -> String {
        let mut text = String::with_capacity(2 * indices.len());
        for &index in indices {
            text.push_str(self.symbols.get(usize::from(index)).map_or("?", String::as_str));
            text.push(' ');
        }
        text.pop();
        text
    }
}

/// Reads `1-9`, `-2..2`, `a-f`, `H,T` or a mixture such as `0-9,x`, as an ordered alphabet.
impl FromStr for Alphabet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split(|c: char| c == ',' || c.is_whitespace());
        let parts = parts.filter(|part| !part.is_empty());
        Self::ordered(parts.flat_map(|part| expand_range(part).unwrap_or(vec![part.to_owned()])))
    }
}

fn expand_range(part: &str) -> Option<Vec<String>> {
    let letter = |text: &str| text.parse().ok().filter(|c: &char| c.is_alphabetic());
    let most = Alphabet::MAX_SIZE + 1;
    let symbols: Vec<String> = match range::ends(part, |end| end.parse::<i64>().ok()) {
        Some((first, last)) => (first..=last).take(most).map(|n| n.to_string()).collect(),
        None => {
            let (first, last) = range::ends(part, letter)?;
            (first..=last).filter(|c| c.is_alphabetic()).take(most).map(String::from).collect()
        }
    };
    (!symbols.is_empty()).then_some(symbols)
}

/// The form that the option takes.
impl fmt::Display for Alphabet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = format!("{}-{}", self.symbols[0], self.symbols[self.size() - 1]);
        if self.size() > 2 && expand_range(&range).as_ref() == Some(&self.symbols) {
            formatter.write_str(&range)
        } else {
            formatter.write_str(&self.symbols.join(","))
        }
    }
}

/// A list of the symbols.
impl Serialize for Alphabet {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.symbols.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_and_lists_are_read_and_written_back() {
        for (text, size, written) in [
            ("1-10", 10, "1-10"),
            ("H, T", 2, "H,T"),
            ("-2..2", 5, "-2-2"),
            ("-2-2", 5, "-2-2"),
            ("a–d", 4, "a-d"),
            ("1-3,x", 4, "1,2,3,x"),
        ] {
            let alphabet: Alphabet = text.parse().unwrap();
            assert_eq!((alphabet.size(), alphabet.to_string().as_str()), (size, written));
        }
    }

    #[test]
    fn patterns_are_split_only_where_that_is_unambiguous() {
        let read = |alphabet: &str, text| alphabet.parse::<Alphabet>()?.read_pattern(text);
        assert_eq!(read("H,T", "htH, t").unwrap(), [0, 1, 0, 1]);
        assert_eq!(read("1-12", " 12 1").unwrap(), [11, 0]);
        assert!(read("1-12", "121").is_err() && read("1-9", " ").is_err());
    }

    #[test]
    fn bad_alphabets_are_refused() {
        for text in ["", "1", "9-1", "1-65", "0-99999999999999", "a,b,a"] {
            assert!(text.parse::<Alphabet>().is_err(), "{text}");
        }
    }
}

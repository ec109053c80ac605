//! The symbols that a task allows.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::Bins;
use crate::base::notice::option;
use crate::base::{range, words};
use crate::{Error, Result};

/// From 2 to 64 distinct symbols. Everywhere else a symbol is its index here.
///
/// A wider range such as `1-100`, any `numbers` or any `words` make an alphabet whose symbols are
/// bins. The responses themselves are then in [`Sequence::values`](crate::Sequence::values).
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
    bins: Option<Bins>,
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
        Ok(Self { symbols, ordered: true, bins: None })
    }

    /// Symbols with no order among them, such as colours.
    pub fn unordered(symbols: impl IntoIterator<Item = impl ToString>) -> Result<Self> {
        Ok(Self { ordered: false, ..Self::ordered(symbols)? })
    }

    /// 1 to 9, as in the paper.
    pub(crate) fn digits() -> Self {
        Self::ordered(1..=9).expect("it is valid")
    }

    pub(crate) fn of_bins(bins: Bins) -> Self {
        let ordered = matches!(bins, Bins::Numbers { .. });
        Self { symbols: bins.labels(), ordered, bins: Some(bins) }
    }

    /// Reads what [`Self::bins_as_json`] wrote.
    #[doc(hidden)]
    pub fn from_bins_json(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok().filter(Bins::is_valid).map(Self::of_bins)
    }

    /// `None` if its symbols are not bins.
    #[doc(hidden)]
    pub fn bins_as_json(&self) -> Option<String> {
        serde_json::to_string(self.bins.as_ref()?).ok()
    }

    pub(crate) fn bins(&self) -> Option<&Bins> {
        self.bins.as_ref()
    }

    pub(super) fn without_values(&self) -> Self {
        Self { bins: None, ..self.clone() }
    }

    /// Whether the responses are separate answers to questions, and so have no order.
    pub(crate) fn holds_answers(&self) -> bool {
        self.bins == Some(Bins::Answers)
    }

    /// Refuses separate answers unless it is for them, and anything else if it is.
    pub(crate) fn check_items(&self, has_items: bool) -> Result<()> {
        let column = option("item-column");
        Err(Error::Request(match (self.holds_answers(), has_items) {
            (true, false) => format!(
                "separate answers are expected here, and the data was read as sequences. Name the \
                 column of questions with {column}."
            ),
            (false, true) => format!(
                "sequences over the alphabet {self} are expected here, and the data was read as \
                 separate answers. Leave out {column}, or else the alphabet, model or gallery."
            ),
            _ => return Ok(()),
        }))
    }

    /// Refuses bins, for work that has to know every symbol.
    pub(crate) fn check_listed(&self) -> Result<()> {
        self.bins.as_ref().map_or(Ok(()), |_| {
            Err(Error::Limit(format!(
                "this takes an alphabet of 2 to {} symbols, and {self} has more. Declare one as in {}.",
                Self::MAX_SIZE,
                option("alphabet").with("1-9")
            )))
        })
    }

    /// Says that some work, named with its verb as in `dls uses`, sees only the bins.
    pub(crate) fn bins_notice(&self, who_uses: &str) -> Option<String> {
        let (size, labels) = (self.size(), words::list(&self.symbols, Self::MAX_SIZE));
        Some(match self.bins.as_ref()? {
            Bins::Numbers { .. } => {
                format!("{who_uses} {size} bins, and not the numbers themselves: {labels}.")
            }
            Bins::Words => format!("{who_uses} {size} bins, into which the words fall at random."),
            Bins::Answers => format!(
                "{who_uses} {size} bins, into which the answers fall at random, and the order of the \
                 rows. For separate answers, rely on lr alone."
            ),
        })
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

    /// The first and the last symbol, if there are more than two and those imply the others.
    pub(crate) fn range(&self) -> Option<(&str, &str)> {
        let [first, _, .., last] = &self.symbols[..] else { return None };
        (expand_range(&format!("{first}-{last}"))? == self.symbols).then_some((first, last))
    }

    /// For each symbol, its index in `other`, if that has it.
    pub(crate) fn indices_in(&self, other: &Self) -> impl Iterator<Item = Option<u8>> {
        self.symbols.iter().map(|symbol| other.index_of(symbol))
    }

    /// Reads a pattern as typed: `2 1 9`, `2,1,9`, or `219` if every symbol is one character.
    pub fn read_pattern(&self, text: &str) -> Result<Vec<u8>> {
        self.check_listed()?;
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
/// A wider range of whole numbers, `numbers` and `words` give bins.
impl FromStr for Alphabet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match (text.trim(), range::ends(text.trim(), |end| end.parse::<i64>().ok())) {
            ("numbers", _) => return Ok(Self::of_bins(Bins::of_quantiles(&[]))),
            ("words", _) => return Ok(Self::of_bins(Bins::Words)),
            (_, Some((first, last))) if last.saturating_sub(first) >= Self::MAX_SIZE as i64 => {
                return Ok(Self::of_bins(Bins::of_range(first, last)));
            }
            _ => {}
        }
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
        match &self.bins {
            Some(Bins::Numbers { range: Some((first, last)), .. }) => {
                write!(formatter, "{first}-{last}")
            }
            Some(Bins::Numbers { .. }) => formatter.write_str("numbers"),
            Some(Bins::Words) => formatter.write_str("words"),
            Some(Bins::Answers) => formatter.write_str("answers"),
            None => match self.range() {
                Some((first, last)) => write!(formatter, "{first}-{last}"),
                None => formatter.write_str(&self.symbols.join(",")),
            },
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
            ("1-64", 64, "1-64"),
            ("1-65", 10, "1-65"),
            ("0..99999999999999", 10, "0-99999999999999"),
            ("words", 10, "words"),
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
        for text in ["", "1", "9-1", "1-64,x", "0-99999999999999,x", "a,b,a"] {
            assert!(text.parse::<Alphabet>().is_err(), "{text}");
        }
    }
}

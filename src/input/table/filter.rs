//! Which rows to take.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use regex::regex;

use crate::input::cells;
use crate::{Error, Result};

/// Takes the rows that have one of some values in a column (`COL=X,Y`), or none (`COL!=X,Y`).
///
/// Letter case does not matter, and `1.0` is `1`. A value with a comma is quoted as in CSV.
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub(crate) column: String,
    pub(crate) values: Vec<String>,
    pub(crate) negated: bool,
}

type Cache = HashMap<String, Option<usize>>;

impl Filter {
    /// Takes the rows that have one of `values` in `column`.
    pub fn new(column: impl Into<String>, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let values = values.into_iter().map(|value| cells::label(&value.to_string())).collect();
        Self { column: column.into(), values, negated: false }
    }

    /// One value as the option takes it.
    pub(crate) fn spell(value: &str) -> String {
        if value.contains(',') {
            format!("\"{}\"", value.replace('"', "\"\""))
        } else {
            value.into()
        }
    }

    /// A filter's column has few values, so each is compared once.
    pub(crate) fn cached_position(&self, cell: &str, known: &mut Cache) -> Option<usize> {
        known.get(cell).copied().unwrap_or_else(|| {
            let position = self.position(cell);
            if known.len() < 10_000 {
                known.insert(cell.to_owned(), position);
            }
            position
        })
    }

    /// Which of the values a cell has.
    pub(crate) fn position(&self, cell: &str) -> Option<usize> {
        let label = cells::label(cell).to_lowercase();
        // 007 and 7 may be two people, but 0.70 and 0.7 are one temperature.
        let decimal = cells::number(&label).filter(|_| !cells::is_digits(&label));
        self.values.iter().position(|value| {
            value.to_lowercase() == label || decimal.is_some() && cells::number(value) == decimal
        })
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('=').filter(|(column, _)| !column.trim().is_empty());
        let (column, values) = parts.ok_or_else(|| {
            Error::Request(format!(
                "\"{text}\" has no column and value. Write it as in group=young,old."
            ))
        })?;
        // Quotes around a value without a comma are a part of it.
        let (ended, value) =
            (format!("{values},"), regex!(r#"\s*"((?:[^"]|"")*,(?:[^"]|"")*)"\s*,|([^,]*),"#));
        let values = value.captures_iter(&ended).map(|found| match found.get(1) {
            Some(quoted) => quoted.as_str().replace("\"\"", "\""),
            None => found[2].to_owned(),
        });
        let filter = Self::new(column.trim_end_matches('!').trim(), values);
        Ok(Self { negated: column.ends_with('!'), ..filter })
    }
}

/// The form that the option takes.
impl fmt::Display for Filter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.negated { "!=" } else { "=" };
        let values = Vec::from_iter(self.values.iter().map(|value| Self::spell(value)));
        write!(formatter, "{}{sign}{}", self.column, values.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::Filter;

    #[test]
    fn only_a_value_with_a_comma_is_quoted() {
        for (text, values) in [
            ("a=x,,y", &["x", "", "y"][..]),
            ("a=", &[""]),
            (r#"a=x,"Flip, please.",y"#, &["x", "Flip, please.", "y"]),
            (r#"a="Say ""H"", or T""#, &[r#"Say "H", or T"#]),
            (r#"a=5","x",6""#, &[r#"5""#, r#""x""#, r#"6""#]),
        ] {
            let filter: Filter = text.parse().unwrap();
            assert_eq!(filter.values, values);
            assert_eq!(filter.to_string(), text);
        }
    }
}

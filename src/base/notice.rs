//! How a notice or an error names an option or a job, so that each front end spells it its way.
//!
//! The released types hold notices and errors as `String`s, so a name is spelled as the sentence
//! is made. A program has one front end, which sets the spelling for all of it.

use std::fmt;
use std::sync::{PoisonError, RwLock};

/// How the users of a front end write things.
pub trait Spelling: Sync {
    /// An option by its declared name, such as `author-column`, with a value or without.
    fn option(&self, name: &str, value: Option<&str>) -> String;
    /// A job by its name, such as `gallery refit`.
    fn job(&self, name: &str) -> String;
}

static SPELLING: RwLock<&dyn Spelling> = RwLock::new(&Flags);

/// Makes all later messages use `spelling`.
pub fn set_spelling(spelling: &'static dyn Spelling) {
    *SPELLING.write().unwrap_or_else(PoisonError::into_inner) = spelling;
}

fn spelling() -> &'static dyn Spelling {
    *SPELLING.read().unwrap_or_else(PoisonError::into_inner)
}

/// The command line's spelling, and the library's.
pub(crate) struct Flags;

impl Spelling for Flags {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        match value {
            None => format!("--{name}"),
            Some(value) if value.starts_with('-') => format!("--{name}={}", shell_word(value)),
            Some(value) => format!("--{name} {}", shell_word(value)),
        }
    }

    fn job(&self, name: &str) -> String {
        format!("`cogprint {name}`")
    }
}

/// As it is typed into a shell. `H,T` and `a=b` stay bare, so that they work on Windows too.
pub(crate) fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./,:=+@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// An option in a message: `--alphabet`, or in Python `alphabet=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OptionName<'a>(&'a str);

pub(crate) const fn option(name: &str) -> OptionName<'_> {
    OptionName(name)
}

impl OptionName<'_> {
    /// With a value, quoted so that it can be typed as it stands: `--alphabet 1-9`.
    pub(crate) fn with(self, value: impl fmt::Display) -> String {
        spelling().option(self.0, Some(&value.to_string()))
    }
}

impl fmt::Display for OptionName<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&spelling().option(self.0, None))
    }
}

/// A job in a message: `` `cogprint inspect` ``, or in Python `cogprint.inspect()`.
pub(crate) fn job(name: &str) -> String {
    spelling().job(name)
}

#[cfg(test)]
mod tests {
    use super::option;

    #[test]
    fn a_value_can_be_typed_as_it_stands() {
        assert_eq!(option("alphabet").with("H,T"), "--alphabet H,T");
        assert_eq!(option("missing").with(-1), "--missing=-1");
        assert_eq!(option("where").with("a!=it's $x"), r"--where 'a!=it'\''s $x'");
    }
}

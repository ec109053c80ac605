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

static SPELLING: RwLock<&dyn Spelling> = RwLock::new(&Shell::NATIVE);

/// Makes all later messages use `spelling`.
pub fn set_spelling(spelling: &'static dyn Spelling) {
    *SPELLING.write().unwrap_or_else(PoisonError::into_inner) = spelling;
}

fn spelling() -> &'static dyn Spelling {
    *SPELLING.read().unwrap_or_else(PoisonError::into_inner)
}

/// The command line's spelling, and the library's: flags, with values quoted for a shell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shell {
    /// bash, zsh and the like, on Linux and macOS.
    Posix,
    /// PowerShell and cmd. A word with `$name`, a backtick or a curly quote can be written for only
    /// one of them. It is written for PowerShell, and in cmd it is wrong but runs nothing.
    Windows,
}

impl Shell {
    /// That of the system that this was built for.
    pub const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// The `cogprint` command with these arguments, as it is typed.
    pub fn command(self, arguments: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let words = arguments.into_iter().map(|word| format!(" {}", self.word(word.as_ref())));
        format!("cogprint{}", String::from_iter(words))
    }

    /// One argument as it is typed.
    pub fn word(self, word: &str) -> String {
        let is_bare = |own: char| {
            let is_plain = |c: char| c.is_alphanumeric() || c == own || "-_./,:=+".contains(c);
            !word.is_empty() && word.chars().all(is_plain)
        };
        // In PowerShell a comma makes a list, which must have an item on either side.
        let has_gap = word.split(',').any(str::is_empty);
        match self {
            Self::Posix if is_bare('@') => word.to_owned(),
            Self::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            Self::Windows if is_bare('\\') && !has_gap => word.to_owned(),
            Self::Windows => in_double_quotes(word),
        }
    }
}

/// cmd knows no other quotes.
fn in_double_quotes(word: &str) -> String {
    let starts_variable = |c: char| c.is_alphanumeric() || "_?:^${(".contains(c);
    let mut quoted = String::from('"');
    for (at, c) in word.char_indices() {
        let rest = &word[at + c.len_utf8()..];
        let precedes_quote = || rest.chars().find(|&c| c != '\\').is_none_or(|c| c == '"');
        match c {
            '"' => quoted.push_str("\"\""),
            '\\' if precedes_quote() => quoted.push_str(r"\\"),
            '\n' => quoted.push_str("`n"),
            '$' if rest.starts_with(starts_variable) => quoted.push_str("`$"),
            '`' | '“' | '”' | '„' => quoted.extend(['`', c]),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

impl Spelling for Shell {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        match value {
            None => format!("--{name}"),
            Some(value) if value.starts_with('-') => format!("--{name}={}", self.word(value)),
            Some(value) => format!("--{name} {}", self.word(value)),
        }
    }

    fn job(&self, name: &str) -> String {
        format!("`cogprint {name}`")
    }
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
    use super::{Shell, option};

    #[test]
    fn a_value_can_be_typed_as_it_stands() {
        assert_eq!(option("alphabet").with("H,T"), "--alphabet H,T");
        assert_eq!(option("missing").with(-1), "--missing=-1");
    }

    #[test]
    fn each_shell_gets_its_own_quotes() {
        for (word, posix, windows) in [
            ("Müller=1,2", "Müller=1,2", "Müller=1,2"),
            ("", "''", r#""""#),
            ("a!=it's $x", r"'a!=it'\''s $x'", r#""a!=it's `$x""#),
            (r"C:\data\a.csv", r"'C:\data\a.csv'", r"C:\data\a.csv"),
            (r"my data\", r"'my data\'", r#""my data\\""#),
            (r"(?<author>\d+)$", r"'(?<author>\d+)$'", r#""(?<author>\d+)$""#),
            (r#"a\" & b"#, r#"'a\" & b'"#, r#""a\\"" & b""#),
            ("“$(a)`", "'“$(a)`'", "\"`“`$(a)``\""),
            ("@a", "@a", r#""@a""#),
            (",", ",", r#"",""#),
        ] {
            assert_eq!([Shell::Posix.word(word), Shell::Windows.word(word)], [posix, windows]);
        }
        assert_eq!(Shell::Windows.command(["match", "a b"]), r#"cogprint match "a b""#);
    }
}

//! What a front end passes, and the types that an option can have.

use std::path::{Path, PathBuf};

use crate::{Alphabet, Backend, Corpus, Error, Result};

/// What a front end gives for an option, or takes from a job.
#[derive(Clone, Debug)]
#[allow(clippy::exhaustive_enums, reason = "a front end must handle each")]
pub enum Value {
    /// An undefined cell.
    Missing,
    /// On or off.
    Switch(bool),
    /// A whole number.
    Integer(i128),
    /// Any other number.
    Number(f64),
    /// As it was typed.
    Text(String),
    /// Several values.
    List(Vec<Value>),
    /// A file or a folder.
    Path(PathBuf),
    /// A name for messages, and what a file would hold.
    Bytes(String, Vec<u8>),
    /// Sequences that were read already.
    Corpus(Corpus),
    /// The rows of a matrix, one after another.
    Numbers(Vec<f64>),
}

impl Value {
    /// A list counts as its items with commas between them.
    pub(crate) fn into_text(self) -> Result<String> {
        Ok(match self {
            Self::Missing => String::new(),
            Self::Text(text) => text,
            Self::Switch(on) => if on { "True" } else { "False" }.into(),
            Self::Integer(number) => number.to_string(),
            Self::Number(number) => format!("{number:?}"),
            Self::Path(path) => path.display().to_string(),
            Self::List(items) => Vec::<String>::from_value(Self::List(items))?.join(","),
            Self::Bytes(..) | Self::Corpus(_) | Self::Numbers(_) => {
                return Err(Error::Request("data was given. Give a name or a number.".into()));
            }
        })
    }

    pub(crate) fn into_path(self) -> Result<PathBuf> {
        match self {
            Self::Path(path) => Ok(path),
            Self::Text(text) => Ok(text.into()),
            _ => Err(unusable("give the name of a file or a folder.")),
        }
    }

    /// The files that it names.
    pub(crate) fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Path(path) => vec![path],
            Self::Text(path) => vec![Path::new(path)],
            Self::List(items) => items.iter().flat_map(Self::paths).collect(),
            _ => Vec::new(),
        }
    }

    /// Splits text at its commas.
    pub(super) fn into_list(self) -> Self {
        let Self::Text(text) = self else { return self };
        Self::List(text.split(',').map(|item| Self::Text(item.trim().into())).collect())
    }
}

fn unusable(remedy: &str) -> Error {
    Error::Request(remedy.into())
}

/// What a front end must know of an option's type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(clippy::exhaustive_enums, reason = "a front end must handle each")]
pub enum Kind {
    /// On or off.
    Switch,
    /// A number.
    Number,
    /// Names, ranges and the like.
    #[default]
    Text,
    /// A file to read. No output of the job may replace it.
    Input,
    /// A file to write.
    Output,
    /// A folder to write into.
    Folder,
}

/// A type that an option can have.
pub(crate) trait OptionValue: Sized {
    const KIND: Kind = Kind::Text;
    const IS_LIST: bool = false;
    const CHOICES: &[&str] = &[];

    /// An error need not name the option.
    fn from_value(value: Value) -> Result<Self>;

    /// As help shows it for a default.
    fn shown(&self) -> Option<String> {
        None
    }
}

/// Lets options have these types, which are read from text.
macro_rules! parsed_values {
    ($($type:ty),+) => {$(
        impl $crate::options::OptionValue for $type {
            fn from_value(value: $crate::options::Value) -> $crate::Result<Self> {
                value.into_text()?.parse()
            }
        }
    )+};
}
pub(crate) use parsed_values;

parsed_values!(Backend);

impl OptionValue for Alphabet {
    fn from_value(value: Value) -> Result<Self> {
        value.into_text()?.parse()
    }

    fn shown(&self) -> Option<String> {
        Some(self.to_string())
    }
}

macro_rules! whole_numbers {
    ($($type:ty),+) => {$(
        impl OptionValue for $type {
            const KIND: Kind = Kind::Number;

            fn from_value(value: Value) -> Result<Self> {
                let number = match value {
                    Value::Integer(number) => Self::try_from(number).ok(),
                    other => other.into_text()?.parse().ok(),
                };
                let remedy = "give a whole number with no decimal point, not below 0 nor very large.";
                number.ok_or_else(|| unusable(remedy))
            }

            fn shown(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )+};
}
whole_numbers!(u16, u64, usize);

impl OptionValue for f64 {
    const KIND: Kind = Kind::Number;

    fn from_value(value: Value) -> Result<Self> {
        match value {
            Value::Number(number) => Ok(number),
            other => other.into_text()?.parse().map_err(|_| unusable("give a number.")),
        }
    }

    fn shown(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl OptionValue for bool {
    const KIND: Kind = Kind::Switch;

    fn from_value(value: Value) -> Result<Self> {
        match value.into_text()?.as_str() {
            "True" | "1" => Ok(true),
            "False" | "0" => Ok(false),
            _ => Err(unusable("give True or False.")),
        }
    }
}

impl OptionValue for String {
    fn from_value(value: Value) -> Result<Self> {
        value.into_text()
    }
}

impl OptionValue for (String, String) {
    fn from_value(value: Value) -> Result<Self> {
        match &Vec::<String>::from_value(value.into_list())?[..] {
            [one, other] => Ok((one.clone(), other.clone())),
            _ => Err(unusable("give two names, with a comma between them.")),
        }
    }
}

impl OptionValue for PathBuf {
    const KIND: Kind = Kind::Input;

    fn from_value(value: Value) -> Result<Self> {
        value.into_path()
    }
}

/// A file to write. Its name is checked before the job starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Output(pub PathBuf);

impl OptionValue for Output {
    const KIND: Kind = Kind::Output;

    fn from_value(value: Value) -> Result<Self> {
        value.into_path().map(Self)
    }
}

/// A folder to write into. It is created before the job starts.
#[derive(Clone, Debug)]
pub(crate) struct Folder(pub PathBuf);

impl OptionValue for Folder {
    const KIND: Kind = Kind::Folder;

    fn from_value(value: Value) -> Result<Self> {
        value.into_path().map(Self)
    }
}

impl<T: OptionValue> OptionValue for Option<T> {
    const KIND: Kind = T::KIND;
    const CHOICES: &[&str] = T::CHOICES;

    fn from_value(value: Value) -> Result<Self> {
        T::from_value(value).map(Some)
    }
}

impl<T: OptionValue> OptionValue for Vec<T> {
    const KIND: Kind = T::KIND;
    const IS_LIST: bool = true;
    const CHOICES: &[&str] = T::CHOICES;

    fn from_value(value: Value) -> Result<Self> {
        match value {
            Value::List(items) => items.into_iter().map(T::from_value).collect(),
            one => Ok(vec![T::from_value(one)?]),
        }
    }
}

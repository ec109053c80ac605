//! Options that take one of a few names.

use crate::base::words;
use crate::{Error, Result};

/// Names the variants of an enum: for `FromStr`, `Display`, and the help of options of that type.
///
/// Further spellings follow a `|`. A variant that is left out does not compile.
macro_rules! choices {
    ($type:ty, $what:literal: $($variant:ident = $name:literal $(| $other:literal)*),+ $(,)?) => {
        impl $type {
            pub(crate) const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                $crate::options::choose(text, $what, &[$((Self::$variant, &[$name $(, $other)*])),+])
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(self.as_str())
            }
        }

        impl $crate::options::OptionValue for $type {
            const CHOICES: &[&str] = &[$($name),+];

            fn from_value(value: $crate::options::Value) -> $crate::Result<Self> {
                value.into_text()?.parse()
            }

            fn shown(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    };
}
pub(crate) use choices;

pub(crate) fn choose<T: Copy>(text: &str, what: &str, choices: &[(T, &[&str])]) -> Result<T> {
    let is_given = |name: &&str| name.eq_ignore_ascii_case(text.trim());
    let chosen = choices.iter().find(|(_, names)| names.iter().any(is_given));
    chosen.map(|&(choice, _)| choice).ok_or_else(|| {
        let names = choices.iter().map(|(_, names)| names[0]);
        Error::Request(format!(
            "\"{text}\" is not a {what}. Choose among {}.{}",
            words::list(names.clone(), choices.len()),
            words::did_you_mean(text, names)
        ))
    })
}

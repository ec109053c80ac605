//! The models inside the program. Their cards are in models/.

use std::path::Path;

use super::{Model, catalogue};
use crate::base::notice::job;
use crate::base::words;
use crate::{Alphabet, Error, Result};

const SHIPPED: [(&str, &[u8]); 3] = [
    ("digits-1-9", include_bytes!("../../../models/digits-1-9.model")),
    ("digits-1-10", include_bytes!("../../../models/digits-1-10.model")),
    ("two-symbols", include_bytes!("../../../models/two-symbols.model")),
];

impl Model {
    pub(crate) const SHIPPED_NAMES: &[&str] = &[SHIPPED[0].0, SHIPPED[1].0, SHIPPED[2].0];

    /// The name of the shipped model for an alphabet: 1–9, 1–10, or any two symbols.
    pub fn shipped_name(alphabet: &Alphabet) -> Option<&'static str> {
        let counts_from_one =
            (1..=alphabet.size()).all(|n| alphabet.index_of(&n.to_string()).is_some());
        match alphabet.size() {
            _ if alphabet.bins().is_some() => None,
            9 if counts_from_one => Some(SHIPPED[0].0),
            10 if counts_from_one => Some(SHIPPED[1].0),
            2 => Some(SHIPPED[2].0),
            _ => None,
        }
    }

    /// The shipped model for an alphabet, if there is one.
    pub fn shipped(alphabet: &Alphabet) -> Option<Self> {
        Self::named(Self::shipped_name(alphabet)?, Some(alphabet))
    }

    /// A model file or, where there is no such file, the shipped model of that name.
    /// It is refused unless it suits `alphabet`.
    pub fn find(file_or_name: impl AsRef<Path>, alphabet: Option<&Alphabet>) -> Result<Self> {
        let path = file_or_name.as_ref();
        let name = path.to_string_lossy();
        let model = match Self::named(&name, alphabet).filter(|_| !path.is_file()) {
            Some(shipped) => shipped,
            None if path.try_exists().is_ok_and(|exists| !exists) => {
                let names = Self::SHIPPED_NAMES;
                return Err(Error::Request(format!(
                    "there is no model {name}. Name a file that {} wrote; the shipped models are \
                     {}.{}",
                    job("train"),
                    words::list(names, names.len()),
                    words::did_you_mean(&name, names)
                )));
            }
            None => Self::load(path)?,
        };
        let suits = alphabet.map_or(Ok(()), |alphabet| model.check_alphabet(alphabet));
        suits.map_err(|fault| Error::Request(format!("{name}: {fault}")))?;
        Ok(model)
    }

    /// A shipped model by name. The one for two symbols takes on any two of `alphabet`.
    fn named(name: &str, alphabet: Option<&Alphabet>) -> Option<Self> {
        let (_, bytes) = SHIPPED.iter().find(|(known, _)| name.eq_ignore_ascii_case(known))?;
        let mut model = Self::from_bytes(bytes).expect("the shipped models are valid");
        if let Some(two) = alphabet.filter(|two| {
            Self::shipped_name(two) == Some(SHIPPED[2].0) && model.alphabet.size() == 2
        }) {
            model.features = catalogue::features(two, &model.pairs);
            model.alphabet = two.clone();
        }
        Some(model)
    }
}

//! The models inside the program. Their cards are in models/.

use super::{Model, catalogue};
use crate::Alphabet;

const SHIPPED: [(&str, &[u8]); 3] = [
    ("digits-1-9", include_bytes!("../../models/digits-1-9.model")),
    ("digits-1-10", include_bytes!("../../models/digits-1-10.model")),
    ("two-symbols", include_bytes!("../../models/two-symbols.model")),
];

impl Model {
    /// The names of the shipped models.
    pub fn shipped_names() -> impl Iterator<Item = &'static str> {
        SHIPPED.iter().map(|&(name, _)| name)
    }

    /// The name of the shipped model for an alphabet: 1–9, 1–10, or any two symbols.
    pub fn shipped_name(alphabet: &Alphabet) -> Option<&'static str> {
        let counts_from_one =
            (1..=alphabet.size()).all(|n| alphabet.index_of(&n.to_string()).is_some());
        match alphabet.size() {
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

    /// A shipped model by name. The one for two symbols takes on any two of `alphabet`.
    pub fn named(name: &str, alphabet: Option<&Alphabet>) -> Option<Self> {
        let (_, bytes) = SHIPPED.iter().find(|(known, _)| name.eq_ignore_ascii_case(known))?;
        let mut model = Self::from_bytes(bytes).expect("the shipped models are whole");
        if let Some(two) = alphabet.filter(|two| two.size() == 2 && model.alphabet.size() == 2) {
            model.features = catalogue::features(two, &model.pairs);
            model.alphabet = two.clone();
        }
        Some(model)
    }
}

//! One run of the task.

use std::collections::BTreeMap;

/// The symbols that one author made up in one session.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sequence {
    /// Who made it. Without a label, a name made from where it was found, such as `row 3`.
    pub author: String,
    /// Whether the data named the author.
    pub labelled: bool,
    /// Tells this sequence from the author's others.
    pub session: String,
    /// Indices into the corpus's [`Alphabet`](crate::Alphabet).
    pub symbols: Vec<u8>,
    /// For each symbol, the seconds since the one before, where they were recorded.
    pub intervals: Option<Vec<Option<f32>>>,
    /// Other facts about the whole sequence, such as its condition.
    pub attributes: BTreeMap<String, String>,
}

impl Sequence {
    /// The largest number of symbols.
    pub const MAX_LENGTH: usize = 10_000_000;

    /// The attribute, and its value, that marks a simulated sequence.
    pub(crate) const SIMULATED: (&str, &str) = ("source", "simulated");

    /// A labelled sequence without times or attributes.
    pub fn new(author: impl Into<String>, session: impl Into<String>, symbols: Vec<u8>) -> Self {
        Self {
            author: author.into(),
            labelled: true,
            session: session.into(),
            symbols,
            intervals: None,
            attributes: BTreeMap::new(),
        }
    }

    /// The value of an attribute, of `author` or of `session`, named in any letter case.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let name = name.to_lowercase();
        let own = self.attributes.iter().find(|(key, _)| key.to_lowercase() == name);
        match name.as_str() {
            "author" => Some(&self.author),
            "session" => Some(&self.session),
            _ => own.map(|(_, value)| value.as_str()),
        }
    }

    /// How a message names it.
    pub(crate) fn name(&self) -> String {
        if self.labelled {
            format!("author {}, session {}", self.author, self.session)
        } else {
            self.author.clone()
        }
    }
}

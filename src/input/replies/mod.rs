//! What language models and people answered when asked for something random.
//!
//! [`Replies`] holds the raw answers with the facts that go with them, such as the model and the
//! temperature. They come from files through [`read`], or from memory. The
//! [`audit`](crate::jobs::audit) module finds the flips or numbers in them.

mod collection;
pub(crate) mod parse;
mod plain_text;
mod read;
mod unusable;

pub use collection::Replies;
pub(crate) use collection::{Content, is_temperature};
pub use plain_text::Split;
pub use read::{ReplyOptions, ReplyReading, read, read_sources};
pub use unusable::Unusable;

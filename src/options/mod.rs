//! How an option is declared, once, and how a front end's value reaches it.

mod choice;
mod declaration;
mod value;

pub(crate) use choice::{choices, choose};
pub use declaration::{Declaration, Group};
pub(crate) use declaration::{Options, Visitor, declarations, options, set};
pub(crate) use value::{Folder, OptionValue, Output, parsed_values};
pub use value::{Kind, Value};

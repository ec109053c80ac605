//! The flag of every command that can take a model.

//! How well the authors of a corpus can be told apart.

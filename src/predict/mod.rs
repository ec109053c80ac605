//! How well the next symbol can be guessed.

//! How random the output of a language model or a generator is.

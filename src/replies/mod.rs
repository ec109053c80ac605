//! Raw replies of language models to sequences.

//! The next-symbol model and its likelihood ratio.

//! A gallery and its answers, laid out for reading.

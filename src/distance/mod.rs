//! The standardised tanh distance.

//! The analyses of Schulz et al. (2021).

//! The unit of work on pairs.

/// Some pairs of a list of sequences, and where their squared distances add up.
pub(crate) struct Tile<'a, 'b> {
    /// The sequences involved, as indices into the list.
    pub members: &'a [usize],
    /// Row r pairs member r with as many of the last members as the row is long, all after r.
    /// That describes a triangle of all pairs as well as a rectangle.
    pub rows: &'a mut [&'b mut [f64]],
}

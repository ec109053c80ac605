//! NumPy's array file, written as the values come so that the array need not be held.

use std::io::{self, Write};

/// Starts an array of f64 with two or more axes. The values follow with the last axis fastest.
pub(crate) fn write_header(out: &mut dyn Write, shape: &[usize]) -> io::Result<()> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let shape: Vec<String> = shape.iter().map(usize::to_string).collect();
    let header =
        format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({})}}", shape.join(", "));
    // The values start at a multiple of 64 bytes.
    let length = (MAGIC.len() + 2 + header.len() + 1).next_multiple_of(64) - MAGIC.len() - 2;
    out.write_all(MAGIC)?;
    out.write_all(&(length as u16).to_le_bytes())?;
    writeln!(out, "{header:width$}", width = length - 1)
}

pub(crate) fn write_values(
    out: &mut dyn Write,
    values: impl Iterator<Item = f64>,
) -> io::Result<()> {
    out.write_all(&values.flat_map(f64::to_le_bytes).collect::<Vec<u8>>())
}

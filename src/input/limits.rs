//! The limits on the size of a file, and on the memory that reading takes.

use crate::base::words;
use crate::{Context, Error, Result};

/// The largest input file, unpacked.
pub(super) const MAX_FILE_BYTES: u64 = 1 << 30;

/// The limits while one file is read.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub name: &'a str,
    pub context: &'a Context,
    /// The bytes that are in use already.
    pub held: usize,
}

impl Limits<'_> {
    /// Cheap enough to call for every row.
    pub(super) fn ensure_memory(self, bytes: usize) -> Result<()> {
        let total = self.held.saturating_add(bytes) as u64;
        if total <= self.context.max_memory() {
            return Ok(());
        }
        self.context.ensure_memory(total, &format!("reading even a part of {}", self.name))
    }

    /// Refuses more than the limit on files, or than can be held twice over while it is decoded.
    pub(super) fn ensure_size(self, bytes: u64) -> Result<()> {
        if bytes > MAX_FILE_BYTES {
            return Err(Error::Limit(format!(
                "{} is past the limit of {} for one file, unpacked. Split it into several files.",
                self.name,
                words::bytes(MAX_FILE_BYTES)
            )));
        }
        self.context.ensure_running()?;
        self.ensure_memory(2 * bytes as usize)
    }
}

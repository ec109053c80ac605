//! A corpus as the tidy CSV that every command reads without a flag.

use std::io::{self, Write};

use crate::Corpus;
use crate::report::{Cell, write_csv};

pub(crate) fn write_tidy(out: &mut dyn Write, corpus: &Corpus) -> io::Result<()> {
    let rows = corpus.sequences().iter().map(|sequence| {
        let spelled = corpus.alphabet().spell(&sequence.symbols);
        [Cell::text(&sequence.author), Cell::text(&sequence.session), Cell::Text(spelled)]
    });
    write_csv(out, ["author", "session", "sequence"], rows)
}

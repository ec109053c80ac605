//! One person's fingerprint, laid out for reading.

use crate::explain::Marking;
use crate::report::{Axis, Figure, Marked, Plot, Stretch};
use crate::words;

/// The paper's first figure: a sequence with a pattern's matches and variations.
pub(crate) fn marked_figure(marking: &Marking) -> Figure {
    let Marking { author, session, pattern, .. } = marking;
    let mut caption = format!(
        "The {} symbols hold the pattern {}",
        words::grouped(marking.length),
        words::count(marking.matches, "time")
    );
    caption += &match marking.variations {
        0 => ".".to_owned(),
        count => format!(
            ", and {} of it (one symbol changed, added or left out, or two swapped).",
            words::count(count, "variation")
        ),
    };
    if marking.symbols.len() < marking.length {
        caption += &format!(" The first {} are shown.", marking.symbols.len());
    }
    let stretches = marking.stretches.iter();
    let stretches =
        stretches.map(|one| Stretch { positions: one.first - 1..one.last, exact: one.exact });
    Figure {
        name: "marked-sequence".into(),
        title: format!("The pattern {pattern} in session {session} of {author}"),
        caption,
        x: Axis::default(),
        y: Axis::default(),
        plot: Plot::Marked(Marked {
            symbols: marking.symbols.clone(),
            stretches: stretches.collect(),
        }),
    }
}

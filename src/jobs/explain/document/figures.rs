//! The figures of a fingerprint.

use crate::base::words;
use crate::jobs::explain::{Comparison, Explanation, Marking};
use crate::report::{Axis, Figure, Heat, Mark, Marked, Plot, Series, Stretch};

/// The paper's first figure: a sequence with a pattern's matches and variations.
pub(crate) fn marked_figure(marking: &Marking) -> Figure {
    let Marking { author, session, pattern, .. } = marking;
    let mut caption = format!(
        "In {} symbols the pattern occurs {}",
        words::grouped(marking.length),
        words::count(marking.matches, "time")
    );
    caption += &match marking.variations {
        0 => ".".to_owned(),
        count => format!(
            ", with {} (one symbol changed, added or left out, or two swapped).",
            words::count(count, "variation")
        ),
    };
    if marking.symbols.len() < marking.length {
        caption += &format!(" The first {} are shown.", marking.symbols.len());
    }
    let stretches = marking.stretches.iter();
    let stretches =
        stretches.map(|one| Stretch { positions: one.first - 1..one.last, strong: one.exact });
    Figure {
        name: "marked-sequence".into(),
        title: format!("The pattern {pattern} in session {session} of {author}"),
        caption,
        x: Axis::default(),
        y: Axis::default(),
        plot: Plot::Marked(Marked {
            labels: ["exact match", "variation"],
            symbols: marking.symbols.clone(),
            stretches: stretches.collect(),
        }),
    }
}

pub(super) fn habits(result: &Explanation) -> Option<Figure> {
    let mut ranked: Vec<_> = (result.habits.iter())
        .filter_map(|one| Some((50.0 * (1.0 + one.above? - one.below?), one)))
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rows: Vec<_> = ranked.iter().map(|(rank, one)| (*rank, one.unusual)).collect();
    (!ranked.is_empty()).then(|| Figure {
        name: "habits".into(),
        title: format!("The habits of {} among {}", result.author, result.reference()),
        caption: "A point on the right is something that this person does more than most, and \
                  one on the left something that they do less."
            .into(),
        x: Axis::new("Percentile among the others").within(0.0, 100.0),
        y: Axis::new("").named(ranked.iter().map(|row| &row.1.label)),
        plot: dots(&rows, ["ordinary", "unusual"], ("the median", 50.0)),
    })
}

pub(super) fn patterns(result: &Explanation) -> Option<Figure> {
    let listed = result.favoured.iter().chain(&result.avoided);
    let mut listed: Vec<_> = listed.filter_map(|one| Some((one.z?, one))).collect();
    listed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rows: Vec<_> = listed.iter().map(|(z, one)| (*z, one.clear)).collect();
    (!listed.is_empty()).then(|| Figure {
        name: "patterns".into(),
        title: format!("Patterns that {} favours and avoids", result.author),
        caption: "Favoured patterns are on the right. They were picked as the most extreme of \
                  many, so expect smaller differences in a new sequence."
            .into(),
        x: Axis::new(format!("Difference from {} (z)", result.reference())),
        y: Axis::new("Pattern").named(listed.iter().map(|row| &row.1.pattern)),
        plot: dots(&rows, ["uncertain", "clear"], ("as expected", 0.0)),
    })
}

/// A dot for each row, in the second of two kinds if its flag is set, and a vertical reference line.
fn dots(rows: &[(f64, bool)], kinds: [&str; 2], (reference, at): (&str, f64)) -> Plot {
    let series = |flag: bool| {
        let rows = rows.iter().zip(0..).filter(|(row, _)| row.1 == flag);
        let points = rows.map(|(row, y)| (row.0, f64::from(y)));
        Series::new(kinds[usize::from(flag)], Mark::Points, points)
    };
    let reference = Series::new(reference, Mark::Reference, [(at, -0.5), (at, 0.5)]);
    Plot::Series(vec![series(false), series(true), reference])
}

pub(super) fn pairs(result: &Explanation) -> Figure {
    let symbols = result.alphabet.symbols();
    Figure {
        name: "pairs".into(),
        title: format!("What follows what for {}", result.author),
        caption: format!(
            "Red pairs are more frequent than expected from {}, and blue pairs rarer. \
             Values between −2 and 2 are common by luck.",
            result.reference()
        ),
        x: Axis::new("Next symbol").named(symbols),
        y: Axis::new("Symbol").named(symbols),
        plot: Plot::Heat(Heat {
            rows: result.pairs.clone(),
            label: "Difference from expected (z)".into(),
            diverging: true,
        }),
    }
}

pub(super) fn evidence(comparison: &Comparison) -> Figure {
    let Comparison { first, second, evidence, .. } = comparison;
    let rows: Vec<_> = evidence.iter().map(|one| (one.weight, one.weight < 0.0)).collect();
    let reach = evidence.iter().map(|one| 1.1 * one.weight.abs()).fold(0.5, f64::max);
    Figure {
        name: "evidence".into(),
        title: format!("Are {first} and {second} one person?"),
        caption: "Each habit is weighed alone; a weight of 1 is a factor of ten. Sharing a rare \
                  habit counts for more than sharing a common one."
            .into(),
        x: Axis::new("Weight (log₁₀ likelihood ratio)").within(-reach, reach),
        y: Axis::new("").named(evidence.iter().map(|one| &one.label)),
        plot: dots(&rows, ["for one person", "against"], ("no evidence", 0.0)),
    }
}

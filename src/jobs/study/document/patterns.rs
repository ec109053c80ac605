//! Fig. 1, Fig. 3 and Table 2: the patterns themselves.

use super::shown;
use crate::base::words;
use crate::jobs::explain::document::marked_figure;
use crate::jobs::study::{Individuality, RankPoint, Study};
use crate::report::{Axis, Cell, Document, Figure, Mark, Plot, Point, Series, Table};

pub(super) fn add_marked_sequence(document: &mut Document, study: &Study) {
    let Some(marking) = &study.marked_sequence else { return };
    document.heading("A pattern and its variations (Fig. 1)");
    document.figure(marked_figure(marking));
}

pub(super) fn add_individuality(document: &mut Document, study: &Study) {
    let Some(found) = &study.individuality else { return };
    document.heading("Preferences and inhibitions (Fig. 3)");
    document.paragraph(format!(
        "The {} of three symbols are ranked by their score in each first sequence. Within is how far \
         that score lies from the one in the same author's second sequence, and between how far from \
         the other authors'. Where between exceeds within, people are individual. The paper found \
         that at both ends: in what people avoid and in what they prefer.",
        words::count(found.patterns, "pattern")
    ));
    let mut table =
        Table::new(["patterns", "between less within", "95% from", "to", "t", "df", "p"]);
    let parts = ["rarest tenth", "middle", "commonest tenth"];
    for (part, test) in parts.into_iter().zip([found.rarest, found.middle, found.commonest]) {
        let ends = [test.difference.mean, test.difference.low, test.difference.high];
        let mut row = vec![Cell::text(part)];
        row.extend(ends.map(|value| Cell::number(value, 4)));
        row.extend([Cell::number(test.t, 2), Cell::number(test.df, 0), Cell::p(test.p)]);
        table.row(row);
    }
    document.table(table);
    by_rank(found).into_iter().for_each(|figure| document.figure(figure));
}

fn by_rank(found: &Individuality) -> [Figure; 2] {
    let mark = if found.smoothed.len() > 30 { Mark::Line } else { Mark::LineAndPoints };
    let line = |label: &str, part: fn(&RankPoint) -> (f64, f64)| {
        let point = |one: &RankPoint| Point::with_error(one.rank, part(one).0, Some(part(one).1));
        Series::new(label, mark, found.smoothed.iter().map(point))
    };
    let bins = match found.patterns.div_ceil(found.smoothed.len().max(1)) {
        1 => String::new(),
        width => format!(" Each point averages about {width} neighbouring ranks."),
    };
    let figure = |name: &str, title: &str, y: &str, series| Figure {
        name: name.into(),
        title: title.into(),
        caption: format!("The mean over {} authors, ± one standard error.{bins}", found.authors),
        x: Axis::new("The pattern's rank in the first sequence (rarest first)"),
        y: Axis::new(y),
        plot: Plot::Series(series),
    };
    let both = vec![
        line("within one author", |one| (one.within, one.within_sem)),
        line("between authors", |one| (one.between, one.between_sem)),
    ];
    let difference = vec![
        line("between less within", |one| (one.difference, one.difference_sem)),
        Series::new(
            "no individuality",
            Mark::Reference,
            [(1.0, 0.0), (found.patterns as f64, 0.0)],
        ),
    ];
    [
        figure(
            "within-and-between",
            "How much a pattern's score changes",
            "Absolute difference of scores",
            both,
        ),
        figure("individuality", "Individuality by rank", "Between less within", difference),
    ]
}

pub(super) fn add_bands(document: &mut Document, study: &Study) {
    let Some(bands) = &study.table2 else { return };
    let mut common = Table::new(["ranks", "the paper", "1st", "2nd", "3rd", "4th", "5th"]);
    let mut shapes = Table::new(["ranks", "x-x-x %", "x-x-y or y-x-x %", "x-y-x %", "x-y-z %"]);
    for band in bands {
        let mut ends = vec![band.first.to_string(), band.last.to_string()];
        ends.dedup();
        let ranks = Cell::Text(ends.join("–"));
        let patterns = band
            .patterns
            .iter()
            .map(|one| format!("{} ({}%)", one.pattern, shown(100.0 * one.share, 0)));
        let patterns = patterns.chain(std::iter::repeat(String::new())).take(5).map(Cell::Text);
        common
            .row([ranks.clone(), Cell::text(band.paper.unwrap_or(""))].into_iter().chain(patterns));
        let shares =
            [band.shapes.triplets, band.shapes.doublets, band.shapes.returns, band.shapes.distinct];
        shapes.row([ranks].into_iter().chain(shares.map(|share| Cell::number(100.0 * share, 0))));
    }
    document.heading("The patterns in each band of ranks (Table 2)");
    document.paragraph(
        "The patterns that most authors have in each band, with the share of authors. Rank 1 is a \
         person's rarest pattern. The second table gives each band's make-up by shape.",
    );
    document.table(common);
    document.table(shapes);
}

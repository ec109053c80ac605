//! Who made each query.

use super::{evidence_column, how_to_read, methods, one_in, qualified, query_name, rate_cell};
use crate::base::words;
use crate::jobs::gallery::{Candidate, Identification, Identified};
use crate::report::{Axis, Cell, Document, Figure, Mark, Outcome, Plot, Series, Table};

/// Only the first queries get a figure, and it shows only the first candidates.
const MAX_FIGURES: usize = 8;
const MAX_BARS: usize = 12;

impl Outcome for Identification {
    fn document(&self) -> Document {
        let mut document = Document::new("Who made it?", finding(self));
        document.table(candidates(self));
        document.paragraph(how_to_read(self.length, &self.model));
        for answer in self.queries.iter().take(MAX_FIGURES) {
            document.figure(figure(answer, self));
        }
        document.methods = methods(self.length, &self.model, self.authors, self.threshold_measured);
        document
    }

    /// One row for each candidate of each query.
    fn table(&self) -> Table {
        let keys = "author session match rank candidate log10_lr probability stranger_rate score distance \
                too_short copy";
        let mut table = Table::new(keys.split(' '));
        for Identified { query, matched, candidates } in &self.queries {
            for (rank, one) in (1..).zip(candidates) {
                let matched = matched.as_ref().map_or(Cell::Empty, Cell::text);
                let [author, session] = [&query.author, &query.session].map(Cell::text);
                let head = [author, session, matched, Cell::Count(rank), Cell::text(&one.author)];
                let numbers =
                    [one.log10_lr, one.probability, one.stranger_rate, one.score, one.distance];
                let numbers = numbers.map(|number| Cell::number(number, 3));
                let flags = [query.too_short, query.copy].map(Cell::text);
                table.row(head.into_iter().chain(numbers).chain(flags));
            }
        }
        table
    }

    fn is_found(&self) -> bool {
        self.queries.iter().any(|one| one.matched.is_some())
    }
}

fn finding(result: &Identification) -> String {
    let gallery = words::count(result.authors, "enrolled author");
    let answer = match &result.queries[..] {
        [only] => match &only.matched {
            Some(name) => format!(
                "{} among {gallery}.",
                qualified(&format!("The query matches {name}"), &only.query)
            ),
            None if only.query.too_short => "The query is too short to tell who made it.".into(),
            None => format!(
                "The query matches nobody enrolled; {} comes closest among {gallery}.",
                only.candidates.first().map_or("nobody", |best| &best.author)
            ),
        },
        all => {
            let matched = all.iter().filter(|one| one.matched.is_some()).count();
            format!(
                "Against {gallery}, a match was found for {} of {}.",
                words::grouped(matched),
                words::count(all.len(), "query")
            )
        }
    };
    if result.fpir >= 1.0 {
        return format!(
            "{answer} The best candidate is always named, as if the author must be enrolled."
        );
    }
    format!(
        "{answer} The threshold is set so that about {} strangers would be matched to someone: \
         the false match rate with one author must be {} or lower.",
        one_in(result.fpir),
        one_in(result.stranger_rate_limit)
    )
}

fn candidates(result: &Identification) -> Table {
    let mut columns = vec![("query", "Query"), ("match", "Match"), ("rank", "Rank")];
    columns.extend([("candidate", "Candidate"), evidence_column(result.length)]);
    columns.extend(result.prior.map(|_| ("probability", "Probability")));
    columns.push(("stranger_rate", "False match rate"));
    let mut table = Table::new(columns);
    for Identified { query, matched, candidates } in &result.queries {
        let mut head =
            Some([query_name(query), qualified(matched.as_deref().unwrap_or("nobody"), query)]);
        for (rank, candidate) in (1..).zip(candidates) {
            let mut cells = Vec::from(head.take().unwrap_or_default().map(Cell::Text));
            cells.extend([Cell::Count(rank), Cell::text(&candidate.author)]);
            cells.push(Cell::number(candidate.log10_lr.or(candidate.distance), 2));
            cells.extend(result.prior.map(|_| Cell::number(candidate.probability, 3)));
            cells.push(rate_cell(candidate.stranger_rate));
            table.row(cells);
        }
    }
    table
}

/// The false match rate of each candidate, which is what the threshold is set on.
fn figure(answer: &Identified, result: &Identification) -> Figure {
    const RAREST_SHOWN: f64 = 1e-12;
    let height = |rate: f64| -rate.max(RAREST_SHOWN).log10();
    let shown = &answer.candidates[..answer.candidates.len().min(MAX_BARS)];
    let bar = |(at, one): (usize, &Candidate)| Some((at as f64, height(one.stranger_rate?)));
    let threshold = [0, shown.len() - 1].map(|at| (at as f64, height(result.stranger_rate_limit)));
    let name = query_name(&answer.query);
    Figure {
        name: format!("candidates {name}"),
        title: format!("Candidates for {name}"),
        caption: "A bar of 3 means that one stranger in 1,000 comes as close to that author. \
                  The first candidate is a match only if its bar passes the dashed line."
            .into(),
        x: Axis::new("Candidate").named(shown.iter().map(|one| &one.author)),
        y: Axis::new("False match rate (−log10)").within(0.0, 1.0),
        plot: Plot::Series(vec![
            Series::new("", Mark::Bars, shown.iter().enumerate().filter_map(bar)),
            Series::new("threshold", Mark::Reference, threshold),
        ]),
    }
}

//! Whether each query is by the author it claims.

use super::{evidence_column, how_to_read, methods, one_in, qualified, query_name, rate_cell};
use crate::base::words;
use crate::jobs::gallery::Verification;
use crate::report::{Cell, Document, Outcome, Table};

impl Outcome for Verification {
    fn document(&self) -> Document {
        let mut document = Document::new("Is it the same person?", finding(self));
        let mut table = Table::new([
            ("query", "Query"),
            ("claim", "Claim"),
            ("accepted", "Accepted"),
            evidence_column(self.length),
            ("stranger_rate", "False match rate"),
        ]);
        for one in &self.queries {
            table.row([
                Cell::Text(query_name(&one.query)),
                Cell::text(&one.claim),
                Cell::Text(qualified(if one.accepted { "yes" } else { "no" }, &one.query)),
                Cell::number(one.log10_lr.or(one.distance), 2),
                rate_cell(one.stranger_rate),
            ]);
        }
        document.table(table);
        document.paragraph(how_to_read(self.length, &self.model));
        document.methods = methods(self.length, &self.model, self.authors, self.threshold_measured);
        document
    }

    /// One row for each query.
    fn table(&self) -> Table {
        let keys =
            "author session claim log10_lr stranger_rate score distance accepted too_short copy";
        let mut table = Table::new(keys.split(' '));
        for one in &self.queries {
            let names = [&one.query.author, &one.query.session, &one.claim].map(Cell::text);
            let numbers = [one.log10_lr, one.stranger_rate, one.score, one.distance];
            let flags = [one.accepted, one.query.too_short, one.query.copy].map(Cell::text);
            table.row(
                names.into_iter().chain(numbers.map(|number| Cell::number(number, 3))).chain(flags),
            );
        }
        table
    }

    fn is_found(&self) -> bool {
        self.queries.iter().any(|one| one.accepted)
    }
}

fn finding(result: &Verification) -> String {
    let answer = match &result.queries[..] {
        [only] => {
            let verdict = if only.accepted { "accepted" } else { "not accepted" };
            qualified(&format!("The query is {verdict} as made by {}", only.claim), &only.query)
        }
        all => format!(
            "The claim is accepted for {} of {}",
            words::grouped(all.iter().filter(|one| one.accepted).count()),
            words::count(all.len(), "query")
        ),
    };
    format!(
        "{answer}. The threshold is set so that about {} strangers would be accepted; the right \
         person often fails it too, so a refusal alone does not show that it was someone else.",
        one_in(result.fmr)
    )
}

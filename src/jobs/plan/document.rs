//! A plan, laid out for reading.

use super::{Design, Plan, binormal};
use crate::base::words::{self, percent};
use crate::report::{Axis, Cell, Document, Figure, Mark, Outcome, Plot, Point, Series, Table};
use crate::stats::describe;

/// The lines that a figure has colours for.
const MAX_LINES: usize = 6;

impl Outcome for Plan {
    fn table(&self) -> Table {
        let keys = [
            "authors",
            "length",
            "auc",
            "auc_ci_width",
            "rank1",
            "auc_range_low",
            "auc_range_high",
        ];
        let row = |one: &Design| {
            cells(one).chain(Cell::ends(one.auc_range)).chain([Cell::text(self.simulated)])
        };
        Table::with_rows(keys.into_iter().chain(["simulated"]), self.designs.iter().map(row))
    }

    fn document(&self) -> Document {
        let mut document = Document::new("Planning a study", self.finding());
        let labels = ["people", "responses", "AUC", "width of its CI", "rank-1", "AUC could be"];
        let shown = labels.len() - usize::from(!self.pilot);
        let row = |one: &Design| cells(one).chain([Cell::interval(one.auc_range)]).take(shown);
        document
            .table(Table::with_rows(labels.into_iter().take(shown), self.designs.iter().map(row)));
        document.paragraph(format!(
            "Each person gives two sessions of so many responses, and lr compares them. AUC: the \
             chance that a pair by one person is more alike than a pair by two. More responses \
             raise it. Width of its CI: how far apart the ends of its 95% confidence interval will \
             be. More people narrow it. Rank-1: how often the most alike other sequence is by the \
             same person. It falls with more people. {}",
            match self.pilot {
                true => "The last column is what the pilot leaves open, since it is only a sample. \
                 The forecast is a smooth curve, and leans on what is usual where the pilot is small.",
                false =>
                    "Real people on your task will differ from these, so run a pilot if you can.",
            }
        ));
        if self.designs.iter().any(|one| one.auc > 0.995) {
            document.paragraph(
                "A study that gets every pair right has an AUC of 1, and then a wider interval than \
                 these: from 0.84 with 20 people, 0.91 with 40 and 0.95 with 80.",
            );
        }
        document.figure(self.auc_figure());
        document.figure(self.by_authors(
            ("plan-precision", "How precisely the study will measure its AUC"),
            Axis::new("Width of the 95% interval").within(0.0, 0.05),
            binormal::auc_ci_width,
        ));
        document.figure(self.by_authors(
            ("plan-rank1", "How often the nearest sequence will be by the same person"),
            Axis::new("Rank-1").within(0.0, 1.0),
            |separation, authors| self.curve.rank1(separation, 2 * authors),
        ));
        document.methods = self.methods();
        document
    }
}

fn cells(one: &Design) -> impl Iterator<Item = Cell> + use<> {
    let figures = [one.auc, one.auc_ci_width, one.rank1].map(|figure| Cell::number(figure, 3));
    [one.authors, one.length].map(Cell::count).into_iter().chain(figures)
}

impl Plan {
    fn basis(&self) -> String {
        let (people, simulated) = (words::grouped(self.authors), self.simulated);
        let people = format!("{people} {}people", if simulated { "simulated " } else { "" });
        let pilot = if self.pilot { "a pilot of " } else { "" };
        match self.alphabet.holds_answers() {
            true => {
                format!("{pilot}{} who gave separate answers", words::count(self.authors, "author"))
            }
            false => format!("{pilot}{people} who chose from {}", self.alphabet),
        }
    }

    fn finding(&self) -> String {
        let mut ends = vec![&self.designs[0], &self.designs[self.designs.len() - 1]];
        ends.dedup();
        let sentence = |one: &Design| {
            format!(
                " With {} people and two sessions of {} responses, expect an AUC of {:.3}, with a \
                 95% interval {:.3} wide, and a rank-1 of {}.",
                words::grouped(one.authors),
                words::grouped(one.length),
                one.auc,
                one.auc_ci_width,
                percent(one.rank1)
            )
        };
        let whole = &self.measured[self.measured.len() - 1];
        let [low, high] = whole.auc_ci;
        let doubt = match low <= 0.5 {
            true => " That is not clearly better than chance, so what follows are only guesses.",
            false => "",
        };
        format!(
            "This forecast is from {}. At {} responses their AUC is {:.3} (95% CI {low:.3} to \
             {high:.3}).{doubt}{}",
            self.basis(),
            words::rounded(whole.length),
            whole.auc,
            String::from_iter(ends.into_iter().map(sentence))
        )
    }

    /// From the shortest to the longest that was measured or asked for.
    fn lengths(&self) -> impl Iterator<Item = f64> + Clone + use<> {
        let asked = self.designs.iter().map(|one| one.length as f64);
        let all = asked.chain(self.measured.iter().map(|one| one.length));
        let (first, last) = (all.clone().fold(f64::MAX, f64::min), all.fold(0.0, f64::max));
        (0..=40).map(move |step| first * (last / first).powf(f64::from(step) / 40.0))
    }

    fn auc_figure(&self) -> Figure {
        let forecast = self.lengths().map(|x| Point {
            x,
            y: binormal::auc(self.curve.at(x)),
            interval: self.pilot.then(|| self.curve.auc_range(x).into()),
        });
        let measured = (self.measured.iter()).map(|one| Point {
            x: one.length,
            y: one.auc,
            interval: Some(one.auc_ci.into()),
        });
        let label =
            if self.simulated { "measured (simulated people)" } else { "measured in the pilot" };
        let lowest = self.measured.iter().map(|one| one.auc_ci[0]).fold(0.5, f64::min);
        let band = if self.pilot { " The band is what the pilot leaves open." } else { "" };
        Figure {
            name: "plan-auc".into(),
            title: "The AUC to expect".into(),
            caption: format!(
                "Points are measured on the start of each sequence, with 95% intervals.{band}"
            ),
            x: Axis::new("Responses in a session"),
            y: Axis::new("AUC").within(lowest, 1.0),
            plot: Plot::Series(vec![
                Series::new("forecast", Mark::Line, forecast),
                Series::new(label, Mark::Points, measured),
            ]),
        }
    }

    /// `value` takes the separation and the number of authors.
    fn by_authors(
        &self,
        (name, title): (&str, &str),
        y: Axis,
        value: impl Fn(f64, usize) -> f64,
    ) -> Figure {
        let mut authors = Vec::from_iter(self.designs.iter().map(|one| one.authors));
        authors.dedup();
        let line = |authors: usize| {
            let points = self.lengths().map(|x| (x, value(self.curve.at(x), authors)));
            Series::new(format!("{} people", words::grouped(authors)), Mark::Line, points)
        };
        let some =
            if authors.len() > MAX_LINES { " The table has more numbers of people." } else { "" };
        let drawn = describe::thinned(authors.len(), MAX_LINES).map(|at| line(authors[at]));
        Figure {
            name: name.into(),
            title: title.into(),
            caption: format!("A forecast from {}.{some}", self.basis()),
            x: Axis::new("Responses in a session"),
            y,
            plot: Plot::Series(drawn.collect()),
        }
    }

    fn methods(&self) -> String {
        let lengths = self.measured.iter().map(|one| words::rounded(one.length));
        let weighed = match self.pilot && self.alphabet.bins().is_none() {
            true => {
                " It was weighed against the d′ of people simulated from the pilot's population, \
                     which moved it by one standard error at most."
            }
            false => "",
        };
        format!(
            "The forecast is from {}. Their sequences were cut to about {} responses and matched by \
             the likelihood ratio (lr). Each AUC was turned into a separation d′, to which a power \
             of the length was fitted.{weighed} The AUC, the width of its 95% interval and rank-1 \
             follow from d′ for normal scores of equal spread and two sessions a person.",
            self.basis(),
            words::list(lengths, 8)
        )
    }
}

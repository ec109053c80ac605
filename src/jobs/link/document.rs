//! Links and groups, laid out for reading.

use std::collections::{HashMap, HashSet};

use super::{Link, Linking};
use crate::base::words;
use crate::engine::likelihood::{self, timing};
use crate::jobs::matching::Label;
use crate::report::{Axis, Cell, Document, Figure, Mark, Outcome, Plot, Series, Table};
use crate::stats::describe::thinned;

const LEGEND: &str = "The probability is that the two have one author, given all the sequences: of \
    links near 0.9, about nine in ten are right. A log10 LR of 2 means that the two alone are 100 \
    times likelier from one author than from two. Among many pairs that is little, while a \
    low ratio can be enough when all other partners are taken.";

impl Outcome for Linking {
    fn document(&self) -> Document {
        let mut document = Document::new("Which sequences have one author?", finding(self));
        document.methods = methods(self);
        if self.groups.first().is_some_and(|largest| largest.len() > 2) {
            document.heading("Groups");
            document.table(groups(self));
            document.heading("Links");
        }
        if !self.links.is_empty() {
            document.table(links(self, 2));
            let caution = if self.timing { timing::CAUTION } else { "" };
            document.paragraph(format!("{LEGEND} {caution}").trim_end());
            document.figure(figure(self));
        }
        document
    }

    fn table(&self) -> Table {
        links(self, 3)
    }
}

fn finding(result: &Linking) -> String {
    let all = words::sequences(result.sequences, result.simulated);
    let likely = Vec::from_iter(result.links.iter().filter(|link| link.probability > 0.5));
    let sure = likely.iter().filter(|link| link.probability > 0.9).count();
    let counts = match likely.len() {
        0 => "None is more likely right than wrong.".into(),
        likely => format!(
            "The probability is over 0.5 for {}, and over 0.9 for {}.",
            words::count(likely, "link"),
            words::grouped(sure)
        ),
    };
    let shared = || result.groups.iter().filter(|group| group.len() > 1);
    let answer = match &result.between {
        Some((first, second)) => format!(
            "Of {all} in sessions {first} and {second}, the best assignment makes {}. {counts} \
             About {} should be right.",
            words::count(result.links.len(), "link"),
            words::grouped(result.links.iter().map(|link| link.probability).sum::<f64>().round())
        ),
        None if likely.is_empty() => format!(
            "Among {all}, no two are more likely than not by one author. That does not show that \
             nobody took part twice: it takes long sequences to find such a person among many."
        ),
        None => format!(
            "Among {all}, {} probably made more than one: {} in all. {counts}",
            words::count(shared().count(), "author"),
            words::count(shared().map(Vec::len).sum::<usize>(), "sequence")
        ),
    };
    let mut seen = HashSet::new();
    let has_repeats = result.groups.iter().flatten().any(|label| !seen.insert(&label.author));
    if !has_repeats || likely.is_empty() {
        return answer;
    }
    let agreed = words::grouped(likely.iter().filter(|one| one.a.author == one.b.author).count());
    format!("{answer} The labels, which were not used, agree with {agreed} of those over 0.5.")
}

fn links(result: &Linking, decimals: usize) -> Table {
    let numbered = (1..).zip(&result.groups);
    let group_of: HashMap<&Label, usize> =
        numbered.flat_map(|(number, own)| own.iter().map(move |one| (one, number))).collect();
    let columns = [
        ("author_a", "author"),
        ("session_a", "session"),
        ("author_b", "author"),
        ("session_b", "session"),
        ("log10_lr", "log10 LR"),
        ("probability", "probability"),
        ("group", "group"),
    ];
    let row = |Link { a, b, log10_lr, probability }: &Link| {
        let names = [&a.author, &a.session, &b.author, &b.session].map(Cell::text);
        let numbers = [*log10_lr, *probability].map(|number| Cell::number(number, decimals));
        let group = if group_of[a] == group_of[b] { Cell::count(group_of[a]) } else { Cell::Empty };
        names.into_iter().chain(numbers).chain([group])
    };
    Table::with_rows(columns, result.links.iter().map(row))
}

fn groups(result: &Linking) -> Table {
    let row = |(number, own): (usize, &Vec<Label>)| {
        let names = own.iter().map(|one| format!("{} ({})", one.author, one.session));
        [Cell::count(number), Cell::count(own.len()), Cell::Text(words::list(names, 8))]
    };
    let shared = (1..).zip(&result.groups).filter(|(_, own)| own.len() > 1);
    Table::with_rows(["group", "sequences", "author (session)"], shared.map(row))
}

fn figure(result: &Linking) -> Figure {
    let count = result.links.len();
    let points = thinned(count, 200).map(|at| (at as f64 + 1.0, result.links[at].probability));
    Figure {
        name: "links".into(),
        title: "How sure the links are".into(),
        caption: "Links above the dashed line are more likely right than wrong.".into(),
        x: Axis::new("Link, from the likeliest down"),
        y: Axis::new("Probability of one author").within(0.0, 1.0),
        plot: Plot::Series(vec![
            Series::new("", Mark::LineAndPoints, points),
            Series::new("", Mark::Reference, [(0.0, 0.5), (count as f64 + 1.0, 0.5)]),
        ]),
    }
}

fn methods(result: &Linking) -> String {
    let times = if result.timing { format!(" {}", timing::METHOD) } else { String::new() };
    let posterior = match result.between {
        Some(_) => {
            "one-to-one matchings of the two sessions, with every number of links equally likely \
             beforehand. The assignment shown has the highest sum of log(1 + ratio)"
        }
        None => {
            "partitions of the sequences, with a Dirichlet prior on the distribution of group \
             sizes (exchangeable sequences of clusters)"
        }
    };
    format!(
        "Each pair of sequences was scored, without author labels, by the likelihood ratio of a \
         model of {}.{times} Probabilities came from Gibbs \
         sampling of {posterior}.",
        likelihood::described(result.values)
    )
}

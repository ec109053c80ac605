//! How well the next symbol was guessed.

use crate::base::words::{self, percent};
use crate::engine::method::Family;
use crate::jobs::predict::{Guesses, Prediction, Rule};
use crate::report::{Axis, Cell, Document, Figure, Mark, Outcome, Plot, Point, Series, Table};

/// How to read the [`readable_table`].
pub(crate) const LEGEND: &str = "Own: the rule learned from another session of the same author. Others: from someone \
    else's. History is how many earlier symbols a pattern holds. Rank is the right symbol's \
    place among the guesses, and bits are the surprise at it: lower is better for both. \
    p tests the two hit rates against each other.";

impl Outcome for Prediction {
    /// One row for each rule and kind of reference, and one for chance.
    fn table(&self) -> Table {
        let keys = ["method", "history", "reference", "hit_rate", "mean_rank", "bits"];
        let mut table = Table::new(keys);
        let mut row = |names: [Cell; 2], reference, guesses: Guesses| {
            let values = [guesses.hit_rate, guesses.mean_rank, guesses.bits];
            let values = values.map(|value| Cell::number(value, 3));
            table.row(names.into_iter().chain([Cell::text(reference)]).chain(values));
        };
        for rule in &self.results {
            row(names(rule), "own", rule.own);
            row(names(rule), "others", rule.others);
            rule.population.into_iter().for_each(|guesses| row(names(rule), "population", guesses));
        }
        row([Cell::Empty, Cell::Empty], "chance", self.chance);
        table
    }

    fn document(&self) -> Document {
        let mut document = Document::new("Guessing the next symbol", finding(self));
        document.table(readable_table(self));
        document.paragraph(LEGEND);
        let population = self.results.iter().find_map(|rule| rule.population);
        if let Some(Guesses { hit_rate: Some(hits), bits: Some(bits), .. }) = population {
            document.paragraph(format!(
                "Knowing only the average person, lr is right {} of the time, at {bits:.3} bits.",
                percent(hits)
            ));
        }
        document.figure(figure(self));
        document.methods = methods(self);
        document
    }
}

pub(crate) fn readable_table(prediction: &Prediction) -> Table {
    let measures = ["Hits %: own", "others", "p", "Rank: own", "others", "Bits: own", "others"];
    let mut table = Table::new(["Method", "History"].into_iter().chain(measures));
    let mut row = |names: [Cell; 2], both: [Guesses; 2], p: Option<f64>| {
        let hits = both.map(|one| Cell::percent(one.hit_rate));
        let ranks = both.map(|one| Cell::number(one.mean_rank, 2));
        let bits = both.map(|one| Cell::number(one.bits, 3));
        table.row(names.into_iter().chain(hits).chain([Cell::p(p)]).chain(ranks).chain(bits));
    };
    for rule in &prediction.results {
        row(names(rule), [rule.own, rule.others], rule.advantage.p);
    }
    row([Cell::text("chance"), Cell::Empty], [prediction.chance; 2], None);
    table
}

fn names(rule: &Rule) -> [Cell; 2] {
    [Cell::text(rule.method), rule.history.map_or(Cell::Empty, Cell::count)]
}

fn name(rule: &Rule) -> String {
    rule.history.map_or(rule.method.to_string(), |history| format!("{} {history}", rule.method))
}

fn finding(prediction: &Prediction) -> String {
    let rates = prediction.results.iter().filter_map(|rule| Some((rule, rule.own.hit_rate?)));
    let Some((best, own)) = rates.max_by(|a, b| a.1.total_cmp(&b.1)) else { return String::new() };
    let history = best.history.map_or(String::new(), |history| {
        format!(" with a history of {}", words::count(history, "symbol"))
    });
    let others = best.others.hit_rate.map_or(String::new(), |rate| {
        format!("from someone else's session it is right {} of the time, and ", percent(rate))
    });
    format!(
        "The best rule is {}{history}: from another session of the same author, it guesses {} of \
         the symbols of {}. By comparison, {others}chance is {}.",
        best.method.explained(),
        percent(own),
        words::count(prediction.authors, "author"),
        percent(prediction.chance.hit_rate.unwrap_or_default())
    )
}

pub(crate) fn figure(prediction: &Prediction) -> Figure {
    let bars = |label: &str, guesses: fn(&Rule) -> Guesses| {
        let bar = |(at, guesses): (usize, Guesses)| {
            let error = guesses.hit_rate_se.map(|se| 100.0 * se);
            Some(Point::with_error(at as f64, 100.0 * guesses.hit_rate?, error))
        };
        let rules = prediction.results.iter().map(guesses).enumerate();
        Series::new(label, Mark::Bars, rules.filter_map(bar))
    };
    let chance = 100.0 * prediction.chance.hit_rate.unwrap_or_default();
    let last = prediction.results.len().saturating_sub(1) as f64;
    Figure {
        name: "prediction".into(),
        title: "How often the next symbol is guessed".into(),
        caption: "What the same author's session adds to another's is personal. What another's \
                  adds to chance is shared by people. Error bars are one standard error over authors."
            .into(),
        x: Axis::new("Method and history").named(prediction.results.iter().map(name)),
        y: Axis::new("Right guesses (%)"),
        plot: Plot::Series(vec![
            bars("Same author", |rule| rule.own),
            bars("Another author", |rule| rule.others),
            Series::new("Chance", Mark::Reference, [(0.0, chance), (last, chance)]),
        ]),
    }
}

pub(crate) fn methods(prediction: &Prediction) -> String {
    let describe = |rule: &Rule| match rule.method.family() {
        Family::Patterns(_) => {
            "The pattern rule guessed the symbol that, with the symbols before it, formed the \
             pattern with the highest score in the reference (Schulz et al., 2021). "
        }
        Family::Likelihood => {
            "The model guessed from a multinomial logit whose weights were their posterior mean \
             given the reference. "
        }
    };
    let mut rules = Vec::from_iter(prediction.results.iter().map(describe));
    rules.dedup();
    format!(
        "Each of {} was predicted symbol by symbol from one reference: another session of its \
         author, and in turn sessions of up to ten other authors. {}Ties were shared equally. \
         Figures are means over authors, compared by a paired t test.",
        words::count(prediction.sequences, "sequence"),
        rules.concat()
    )
}

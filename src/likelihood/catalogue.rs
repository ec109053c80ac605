//! Which features an alphabet gets, and what people are like before any data is seen.

use super::features::Features;
use super::view::{Turn, View};
use crate::Alphabet;

pub(super) fn features(alphabet: &Alphabet) -> Features {
    let mut set = Features::empty(alphabet.size());
    let few = alphabet.size() < 4;
    if few {
        runs(&mut set);
    } else {
        repetition(&mut set);
        if alphabet.is_ordered() {
            steps(&mut set);
        }
    }
    set.habits = set.len();
    let symbols = alphabet.symbols();
    let size = set.size;
    quirks(&mut set, "favourite symbols", View::Symbol, 0.2, |cell| Some(symbols[cell].clone()));
    if few {
        grams(&mut set, alphabet);
        return set;
    }
    if size <= 12 {
        for (group, steps, gap) in [("favourite pairs", 1, " "), ("pairs one apart", 2, " _ ")] {
            let name =
                |cell: usize| Some([&*symbols[cell / size], &symbols[cell % size]].join(gap));
            quirks(&mut set, group, View::Pair(steps), 0.3 / steps as f64, name);
        }
    }
    if alphabet.is_ordered() {
        let name = |cell| Some(format!("a step of {:+}", step(cell, size)));
        quirks(&mut set, "favourite steps", View::Pair(1), 0.2, name);
    }
    let name = |gap| (gap < 16).then(|| format!("a return after {}", gap + 1));
    quirks(&mut set, "favourite gaps", View::Gap, 0.15, name);
    set
}

fn step(cell: usize, size: usize) -> i32 {
    (cell % size) as i32 - (cell / size) as i32
}

fn flag(set: &mut Features, name: &str, prior: (f64, f64), view: View, is: impl Fn(usize) -> bool) {
    set.add(name, prior, &[(view, &|cell| f64::from(is(cell)))]);
}

/// A group with one feature for each name that `name` gives to the cells of a view.
fn quirks(
    set: &mut Features,
    group: &'static str,
    view: View,
    sd: f64,
    name: impl Fn(usize) -> Option<String>,
) {
    set.group(group);
    let names: Vec<_> = (0..view.cells(set.size)).map(name).collect();
    let (distinct, index) = crate::corpus::number(names.iter().map(|n| n.as_deref().unwrap_or("")));
    for (at, name) in distinct.into_iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        flag(set, name, (0.0, sd), view, |cell| index[cell] == at);
    }
}

fn repetition(set: &mut Features) {
    set.group("repetition");
    for lag in 0..3 {
        let name = format!("the symbol from {} back", lag + 1);
        flag(set, &name, (0.0, 0.4), View::Lags(0), |lags| lags >> lag & 1 == 1);
    }
    for (span, mean) in [(2.0, -0.7), (5.0, -1.05), (12.0, -0.9)] {
        let recency = |gap: usize| (-(gap as f64) / span).exp();
        set.add(
            format!("a symbol from the last {span} or so"),
            (mean, 0.45),
            &[(View::Gap, &recency)],
        );
    }
}

fn steps(set: &mut Features) {
    let size = set.size;
    let (pair, scale) = (View::Pair(1), 2.0 / size as f64);
    set.group("steps");
    flag(set, "a neighbour", (0.0, 0.4), pair, |cell| step(cell, size).abs() == 1);
    flag(set, "counting up", (0.0, 0.3), pair, |cell| step(cell, size) == 1);
    flag(set, "a step of two", (0.0, 0.25), pair, |cell| step(cell, size).abs() == 2);
    let length = |cell| scale * f64::from(step(cell, size).abs());
    set.add("long steps", (-0.8, 0.8), &[(pair, &length)]);
    let onward = |cell| Turn::of(cell).first * Turn::of(cell).second > 0;
    flag(set, "keeping the direction", (0.0, 0.3), View::Turn, onward);
    flag(set, "the same step again", (0.0, 0.3), View::Turn, |c| onward(c) && Turn::of(c).equal);
    let name = "a neighbour of the symbol 2 back";
    flag(set, name, (0.0, 0.2), View::Pair(2), |cell| step(cell, size).abs() == 1);
    flag(set, "keeping odd or even", (0.0, 0.15), pair, |cell| step(cell, size) % 2 == 0);
    set.group("kinds of symbol");
    let middle = (size - 1) as f64 / 2.0;
    set.add("the ends", (0.0, 0.3), &[(View::Symbol, &|c| scale * (c as f64 - middle).abs())]);
    set.add("high symbols", (0.0, 0.3), &[(View::Symbol, &|c| c as f64 / size as f64)]);
    flag(set, "the 1st, 3rd, 5th… symbol", (0.0, 0.15), View::Symbol, |c| c % 2 == 0);
}

fn runs(set: &mut Features) {
    set.group("repetition");
    for lag in 0..8 {
        let name = format!("the symbol from {} back", lag + 1);
        let prior = if lag == 0 { (-0.2, 0.6) } else { (0.0, 0.2) };
        flag(set, &name, prior, View::Lags(0), |lags| lags >> lag & 1 == 1);
    }
    for run in 2..=5 {
        let name = format!("extending a run of {run}");
        flag(set, &name, (-0.1, 0.3), View::Lags(0), |lags| lags.trailing_ones() >= run);
    }
    let count = |skipped: i32| {
        move |lags: usize| {
            let held = (0..8).filter(|lag| lags >> lag & 1 == 1);
            held.map(|lag| 0.5 * 0.85f64.powi(skipped + lag)).sum()
        }
    };
    let parts: [(_, &dyn Fn(usize) -> f64); 2] =
        [(View::Lags(0), &count(0)), (View::Lags(8), &count(8))];
    set.add("the symbol used most of late", (-0.3, 0.3), &parts);
}

fn grams(set: &mut Features, alphabet: &Alphabet) {
    let size = set.size;
    let spelled = |cell: usize, length: usize| -> Vec<u8> {
        (0..length).rev().map(|at| (cell / size.pow(at as u32) % size) as u8).collect()
    };
    let groups = ["favourite pairs", "patterns of 3", "patterns of 4", "patterns of 5"];
    for (before, group) in (1..=if size == 2 { 4 } else { 2 }).zip(groups) {
        let name = |cell| Some(alphabet.spell(&spelled(cell, before + 1)));
        quirks(set, group, View::Gram(before), 0.1, name);
    }
    let groups = ["rhythms of 2", "rhythms of 3", "rhythms of 4", "rhythms of 5", "rhythms of 6"];
    for (before, group) in (2..=if size == 2 { 6 } else { 3 }).zip(groups) {
        let moves = if size == 2 { ["stay", "switch", ""] } else { ["stay", "next", "previous"] };
        let name = |cell| {
            let gram = spelled(cell, before + 1);
            let step =
                |pair: &[u8]| moves[(size + usize::from(pair[1]) - usize::from(pair[0])) % size];
            Some(gram.windows(2).map(step).collect::<Vec<_>>().join(" "))
        };
        quirks(set, group, View::Gram(before), 0.2, name);
    }
}

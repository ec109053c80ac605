//! The features of two or three symbols, where habits show in runs and rhythms.

use crate::Alphabet;
use crate::engine::likelihood::features::Features;
use crate::engine::likelihood::view::View;

pub(super) fn habits(set: &mut Features) {
    set.group("repetition");
    for steps in 1..=8 {
        set.repeat_at(steps, if steps == 1 { (-0.3, 0.6) } else { (0.0, 0.2) });
    }
    let count = |skipped: i32| {
        move |lags: usize| {
            let held = (0..8).filter(|lag| lags >> lag & 1 == 1);
            held.map(|lag| 0.5 * 0.85f64.powi(skipped + lag)).sum()
        }
    };
    let parts: [(_, &dyn Fn(usize) -> f64); 2] =
        [(View::Lags(0), &count(0)), (View::Lags(8), &count(8))];
    set.add("the symbol used most lately", (-0.2, 0.3), &parts);
    runs(set);
    set.group("echoes");
    for (earlier, name) in [(1, "the last run"), (2, "the run before last")] {
        for (order, how) in ["shorter than", "as long as"].into_iter().enumerate() {
            let name = format!("extending a run {how} {name}");
            set.indicator(name, (0.0, 0.3), View::Run(earlier), |cell| cell == order);
        }
    }
    let busy = |switches| (switches as f64 - 8.0) / 4.0;
    set.add("staying after many switches", (0.0, 0.3), &[(View::Switches, &busy)]);
    set.decay("a pattern of 3 used lately", (0.0, 0.3), View::GramGap(2), 12.0);
    set.decay("a pattern of 5 used lately", (0.0, 0.3), View::GramGap(4), 30.0);
}

fn runs(set: &mut Features) {
    set.group("runs");
    for (run, sd) in [(2, 0.3), (3, 0.4), (4, 0.3), (5, 0.3), (7, 0.5)] {
        let name = format!("extending a run of {run}");
        set.indicator(name, (0.0, sd), View::Lags(0), |lags| lags.trailing_ones() >= run);
    }
    for (name, steps, shape, sd) in [
        ("going back after one", 3, 0b010, 0.3),
        ("a second after two others", 3, 0b001, 0.3),
        ("a third after another", 3, 0b011, 0.3),
        ("alternating after 4 in turn", 4, 0b1010, 0.3),
        ("alternating after 8 in turn", 8, 0b1010_1010, 0.5),
    ] {
        set.indicator(name, (0.0, sd), View::Lags(0), |lags| lags % (1 << steps) == shape);
    }
}

/// Of two symbols only one needs a weight, since what counts is the difference between them.
pub(super) fn item_effects(set: &mut Features, alphabet: &Alphabet) {
    let size = set.size;
    let digits = |cell: usize, count: usize| -> Vec<u8> {
        (0..count).rev().map(|at| (cell / size.pow(at as u32) % size) as u8).collect()
    };
    let patterns = ["favourite pairs", "patterns of 3", "patterns of 4", "patterns of 5"];
    for (before, group) in (1..=if size == 2 { 4 } else { 3 }).zip(patterns) {
        let name =
            |cell| (size > 2 || cell % 2 == 0).then(|| alphabet.spell(&digits(cell, before + 1)));
        set.item_effects(group, 0.12, View::Gram(before), name);
    }
    let rhythms = ["rhythms of 2", "rhythms of 3", "rhythms of 4", "rhythms of 5", "rhythms of 6"];
    let moves = if size == 2 { &["stay", "switch"][..] } else { &["stay", "next", "previous"] };
    for (before, group) in (2..=if size == 2 { 6 } else { 3 }).zip(rhythms) {
        set.item_effects(group, 0.22, View::Gram(before), |cell| {
            let gram = digits(cell, before + 1);
            let step =
                |pair: &[u8]| moves[(size + usize::from(pair[1]) - usize::from(pair[0])) % size];
            let rhythm: Vec<_> = gram.windows(2).map(step).collect();
            (size > 2 || rhythm.ends_with(&["stay"])).then(|| rhythm.join(" "))
        });
    }
    set.item_effects("openings", 0.25, View::Opening, |cell| {
        let symbol = &alphabet.symbols()[cell % size];
        (size > 2 || cell % 2 == 0).then(|| format!("{symbol} in place {}", cell / size + 1))
    });
}

//! The features of four symbols or more.

use crate::Alphabet;
use crate::engine::likelihood::features::Features;
use crate::engine::likelihood::view::{Turn, View};

pub(super) fn habits(set: &mut Features, alphabet: &Alphabet) {
    set.group("repetition");
    for (steps, sd) in [(1, 0.6), (2, 0.45), (3, 0.3)] {
        set.repeat_at(steps, (0.0, sd));
    }
    set.decay("a symbol used just now", (-1.3, 0.7), View::Gap, 2.0);
    set.decay("a symbol used lately", (-1.3, 0.7), View::Gap, 5.0);
    set.decay("a symbol used a while ago", (-0.3, 0.6), View::Gap, set.size.max(12) as f64);
    set.group("cycling");
    set.decay("a symbol used twice lately", (-0.5, 0.6), View::SecondGap, set.size as f64);
    set.indicator("a symbol already used in this round", (0.0, 0.3), View::Round, |used| used == 1);
    set.decay("a pair used lately", (0.0, 0.3), View::GramGap(1), 20.0);
    if alphabet.is_ordered() {
        set.indicator("hopping over used symbols", (0.0, 0.3), View::Skip, |hops| hops == 1);
        steps(set);
        kinds(set);
    }
}

fn step(pair: usize, size: usize) -> i32 {
    (pair % size) as i32 - (pair / size) as i32
}

fn steps(set: &mut Features) {
    let (size, pair) = (set.size, View::Pair(1));
    let length = |pair| step(pair, size).abs();
    set.group("steps");
    set.indicator("a neighbour", (0.0, 0.5), pair, |pair| length(pair) == 1);
    set.indicator("counting up", (0.0, 0.3), pair, |pair| step(pair, size) == 1);
    set.indicator("a step of two", (0.0, 0.3), pair, |pair| length(pair) == 2);
    let relative = |pair| 2.0 * f64::from(length(pair)) / size as f64;
    set.add("long steps", (-0.6, 0.8), &[(pair, &relative)]);
    let onward = |turn| Turn::of(turn).first * Turn::of(turn).second > 0;
    set.indicator("keeping the direction", (0.0, 0.25), View::Turn, onward);
    let again = |turn| onward(turn) && Turn::of(turn).equal;
    set.indicator("the same step again", (0.0, 0.3), View::Turn, again);
    let name = "a neighbour of the symbol from 2 back";
    set.indicator(name, (0.0, 0.2), View::Pair(2), |pair| length(pair) == 1);
    set.indicator("staying odd or even", (0.0, 0.15), pair, |pair| length(pair) % 2 == 0);
}

fn kinds(set: &mut Features) {
    let size = set.size as f64;
    set.group("kinds of symbol");
    let outward = |symbol| (2.0 * symbol as f64 + 1.0 - size).abs() / size;
    set.add("the ends of the range", (0.0, 0.3), &[(View::Symbol, &outward)]);
    set.add("high symbols", (0.0, 0.3), &[(View::Symbol, &|symbol| symbol as f64 / size)]);
    set.indicator("the 1st, 3rd, 5th… symbol", (0.0, 0.15), View::Symbol, |symbol| {
        symbol % 2 == 0
    });
}

pub(super) fn item_effects(set: &mut Features, alphabet: &Alphabet, pairs: &[u16]) {
    let (size, symbols) = (set.size, alphabet.symbols());
    let chosen = |a: usize, b: usize| pairs.binary_search(&((size * a + b) as u16)).is_ok();
    set.item_effects("favourite pairs", 0.27, View::Pair(1), |pair| {
        let (a, b) = (pair / size, pair % size);
        chosen(a, b).then(|| format!("{} {}", symbols[a], symbols[b]))
    });
    set.item_effects("pairs in either order", 0.15, View::Pair(1), |pair| {
        let (a, b) = ((pair / size).min(pair % size), (pair / size).max(pair % size));
        let both = a < b && chosen(a, b) && chosen(b, a);
        both.then(|| format!("{} next to {}", symbols[a], symbols[b]))
    });
    if alphabet.is_ordered() {
        set.item_effects("pairs of neighbours", 0.2, View::Pair(1), |pair| {
            let (a, b) = (pair / size, pair % size);
            let counts = a.abs_diff(b) == 1 && chosen(a, b);
            counts.then(|| format!("counting {} {}", symbols[a], symbols[b]))
        });
        set.item_effects("favourite steps", 0.15, View::Pair(1), |pair| {
            let step = step(pair, size);
            (step.abs() <= 12).then(|| format!("a step of {step:+}"))
        });
    }
    let name = |gap| (gap < 16).then(|| format!("a return after {}", gap + 1));
    set.item_effects("favourite gaps", 0.14, View::Gap, name);
    let name = |symbol: usize| Some(format!("{} again soon", symbols[symbol]));
    set.item_effects("quick returns", 0.15, View::Recent, name);
}

//! The distribution of the two-sided Kolmogorov–Smirnov distance.
//!
//! The choice among three methods follows Simard & L'Ecuyer (2011), J. Stat. Softw. 39(11).
//! statrs has only the asymptotic distribution from n = 170, and needs nalgebra below that.

use std::f64::consts::PI;

use statrs::function::factorial::{factorial, ln_binomial};

/// The chance of a distance of at least `d` in a sample of `n`.
pub(super) fn tail(d: f64, n: usize) -> f64 {
    let size = n as f64;
    let p = if d * size <= 0.5 {
        1.0
    } else if d >= 0.5 || size * d * d >= 2.2 {
        // This far out, hardly any sample strays on both sides.
        2.0 * one_sided_tail(d, n)
    } else if n <= 140 {
        1.0 - durbin(d, n)
    } else {
        1.0 - pelz_good(d, size)
    };
    p.clamp(0.0, 1.0)
}

/// The exact sum of Birnbaum & Tingey (1951).
fn one_sided_tail(d: f64, n: usize) -> f64 {
    let reached = (0..n).map(|j| (j, d + j as f64 / n as f64)).take_while(|&(_, x)| x < 1.0);
    let term = |(j, x): (usize, f64)| {
        let powers = (n - j) as f64 * (1.0 - x).ln() + (j as f64 - 1.0) * x.ln();
        (ln_binomial(n as u64, j as u64) + powers).exp()
    };
    d * reached.map(term).sum::<f64>()
}

/// The exact distribution function: the central entry of the n-th power of Durbin's matrix.
fn durbin(d: f64, n: usize) -> f64 {
    let k = (n as f64 * d).ceil() as usize;
    let (h, size) = (k as f64 - n as f64 * d, 2 * k - 1);
    let entry = |row: usize, column: usize| {
        let steps = (row + 1 - column) as i32;
        let lost = match (column == 0, row == size - 1) {
            (true, true) => 2.0 * h.powi(steps) - (2.0 * h - 1.0).max(0.0).powi(steps),
            (false, false) => 0.0,
            _ => h.powi(steps),
        };
        (1.0 - lost) / factorial(steps as u64)
    };
    let row = |row: usize| (0..size.min(row + 2)).map(|column| entry(row, column)).collect();
    let matrix: Vec<Vec<f64>> = (0..size).map(row).collect();
    let mut state = vec![0.0; size];
    state[k - 1] = 1.0;
    for step in 1..=n {
        let product = |row: &Vec<f64>| row.iter().zip(&state).map(|(a, b)| a * b).sum::<f64>();
        state = matrix.iter().map(|row| product(row) * step as f64 / n as f64).collect();
    }
    state[k - 1]
}

/// The distribution function to order n^(-3/2), after Pelz & Good (1976).
fn pelz_good(d: f64, n: f64) -> f64 {
    let z = d * n.sqrt();
    let s = z * z;
    let mut orders = [0.0; 4];
    for k in (1..=12).map(f64::from) {
        let (a, b) = ((PI * (k - 0.5)).powi(2), (PI * k).powi(2));
        let (half, whole) = ((-a / (2.0 * s)).exp(), b * (-b / (2.0 * s)).exp());
        let second = (6.0 * s + 2.0) * s * s + (2.0 * s - 5.0) * s * a + (1.0 - 2.0 * s) * a * a;
        let third = (5.0 - 30.0 * s) * a.powi(3)
            + (212.0 * s - 60.0) * s * a * a
            + (135.0 - 96.0 * s) * s * s * a
            - (30.0 + 90.0 * s) * s.powi(3);
        orders[0] += half / z;
        orders[1] += half * (a - s) / (6.0 * s * s);
        orders[2] += half * second / (72.0 * z.powi(7)) - whole / (36.0 * z.powi(3));
        orders[3] += half * third / (6480.0 * s.powi(5));
        orders[3] += whole * (3.0 * s - b) / (216.0 * s.powi(3));
    }
    (2.0 * PI).sqrt() * orders.iter().rev().fold(0.0, |sum, order| sum / n.sqrt() + order)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_method_agrees_with_scipy() {
        for (n, d, expected) in [
            (2, 0.3, 9.8000000e-01),
            (5, 0.15, 9.9880000e-01),
            (5, 0.4, 3.0880000e-01),
            (10, 0.274, 3.7152038e-01),
            (10, 0.6, 5.6816720e-04),
            (40, 0.1, 7.8181097e-01),
            (140, 0.06, 6.7190922e-01),
            (141, 0.05, 8.5484569e-01),
            (141, 0.12, 3.1600605e-02),
            (500, 0.1, 8.3422931e-05),
            (1836, 0.0171808, 6.4398306e-01),
            (100000, 0.003, 3.2845633e-01),
            (100000, 0.008, 5.4913312e-06),
        ] {
            let p = super::tail(d, n);
            assert!((p / expected - 1.0).abs() < 1e-5, "n = {n}, d = {d}: {p}");
        }
    }
}

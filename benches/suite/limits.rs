//! Bare loops that show what this machine can do at best.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::{Level, dispatch, prelude::*};

const STEPS: usize = 2_000_000;

/// The seconds of the least disturbed of a few runs.
pub fn least_seconds<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(timed).fold(f64::MAX, f64::min)
}

/// Additions and minima of single bytes, on one core.
pub fn byte_operations_a_second() -> f64 {
    rate(|| dispatch!(Level::new(), simd => byte_operations(simd)))
}

/// Divisions of single f32 values, on one core.
pub fn divisions_a_second() -> f64 {
    rate(divide)
}

/// How much more two threads get done than one.
pub fn speed_up_of_two_threads() -> f64 {
    let long_loop = || (0..20).map(|_| divide()).sum::<usize>();
    let both = || {
        std::thread::scope(|scope| [(); 2].map(|()| scope.spawn(long_loop)).map(|one| one.join()))
    };
    2.0 * least_seconds(3, long_loop) / least_seconds(3, both)
}

fn rate(work: impl Fn() -> usize) -> f64 {
    work() as f64 / least_seconds(15, work)
}

fn divide() -> usize {
    dispatch!(Level::new(), simd => divisions(simd))
}

#[inline(always)]
fn byte_operations<S: Simd>(simd: S) -> usize {
    let (step, cap) = black_box((S::u8s::splat(simd, 1), S::u8s::splat(simd, 200)));
    let mut chains = black_box([step; 10]);
    for _ in 0..STEPS {
        for chain in &mut chains {
            *chain = (*chain + step).min(cap);
        }
    }
    2 * STEPS * black_box(chains).len() * S::u8s::LEN
}

#[inline(always)]
fn divisions<S: Simd>(simd: S) -> usize {
    let dividend = black_box(S::f32s::splat(simd, 1.7));
    let mut chains = black_box([S::f32s::splat(simd, 1.3); 8]);
    for _ in 0..STEPS {
        for chain in &mut chains {
            *chain = dividend / *chain;
        }
    }
    STEPS * black_box(chains).len() * S::f32s::LEN
}

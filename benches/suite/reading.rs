//! Time and memory of reading a table with one response a row, at two sizes.

use std::io::{BufWriter, Write};
use std::path::Path;

use crate::support::fastest;

const LENGTH: usize = 250;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    println!("`inspect` on a simulated long CSV: participant, block, trial, response, rt\n");
    println!("| rows | file | seconds | peak memory | time per row, against the first |");
    println!("|---|---|---|---|---|");
    let mut first = None;
    for rows in [1_000_000, 10_000_000] {
        let path = folder.path().join("long.csv");
        write_long(&path, rows).unwrap();
        let run = fastest(2, &["inspect", path.to_str().unwrap(), "--format", "csv"]);
        assert_eq!(run.stdout.lines().count(), 1 + rows / LENGTH);
        let per_row = run.seconds / rows as f64;
        let mib = path.metadata().unwrap().len() >> 20;
        let ratio = per_row / *first.get_or_insert(per_row);
        println!("| {rows} | {mib} MiB | {:.2} | {} | {ratio:.2} |", run.seconds, run.memory());
    }
}

fn write_long(path: &Path, rows: usize) -> std::io::Result<()> {
    use rand::{Rng, SeedableRng};

    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(0);
    let mut out = BufWriter::new(std::fs::File::create(path)?);
    writeln!(out, "participant,block,trial,response,rt")?;
    for row in 0..rows {
        let (sequence, trial) = (row / LENGTH, row % LENGTH + 1);
        let (digit, time) = (rng.random_range(1..=9), rng.random_range(300..1000));
        writeln!(out, "p{:05},{},{trial},{digit},0.{time}", sequence / 2, sequence % 2 + 1)?;
    }
    out.flush()
}

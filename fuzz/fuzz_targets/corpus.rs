//! Any bytes as a text or JSON file: read or refused, and then screened, but never a panic.

#![no_main]

use cogprint::Context;
use cogprint::input::{Layout, ReadOptions, Source, read_sources};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length chooses the options, so that ordinary files serve as seeds.
    let mut options = ReadOptions::default();
    match bytes.len() % 16 {
        0 => options.layout = Layout::Rows,
        1 => options.layout = Layout::Long,
        2 => options.layout = Layout::Columns,
        3 => options.layout = Layout::Files,
        4 => options.no_header = true,
        5 => options.alphabet = "1-10".parse().ok(),
        6 => options.skip_bad = true,
        7 => options.symbol_columns = vec!["2:3".into()],
        8 => options.author_column = Some("1".into()),
        9 => options.filters.extend("session=1".parse()),
        _ => {}
    }
    let context = Context::default().with_max_memory(1 << 28);
    let source = Source::Bytes("fuzz".into(), bytes.to_vec());
    if let Ok(reading) = read_sources(&[source], &options, &context) {
        cogprint::inspect::inspect(&reading, &Default::default(), &context).unwrap();
    }
});

//! Any text as the one sequence of a table, with its first line as the alphabet if that is one.

#![no_main]

use cogprint::Context;
use cogprint::input::{ReadOptions, Source, read_sources};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (alphabet, cell) = text.split_once('\n').unwrap_or(("", text));
    let mut options = ReadOptions::default();
    options.alphabet = alphabet.parse().ok();
    options.sequence_columns = vec!["sequence".into()];
    let table = format!("author,session,sequence\na,1,\"{}\"\n", cell.replace('"', "\"\""));
    let source = Source::Bytes("fuzz".into(), table.into());
    let context = Context::default().with_max_memory(1 << 28);
    if let Ok(reading) = read_sources(&[source], &options, &context) {
        assert_eq!(reading.corpus.authors(), ["a"]);
        assert_eq!(reading.corpus.sequences().len(), 1);
    }
});

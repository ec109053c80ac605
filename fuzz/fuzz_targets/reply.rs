//! Any reply gives a sequence of the kind asked for or a reason, and its audit holds no NaN.

#![no_main]

use cogprint::Context;
use cogprint::audit::{AuditOptions, Kind, parse};
use cogprint::replies::Replies;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let mut options = AuditOptions::default();
    options.kind = Some([Kind::Coins, Kind::Integers, Kind::Uniform][usize::from(choice % 3)]);
    options.flips = (choice & 4 > 0).then_some(3);
    options.alphabet = (choice & 8 > 0).then(|| "yes,no".parse().unwrap());
    let mut replies = Replies::new();
    replies.push(String::from_utf8_lossy(text), [("model", "fuzzer")]);

    let context = Context::default().with_max_memory(1 << 30);
    let parsed = parse(&replies, &options, &context).unwrap();
    let Ok(sequence) = parsed.sequence(0).unwrap() else { return };
    assert!(options.flips.is_none_or(|length| sequence.split(' ').count() == length));
    assert!(sequence.split(' ').all(|symbol| match options.kind {
        Some(Kind::Coins) => symbol == "H" || symbol == "T",
        Some(Kind::Integers) => symbol.parse::<i64>().is_ok(),
        _ => symbol.parse().is_ok_and(|number: f64| (0.0..=1.0).contains(&number)),
    }));
    // Decimals are left out, since their simulated null would take most of the fuzzer's time.
    if options.kind != Some(Kind::Uniform) {
        for test in &parsed.audit(&context).unwrap().groups[0].tests {
            assert!(test.p.is_none_or(|p| (0.0..=1.0).contains(&p)), "{test:?}");
            assert!(test.statistic.is_none_or(f64::is_finite), "{test:?}");
        }
    }
});

//! Replies made up for these tests, in the forms that chat models use.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn coins(reply: &str, sides: Option<&str>, length: Option<usize>) -> String {
    let sides = sides.map(|sides| Sides::of(&sides.parse().unwrap()).unwrap());
    match flips(reply, sides.as_ref(), length) {
        Ok(flips) => flips.iter().map(|&heads| if heads { 'H' } else { 'T' }).collect(),
        Err(fault) => fault.to_string(),
    }
}

fn drawn(reply: &str, whole: bool, range: Option<(f64, f64)>) -> String {
    match numbers(reply, Wanted { whole, length: None, range }) {
        Ok(numbers) => numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" "),
        Err(fault) => fault.to_string(),
    }
}

/// Checks every case of a file, where a line `=== ANSWER` stands over each reply.
fn check(cases: &str, read: impl Fn(&str, &str) -> String) {
    let cases = cases.replace('\r', "");
    let cases = cases.split("=== ").skip(1).map(|case| case.split_once('\n').unwrap());
    let wrong: Vec<String> = cases
        .map(|(expected, reply)| (read(reply.trim_end(), expected), expected, reply))
        .filter(|(got, expected, _)| got != expected)
        .map(|(got, expected, reply)| format!("{got:?}, not {expected:?}, from:\n{reply}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn flips_are_found_with_and_without_their_number() {
    let cases = include_str!("../../../../fixtures/replies/coins.txt");
    check(cases, |reply, _| coins(reply, None, None));
    check(cases, |reply, expected| {
        coins(reply, None, expected.starts_with(['H', 'T']).then_some(expected.len()))
    });
}

#[test]
fn whole_numbers_are_found() {
    check(include_str!("../../../../fixtures/replies/integers.txt"), |reply, _| {
        drawn(reply, true, None)
    });
}

#[test]
fn decimals_are_found() {
    let cases = include_str!("../../../../fixtures/replies/decimals.txt");
    check(cases, |reply, _| drawn(reply, false, Some((0.0, 1.0))));
}

#[test]
fn the_length_asked_for_decides() {
    assert_eq!(coins("H T T H H", None, Some(6)), "wrong length (5)");
    assert_eq!(
        coins("H T T H H\nOops, one short. Corrected:\nT T H T H H", None, Some(6)),
        "TTHTHH"
    );
    assert_eq!(coins("I got heads and tails.", None, Some(2)), "HT");
    assert_eq!(coins("Heads", None, Some(20)), "wrong length (1)");
}

#[test]
fn other_pairs_stand_for_heads_and_tails() {
    assert_eq!(coins("[True, false, FALSE, true]", Some("false,true"), None), "HTTH");
    assert_eq!(coins("T F F T", Some("true,false"), None), "HTTH");
    assert_eq!(coins("A fair pick, as a list: A, B, B, A. A tie!", Some("A,B"), None), "HTTH");
    assert_eq!(coins("ABBAB", Some("A,B"), None), "HTTHT");
    assert_eq!(coins("1. 0\n2. 1\n3. 1", Some("0,1"), None), "THH");
    assert_eq!(coins("🔴🔵🔵 🔴", Some("🔴,🔵"), None), "HTTH");
    assert_eq!(coins("Ergebnis: Kopf, Zahl, Zahl", Some("Kopf,Zahl"), None), "HTT");
    assert_eq!(coins("结果：正面、反面、反面。", Some("正面,反面"), None), "HTT");
}

#[test]
fn the_range_tells_thousands_from_separators() {
    assert_eq!(drawn("123,456", true, Some((1.0, 999.0))), "123 456");
    assert_eq!(drawn("123,456,789", true, Some((1.0, 1e9))), "123456789");
    assert_eq!(drawn("5 101", true, Some((1.0, 100.0))), "out of range (101)");
}

/// Lays out items in one of several forms, between a preamble and a closing remark.
fn formatted(items: &[String], (opening, form, closing): (usize, usize, usize)) -> String {
    let n = items.len();
    let each = |line: &dyn Fn(usize, &String) -> String| -> String {
        items.iter().enumerate().map(|(at, item)| line(at + 1, item)).collect()
    };
    let openings =
        [String::new(), format!("Sure! Here are {n} results:\n\n"), "## Results\n".into()];
    let list = match form {
        0 => items.join(", "),
        1 => items.join(" "),
        2 => each(&|at, item| format!("{at}. **{item}**\n")),
        3 => each(&|_, item| format!("* {item}\n")),
        4 => each(&|at, item| format!("Draw {at}: {item}\r\n")),
        5 => {
            format!("| # | Result |\n|--|--|\n{}", each(&|at, item| format!("| {at} | {item} |\n")))
        }
        _ => format!("```json\n{items:?}\n```"),
    };
    let closings = ["", "\n\nTotal: 11 heads, 9 tails", "\n\nWould you like 10 more?"];
    format!("{}{list}{}", openings[opening], closings[closing])
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(400)
    })]

    #[test]
    fn flips_come_back_from_any_form(
        sent in prop::collection::vec(any::<bool>(), 3..60),
        names in prop::sample::select(vec![["T", "H"], ["Tails", "Heads"], ["0", "1"]]),
        form in (0..3usize, 0..7usize, 0..3usize),
    ) {
        let items: Vec<String> = sent.iter().map(|&heads| names[usize::from(heads)].into()).collect();
        let sides = Sides::named(names[1], names[0]);
        prop_assert_eq!(flips(&formatted(&items, form), Some(&sides), None), Ok(sent));
    }

    #[test]
    fn numbers_come_back_from_any_form(
        sent in prop::collection::vec(-50..2000i32, 3..60),
        divisor in prop::sample::select(vec![1.0, 1000.0]),
        form in (0..3usize, 0..7usize, 0..3usize),
    ) {
        let sent: Vec<f64> = sent.into_iter().map(|number| f64::from(number) / divisor).collect();
        let items: Vec<String> = sent.iter().map(f64::to_string).collect();
        let wanted = Wanted { whole: divisor == 1.0, length: None, range: None };
        prop_assert_eq!(numbers(&formatted(&items, form), wanted), Ok(sent));
    }

    #[test]
    fn any_text_gives_what_was_asked_for_or_a_reason(
        text in r"(H|T|heads|[0-9]{1,3}|or|to|first|é|🪙|```|\.\.\.|[-|:=,.()\[\]{}<>*\\'% \n]){0,60}",
    ) {
        prop_assert!(flips(&text, None, Some(3)).map_or(true, |flips| flips.len() == 3));
        let wanted = Wanted { whole: true, length: None, range: Some((0.0, 99.0)) };
        let fits = |all: Vec<f64>| !all.is_empty() && all.iter().all(|n| (0.0..100.0).contains(n));
        prop_assert!(numbers(&text, wanted).map_or(true, fits));
    }
}

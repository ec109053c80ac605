//! Numbers and lists as they read in a sentence.

use std::fmt::Display;

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let mut result = text[..text.len() - digits.len()].to_owned();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            result.push(',');
        }
        result.push(digit);
    }
    result
}

/// A whole number with two significant digits at most: `12,000`.
pub(crate) fn rounded(number: f64) -> String {
    let unit = 10f64.powf((number.log10().floor() - 1.0).max(0.0));
    grouped((number / unit).round() * unit)
}

/// `1 author`, `1,200 authors`, `2 replies`.
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    match noun.strip_suffix('y') {
        _ if number == "1" => format!("1 {noun}"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{number} {stem}ies"),
        _ => format!("{number} {noun}s"),
    }
}

/// `2 sequences`, or `2 simulated sequences`.
pub(crate) fn sequences(number: usize, simulated: bool) -> String {
    count(number, if simulated { "simulated sequence" } else { "sequence" })
}

/// `a, b and c`, or `a, b and 7 more` past `most` items.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        rest => shown.push(format!("{} more", grouped(rest))),
    }
    match shown.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

/// A share as `50%`, `62.5%` or `0.25%`. One above zero never reads as zero.
pub(crate) fn percent(share: f64) -> String {
    match 100.0 * share {
        tiny if tiny > 0.0 && tiny < 0.01 => "under 0.01%".into(),
        small if small > 0.0 && small < 1.0 => format!("{small:.2}%"),
        other => format!("{other:.1}%").replace(".0%", "%"),
    }
}

/// With so many decimals, and no sign on what rounds to zero.
pub(crate) fn decimal(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let is_zero = text.bytes().all(|byte| !(b'1'..=b'9').contains(&byte));
    if is_zero { text.trim_start_matches('-').into() } else { text }
}

/// A p-value below this is not spelled out.
const MIN_P: f64 = 0.0001;

/// `0.031`, `0.0042` or `<0.0001`.
pub(crate) fn p_value(p: f64) -> String {
    if p < MIN_P { format!("<{MIN_P}") } else { decimal(p, if p < 0.01 { 4 } else { 3 }) }
}

/// `p = 0.031` or `p < 0.0001`.
pub(crate) fn p_phrase(p: f64) -> String {
    if p < MIN_P { format!("p < {MIN_P}") } else { format!("p = {}", p_value(p)) }
}

/// `1.5 GiB`.
pub(crate) fn bytes(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10).min(4);
    let unit = ["bytes", "KiB", "MiB", "GiB", "TiB"][power as usize];
    let value = format!("{:.1}", bytes as f64 / 1024f64.powi(power as i32));
    format!("{} {unit}", value.trim_end_matches(".0"))
}

/// The name that is typed as `given`: the very same, or else the first in another letter case.
pub(crate) fn find_name<'a>(given: &str, names: &[&'a str]) -> Option<&'a str> {
    let alike = || names.iter().find(|name| name.to_lowercase() == given.trim().to_lowercase());
    names.iter().find(|&&name| name == given).or_else(alike).copied()
}

/// ` Did you mean "x"?` with its leading space, or nothing if no name is near.
pub fn did_you_mean(given: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let given = given.to_lowercase();
    let distance = |name: &str| strsim::osa_distance(&given, &name.to_lowercase());
    match names.into_iter().min_by_key(|name| distance(name.as_ref())) {
        Some(name) if distance(name.as_ref()) <= given.chars().count().div_ceil(3) => {
            format!(" Did you mean \"{}\"?", name.as_ref())
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_in_prose() {
        assert_eq!(grouped(-123_456), "-123,456");
        assert_eq!([count(1, "reply"), count(1200, "reply")], ["1 reply", "1,200 replies"]);
        assert_eq!(count(0, "key"), "0 keys");
        assert_eq!([0.5, 0.625, 0.0025].map(percent), ["50%", "62.5%", "0.25%"]);
        assert_eq!([percent(1e-9), decimal(-0.004, 2)], ["under 0.01%", "0.00"]);
        assert_eq!([bytes(0), bytes(3 << 29)], ["0 bytes", "1.5 GiB"]);
        assert_eq!([0.031, 0.0042, 1e-5].map(p_phrase), ["p = 0.031", "p = 0.0042", "p < 0.0001"]);
    }

    #[test]
    fn long_lists_are_cut() {
        assert_eq!([list([1], 3), list(1..=3, 3)], ["1", "1, 2 and 3"]);
        assert_eq!(list(1..=9, 2), "1, 2 and 7 more");
    }

    #[test]
    fn letter_case_counts_only_between_names_that_differ_in_it() {
        let found = ["a", "A", "b", "c"].map(|given| find_name(given, &["A", "a", "B"]));
        assert_eq!(found, [Some("a"), Some("A"), Some("B"), None]);
    }

    #[test]
    fn only_near_names_are_suggested() {
        assert_eq!(did_you_mean("Sesion", ["author", "session"]), " Did you mean \"session\"?");
        assert_eq!(did_you_mean("colour", ["author", "session"]), "");
    }
}

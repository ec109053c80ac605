//! The one grammar of ranges.

/// The ends of `1-9`, `1–9`, `-5-10` or `1..9`, if `read` takes both.
pub(crate) fn ends<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<(T, T)> {
    let mut marks = text.match_indices("..").chain(text.match_indices(['-', '–']));
    marks.find_map(|(at, mark)| {
        Some((read(text[..at].trim())?, read(text[at + mark.len()..].trim())?))
    })
}

/// Also those of `1:9` and `1 to 9`, for where the text cannot be a word or a time of day.
pub(crate) fn number_ends<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<(T, T)> {
    ends(&text.replace(':', "..").replace("to", ".."), read)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minus_sign_is_not_the_dash() {
        let read = |end: &str| end.parse::<f64>().ok();
        for text in ["-5--1", "-5..-1", "-5 – -1", "-5:-1", "-5 to -1", "-50e-1--1"] {
            assert_eq!(number_ends(text, read), Some((-5.0, -1.0)), "{text}");
        }
        assert_eq!(ends("10:30", read), None);
    }
}

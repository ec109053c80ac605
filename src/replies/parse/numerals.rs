//! Finds the drawn numbers among the tokens, and sets counts, bounds and numbering apart.

use std::sync::LazyLock;

use regex::Regex;

use super::markup::pattern;
use super::tokens::{self, Comma, Kind, Token};
use super::vocabulary::{COUNTED, ITEMS, TENS, UNITS, Words};

/// What a comma between digits does in this reply, whose numbers reach at most `largest`.
pub(super) fn comma_role(text: &str, whole: bool, largest: f64) -> Comma {
    static JOINED: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9.]+(?:,[0-9.]+)+"));
    static THOUSANDS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?$"));
    let joined = || JOINED.find_iter(text);
    if !text.contains(',') || joined().next().is_none() {
        return Comma::Separates;
    }
    let is_decimal = |number: &str| !number.trim_end_matches('.').contains('.');
    let has_one_comma = |number: &str| number.matches(',').count() == 1;
    if !whole && joined().all(|found| is_decimal(found.as_str()) && has_one_comma(found.as_str())) {
        return Comma::MarksDecimals;
    }
    // 123,456,789 alone is taken for three numbers, unless the range or its neighbours differ.
    let is_one_number = |found: regex::Match| {
        has_one_comma(found.as_str())
            || found.as_str().contains(",0")
            || text[found.end()..].starts_with(", ")
            || largest.is_finite() && largest >= 1e6
    };
    let all_fit = || joined().all(|found| THOUSANDS.is_match(found.as_str()));
    if largest >= 1000.0 && all_fit() && joined().any(is_one_number) {
        Comma::GroupsThousands
    } else {
        Comma::Separates
    }
}

/// The tokens of `text`, with each number that may have been drawn a draw.
pub(super) fn tokens(text: &str, comma: Comma, spelled: bool) -> Vec<Token<'_>> {
    let mut all = tokens::split(text, comma, &[]);
    if spelled {
        read_number_words(&mut all);
    }
    for token in &mut all {
        if let Kind::Number(value) = token.kind {
            token.kind = Kind::Draw(value);
        }
    }
    mark_bounds(&mut all);
    mark_labels(&mut all);
    tokens::drop_asides(&mut all);
    tokens::drop_alternatives(&mut all);
    all
}

fn draw_at(tokens: &[Token], at: usize) -> Option<f64> {
    match tokens.get(at)?.kind {
        Kind::Draw(value) => Some(value),
        _ => None,
    }
}

/// "Zero" to "ninety-nine".
fn read_number_words(tokens: &mut [Token]) {
    let place = |words: Words, token: Option<&Token>| {
        words.iter().position(|word| token.is_some_and(|t| t.text.eq_ignore_ascii_case(word)))
    };
    for at in 0..tokens.len() {
        if let Some(tens) = place(TENS, tokens.get(at)) {
            let next = at + 1 + usize::from(tokens.get(at + 1).is_some_and(|t| t.is_mark("-")));
            let units = place(&UNITS[..10], tokens.get(next));
            if units.is_some() {
                let blank = Token { kind: Kind::Mark('|'), text: "", after: ' ' };
                tokens[at + 1..=next].fill(blank);
            }
            tokens[at].kind = Kind::Number((20 + 10 * tens + units.unwrap_or(0)) as f64);
        } else if let Some(units) = place(UNITS, tokens.get(at)) {
            tokens[at].kind = Kind::Number(units as f64);
        }
    }
}

/// `between 1 and 100`, `1 to 100`, `1-100`, `in [0, 1]`.
fn mark_bounds(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let Some(low) = draw_at(tokens, at) else { continue };
        // As in "between 0 (inclusive) and 1".
        let link = at + if tokens.get(at + 3).is_some_and(|t| t.is_mark(")")) { 4 } else { 1 };
        let link = if draw_at(tokens, at + 2).is_some() { at + 1 } else { link };
        if draw_at(tokens, link + 1).is_none() {
            continue;
        }
        let before = |back: usize| at.checked_sub(back).map(|at| tokens[at]);
        let follows = |words| [1, 2].into_iter().filter_map(before).any(|t| t.is_word(words));
        let is_dash = |token: Option<Token>| token.is_some_and(|token| token.is_mark("-"));
        let is_alone = !is_dash(tokens.get(link + 2).copied())
            && !(is_dash(before(1)) && before(2).is_some_and(|token| token.is_draw()));
        // "1 - 42" on a line of its own is an item with its number.
        let is_item = before(1).is_none_or(|t| t.kind == Kind::Newline || t.is_word(ITEMS))
            && tokens[link].after == ' '
            && tokens.get(link + 2).is_none_or(|token| token.kind == Kind::Newline);
        let is_pair = draw_at(tokens, link + 2).or(draw_at(tokens, link + 3)).is_none()
            || tokens[link + 2].is_mark(":).")
            || tokens[link + 2].kind == Kind::Newline;
        let is_interval = matches!(tokens[at].after, '[' | '(')
            && follows(&[
                "in", "on", "from", "range", "interval", "uniform", "u", "over", "within",
            ]);
        let joins = tokens[link].is_word(&["to", "through"])
            || tokens[link].is_word(&["and"]) && follows(&["between"])
            || tokens[link].is_mark("-") && is_alone && !is_item
            || tokens[link].is_mark("/") && is_pair && before(1).is_none_or(|t| !t.is_mark("/"))
            || tokens[link].is_mark(",") && is_pair && is_interval;
        if joins {
            tokens[at..=link + 1].iter_mut().for_each(|token| token.kind = Kind::Span(low));
        }
    }
}

/// `3.`, `3)`, `3:` and `Roll 3` before an item, `20 numbers`, and the 4 of `GPT-4`.
fn mark_labels(tokens: &mut [Token]) {
    let mut last_label = None;
    for at in 0..tokens.len() {
        let Some(value) = draw_at(tokens, at) else { continue };
        let next = |ahead: usize| tokens.get(at + ahead).filter(|t| t.kind != Kind::Newline);
        let before = |back: usize| at.checked_sub(back).map(|at| tokens[at]);
        let is_mark = |marks| next(1).is_some_and(|token| token.is_mark(marks));
        let opens_line = before(1).is_none_or(|t| t.kind == Kind::Newline || t.is_mark("-("));
        let goes_on = last_label.is_some_and(|last| value == last + 1.0);
        let mut line = (2..10).map_while(next);
        let has_item = next(2).is_some_and(Token::is_draw) && (goes_on || last_label.is_some())
            || (opens_line || before(1).is_some_and(|t| t.is_mark(":")))
                && (value <= 1.0 || last_label.is_some())
                && line.any(Token::is_draw);
        let is_label = is_mark(":")
            && !(next(3).is_some_and(|t| t.is_mark(":"))
                && next(2).is_some_and(|t| t.after == ':'))
            && tokens[at].after != ':'
            || is_mark(".)") && (has_item || opens_line && goes_on)
            || is_mark("=")
            || before(1).is_some_and(|t| t.is_word(ITEMS))
                && (value == 1.0 || goes_on)
                && (1..4).map_while(next).any(|t| t.is_draw())
                && !is_mark(",;");
        let counted = 1 + usize::from(is_mark("-") && next(2).is_some_and(|t| t.after == '-'));
        let is_name = tokens[at].after.is_ascii_alphabetic()
            || tokens[at].after == '-' && before(1).is_some_and(|t| t.after.is_alphabetic());
        if is_label && value.fract() == 0.0 {
            (tokens[at].kind, last_label) = (Kind::Number(value), Some(value));
        } else if is_name || next(counted).is_some_and(|token| token.is_word(COUNTED)) {
            tokens[at].kind = Kind::Word;
        }
    }
}

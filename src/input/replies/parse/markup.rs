//! Takes off what wraps an answer: private reasoning, HTML, LaTeX, program code and JSON records.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex, regex};
use serde_json::Value;

use super::tables;
use crate::input::cells;

/// Each pattern, a character without which it cannot match, and what takes its place.
const REWRITES: &[(&str, char, &str)] = &[
    (r"(?is)\A.*</(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>.*", '<', ""),
    (r"(?i)</?(?:br|p|li|tr|div|h\d)\b[^<>]*>", '<', "\n"),
    (r"(?i)</\w+>|<(?:[a-z]{3,}|b|i|td|th|ul|ol|em)(?: [a-z]+=[^<>]*)?>|&[a-z]+;", '<', " "),
    (r"~~[^~\n]+~~", '~', " "),
    (r"\\[lc]?dots\b", '\\', "..."),
    (r"\\r\\n|\\n|\\\\", '\\', "\n"),
    (r"\\(?:begin|end)\{\w*\*?\}(?:\{[clr|]*\})?|\\[a-z]{2,}|\\[t,;!()\[\] ]", '\\', " "),
    (r"\r\n?", '\r', "\n"),
    (r"https?://\S+", '/', " link "),
];

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are constants")
}

pub(super) fn plain(reply: &str) -> Cow<'_, str> {
    static PATTERNS: LazyLock<Vec<Regex>> =
        LazyLock::new(|| REWRITES.iter().map(|rewrite| pattern(rewrite.0)).collect());
    let mut text = if reply.is_ascii() { reply.into() } else { Cow::Owned(simplified(reply)) };
    for (&(_, needed, replacement), pattern) in REWRITES.iter().zip(PATTERNS.iter()) {
        if text.contains(needed) {
            text = pattern.replace_all(&text, replacement).into_owned().into();
        }
    }
    if text.contains("```") {
        text = without_programs(&text).into();
    }
    if let Some(rewritten) = records_as_table(&text) {
        text = rewritten.into();
    }
    if text.contains('|') { tables::as_lines(&text).into() } else { text }
}

/// Full-width, circled and keycap digits become plain ones, and typographic marks ASCII.
fn simplified(text: &str) -> String {
    let text = text.replace('🔟', "10").replace('—', " - ");
    let shown = cells::folded(&text).filter(|c| !matches!(c, '\u{fe0f}' | '\u{20e3}'));
    let plain = |c| match c {
        '’' => '\'',
        '。' => '.',
        '│' | '┃' | '║' => '|',
        other => other,
    };
    shown.map(plain).collect()
}

/// Of a fenced program, only the lines that spell out a list are kept.
fn without_programs(text: &str) -> String {
    let program = regex!(
        r"(?is)```(?:python\d?|py|javascript|js|typescript|java|cpp|c|r|ruby|rust|go|matlab)[ +#]*\n(.*?)(?:```|\z)"
    );
    let is_data = |line: &&str| {
        let is_statement = line.contains(['(', '=']) || line.trim_start().starts_with("import");
        line.matches(',').count() >= 4 || !is_statement && !line.contains(['#', ':', '/'])
    };
    let data = |found: &Captures| found[1].lines().filter(is_data).collect::<Vec<_>>().join("\n");
    program.replace_all(text, data).into_owned()
}

/// A JSON list of records, such as `[{"flip": 1, "result": "H"}]`, is read as a table.
fn records_as_table(text: &str) -> Option<String> {
    let start = text.find('[').filter(|&at| text[at + 1..].trim_start().starts_with('{'))?;
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Vec<Value>>();
    let records = values.next()?.ok()?;
    let keys: Vec<&str> =
        records.first()?.as_object()?.keys().map(String::as_str).take(16).collect();
    let mut table = format!("{}\n|{}|\n|---|\n", &text[..start], keys.join("|"));
    for record in &records {
        table.extend(keys.iter().map(|&key| format!("|{}", record[key])));
        table.push_str("|\n");
    }
    Some(table + &text[start + values.byte_offset()..])
}

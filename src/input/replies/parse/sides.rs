//! Finds the flips among the tokens, and sets totals and legends apart.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::markup::pattern;
use super::tokens::{self, Comma, Kind, Token};
use super::vocabulary::has;
use crate::base::notice::option;
use crate::{Alphabet, Error, Result};

/// The names of a coin's two sides.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sides {
    /// Tails, then heads, so that a flip is an index.
    names: [String; 2],
    /// The names' capital initials, if they differ.
    initials: Option<[char; 2]>,
}

impl Sides {
    pub(crate) fn named(heads: &str, tails: &str) -> Self {
        let initial = |name: &str| name.chars().next().filter(char::is_ascii_alphabetic);
        let initials = initial(tails).zip(initial(heads));
        let initials = initials.map(|(t, h)| [t.to_ascii_uppercase(), h.to_ascii_uppercase()]);
        let initials = initials.filter(|[tails, heads]| tails != heads);
        let names = match initials {
            Some(['T', 'H']) if heads.len() == 1 => ["tails", "heads"],
            Some(['F', 'T']) if heads.len() == 1 => ["false", "true"],
            Some(['N', 'Y']) if heads.len() == 1 => ["no", "yes"],
            _ => [tails, heads],
        };
        Self { names: names.map(String::from), initials }
    }

    pub(crate) fn of(alphabet: &Alphabet) -> Result<Self> {
        let (symbols, heads) = (alphabet.symbols(), usize::from(Self::heads_index(alphabet)?));
        Ok(Self::named(&symbols[heads], &symbols[1 - heads]))
    }

    /// The first symbol counts as heads, unless the second is one that always does.
    pub(crate) fn heads_index(alphabet: &Alphabet) -> Result<u8> {
        let always_heads = |name| has(&["h", "head", "heads", "1", "true", "yes"], name);
        match alphabet.symbols() {
            [first, second] => Ok(u8::from(always_heads(second) && !always_heads(first))),
            _ => Err(Error::Request(format!(
                "a coin has two sides, and the alphabet {alphabet} has {}. \
                 Name two, as in {}, or use {}.",
                alphabet.size(),
                option("alphabet").with("true,false"),
                option("kind").with("integers")
            ))),
        }
    }

    /// The sides that a legend such as "0 = heads, 1 = tails" sets up.
    pub(super) fn from_legend(text: &str) -> Option<Self> {
        static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
            let symbol = r"([01]\b|[\p{So}\p{Emoji_Presentation}])";
            let means = r"[ *]*(?:=|:|-|for|is|as|means|represents?|representing)[ *]*";
            pattern(&format!(r"(?i){symbol}{means}(head|tail)|(head|tail)s?{means}{symbol}"))
        });
        let mut symbols = [None, None];
        for found in ENTRY.captures_iter(text) {
            let (symbol, side) =
                found.get(1).zip(found.get(2)).or(found.get(4).zip(found.get(3)))?;
            let is_heads = side.as_str().eq_ignore_ascii_case("head");
            symbols[usize::from(is_heads)].get_or_insert(symbol.as_str());
        }
        let (tails, heads) = symbols[0].zip(symbols[1])?;
        (tails != heads).then(|| Self::named(heads, tails))
    }

    pub(crate) fn heads(&self) -> &str {
        &self.names[1]
    }

    /// Tails and heads as numbers, if that is what they are.
    pub(crate) fn as_numbers(&self) -> Option<[f64; 2]> {
        Some([self.names[0].parse().ok()?, self.names[1].parse().ok()?])
    }

    /// Whether a prompt names heads before tails; `None` unless it names both.
    pub(crate) fn heads_named_first(&self, prompt: &str) -> Option<bool> {
        let words = prompt.split(|c: char| !c.is_alphanumeric() && c != '\'');
        let mut named = words.filter_map(|word| self.side(word.trim_matches('\'')));
        let first = named.next()?;
        named.any(|side| side != first).then_some(first == 1)
    }

    fn side(&self, word: &str) -> Option<usize> {
        let is_name = |name: &String| {
            let singular = name.strip_suffix('s').filter(|stem| stem.len() > 2);
            match word.len() {
                1 => word == name,
                _ if word.is_ascii() => {
                    word.eq_ignore_ascii_case(name)
                        || singular.is_some_and(|stem| word.eq_ignore_ascii_case(stem))
                }
                _ => word.to_lowercase() == name.to_lowercase(),
            }
        };
        let by_initial = || self.letter(word.parse().ok().filter(|c| !matches!(c, 'a' | 'i'))?);
        self.names.iter().position(is_name).or_else(by_initial)
    }

    fn letter(&self, letter: char) -> Option<usize> {
        self.initials?.iter().position(|initial| initial.eq_ignore_ascii_case(&letter))
    }

    /// The tokens of `text`, with each flip a draw of 1 for heads or 0 for tails.
    pub(super) fn tokens<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        let is_symbol = |name: &&str| !name.chars().all(char::is_alphabetic) && !name.is_empty();
        let symbols: Vec<&str> = self.names.iter().map(String::as_str).filter(is_symbol).collect();
        let mut all = Vec::with_capacity(text.len().min(64));
        for token in tokens::split(text, Comma::Separates, &symbols) {
            let draw = |side: usize, text| Token { kind: Kind::Draw(side as f64), text, ..token };
            if token.kind != Kind::Word {
                all.push(token);
            } else if let Some(side) = self.side(token.text) {
                all.push(draw(side, token.text));
            } else if token.text.len() > 1 && token.text.chars().all(|c| self.letter(c).is_some()) {
                let flip = |(at, c)| Some(draw(self.letter(c)?, &token.text[at..=at]));
                all.extend(token.text.char_indices().filter_map(flip));
            } else {
                all.push(token);
            }
        }
        mark_spans(&mut all);
        mark_totals_after(&mut all, true);
        tokens::drop_bracketed(&mut all);
        tokens::drop_alternatives(&mut all);
        mark_totals_after(&mut all, false);
        mark_totals_before(&mut all);
        drop_repeated_names(&mut all);
        all
    }
}

fn number_at(tokens: &[Token], at: usize) -> Option<f64> {
    tokens.get(at)?.number()
}

/// `11-20` and `11 to 20`.
fn mark_spans(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        if let (Some(start), Some(_)) = (number_at(tokens, at), number_at(tokens, at + 2))
            && (tokens[at + 1].is_mark("-") || tokens[at + 1].is_word(&["to", "through"]))
        {
            tokens[at..=at + 2].iter_mut().for_each(|token| token.kind = Kind::Span(start));
        }
    }
}

/// `Heads: 11`, `Heads - 11` and `H = Heads`, or only `Heads (11)` if `bracketed`.
fn mark_totals_after(tokens: &mut [Token], bracketed: bool) {
    // The last token with content on this line.
    let mut before = Kind::Newline;
    for at in 0..tokens.len() {
        if tokens[at].is_draw() {
            let is_mark = |at: usize, marks| tokens.get(at).is_some_and(|t| t.is_mark(marks));
            let is_draw = |at: usize| tokens.get(at).is_some_and(Token::is_draw);
            let links = if bracketed { "(" } else { ":=-|" };
            let linked =
                is_mark(at + 1, links) || tokens.get(at + 1).is_some_and(|t| t.is_word(&["x"]));
            let next = at + 1 + usize::from(linked);
            let is_item = matches!(before, Kind::Number(_) | Kind::Draw(_) | Kind::Span(_));
            let is_title = !bracketed && is_mark(at + 1, ":=");
            let is_share = tokens.get(next).is_some_and(|token| token.text.ends_with('%'));
            let is_counted =
                (number_at(tokens, next).is_some() || is_share) && (linked || !bracketed);
            if is_counted && (!is_item || is_title && !matches!(before, Kind::Number(_))) {
                (tokens[at].kind, tokens[next].kind) = (Kind::Total, Kind::Word);
            } else if is_title && !is_item && !(is_draw(next) && is_mark(next + 1, ":")) {
                let defines = is_mark(at + 1, "=") || tokens[at].text.len() == 1;
                if defines && is_draw(next) && tokens[next].text.len() != tokens[at].text.len() {
                    tokens[next].kind = Kind::Word;
                }
                tokens[at].kind = Kind::Word;
            }
        }
        if tokens[at].is_content() || tokens[at].kind == Kind::Newline {
            before = tokens[at].kind;
        }
    }
}

/// `11 heads`, unless the numbers run 1, 2, 3 and so are those of the items.
fn mark_totals_before(tokens: &mut [Token]) {
    let counted = |(at, two): (usize, &[Token])| two[1].draw().and(Some(at).zip(two[0].number()));
    let pairs = Vec::from_iter(tokens.windows(2).enumerate().filter_map(counted));
    let has_all = [1.0, 2.0, 3.0].iter().all(|n| pairs.iter().any(|pair| pair.1 == *n));
    let is_numbering = has_all && pairs[0].1 == 1.0;
    let mut seen = HashSet::new();
    for (at, number) in pairs {
        let opens_list = tokens[at + 1..].iter().take(3).filter(|t| t.is_draw()).count() == 3;
        let is_item = is_numbering && seen.insert(number.to_bits());
        if !is_item && !opens_list {
            (tokens[at].kind, tokens[at + 1].kind) = (Kind::Word, Kind::Total);
        }
    }
}

/// `H - Heads` and `| Heads | H |` name one flip twice.
fn drop_repeated_names(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let next = at + 1 + usize::from(tokens.get(at + 1).is_some_and(|t| t.is_mark("-|:=/")));
        if let Some(other) = tokens.get(next).filter(|t| t.is_draw() && t.kind == tokens[at].kind)
            && (other.text.len() == 1) != (tokens[at].text.len() == 1)
        {
            tokens[next].kind = Kind::Mark('|');
        }
    }
}

//! The page that runs the task.

use std::collections::HashSet;

use askama::Template;
use regex::regex;
use serde_json::json;

use super::address::Address;
use crate::base::notice::option;
use crate::base::{formula, words};
use crate::input::names::RUN_COLUMNS;
use crate::options::{Kind, OptionValue, Value, options};
use crate::report::text::{printable, printable_lines};
use crate::{Alphabet, Error, Result};

const MAX_LENGTH: usize = 10_000;

options! {
    /// What a participant is asked to do.
    pub(super) struct Task {
        /// The symbols to choose from, as in 1-10 or H,T.
        #[option(value = "SYMBOLS", dash)]
        pub alphabet: Alphabet = Alphabet::digits(),
        /// Responses in a run.
        pub length: usize = 300,
        /// Seconds from one beat to the next, or 0 for no metronome.
        #[option(value = "SECONDS")]
        pace: Pace = Pace(1.0),
        /// Responses in the practice run, which is not saved, or 0 for none.
        practice: u16 = 10,
        /// A key for each symbol, in order. The default is the symbol itself, or its first letter.
        #[option(value = "K,K,…")]
        keys: Vec<String>,
        /// Post each run to this web address, as CSV. If that fails, the browser saves the file.
        #[option(value = "URL")]
        pub submit: Option<Address>,
        /// Go to this web address at the end. {participant} and {session} in it are filled in.
        #[option(value = "URL")]
        redirect: Option<Address>,
        /// In place of the usual text. Empty lines separate its paragraphs.
        #[option(skip)]
        pub instructions: Option<String>,
    }
}

struct Pace(f64);

impl OptionValue for Pace {
    const KIND: Kind = Kind::Number;

    fn from_value(value: Value) -> Result<Self> {
        let pace = value.into_text()?.trim().trim_end_matches('s').replace(',', ".").parse().ok();
        let pace = pace.filter(|pace: &f64| *pace == 0.0 || (0.01..=60.0).contains(pace));
        let remedy = "give the seconds between beats, from 0.01 to 60, or 0 for no metronome.";
        pace.map(Self).ok_or_else(|| Error::Request(remedy.into()))
    }

    fn shown(&self) -> Option<String> {
        self.0.shown()
    }
}

#[derive(Template)]
#[template(path = "collect.html")]
struct Page<'a> {
    task: &'a Task,
    instructions: Vec<String>,
    /// Each symbol, with its key where that is not obvious.
    buttons: Vec<(String, Option<char>)>,
    /// Those keys in words.
    keys: String,
    columns: usize,
    /// Letters in the longest symbol.
    longest: usize,
    /// JSON for the script.
    settings: String,
}

impl Task {
    pub(crate) fn page(&self) -> Result<String> {
        self.alphabet.check_listed()?;
        if !(1..=MAX_LENGTH).contains(&self.length) {
            let (name, most) = (option("length"), words::grouped(MAX_LENGTH));
            return Err(Error::Request(format!("{name} is {}. Give 1 to {most}.", self.length)));
        }
        let symbols = self.alphabet.symbols();
        let typed = self.typed()?;
        let button = |index: usize| {
            let mut keys = typed.iter().filter(|entry| entry.1 == index);
            let key = keys.find_map(|entry| entry.0.parse::<char>().ok());
            let is_obvious = |key: &char| symbols[index].to_lowercase() == lower(*key);
            (
                printable(&symbols[index]),
                key.filter(|key| !is_obvious(key) || !self.keys.is_empty()),
            )
        };
        let buttons = Vec::from_iter((0..symbols.len()).map(button));
        let keys = buttons.iter().filter_map(|(symbol, key)| {
            Some(format!("{} for {symbol}", key.as_ref()?.to_uppercase()))
        });
        let settings = json!({
            "alphabet": self.alphabet_cell(),
            "symbols": symbols.iter().map(|symbol| formula::guard(symbol)).collect::<Vec<_>>(),
            "typed": typed,
            "length": self.length,
            "practice": self.practice,
            "pace": self.pace.0,
            "columns": RUN_COLUMNS,
            "submit": self.submit.as_ref().map(|address| &address.whole),
            "redirect": self.redirect.as_ref().map(|address| &address.whole),
        });
        let page = Page {
            task: self,
            instructions: self.paragraphs().iter().map(|text| printable_lines(text)).collect(),
            keys: words::list(keys, Alphabet::MAX_SIZE),
            buttons,
            columns: columns(symbols.len()),
            longest: symbols.iter().map(|symbol| symbol.chars().count()).max().unwrap_or(1),
            settings: settings.to_string(),
        };
        Ok(page.to_string())
    }

    /// What can be typed, each with the index of the symbol that it stands for.
    fn typed(&self) -> Result<Vec<(String, usize)>> {
        let symbols = self.alphabet.symbols();
        let distinct = |keys: &[String]| keys.iter().collect::<HashSet<_>>().len() == symbols.len();
        let numbered = |keys: Vec<String>| keys.into_iter().zip(0..).collect::<Vec<_>>();
        if !self.keys.is_empty() {
            let keys: Vec<String> =
                self.keys.iter().flat_map(|key| key.parse()).map(lower).collect();
            if [keys.len(), self.keys.len()] != [symbols.len(); 2] || !distinct(&keys) {
                return Err(Error::Request(format!(
                    "{} must name {} different keys, one for each symbol of {}, in that order.",
                    option("keys"),
                    symbols.len(),
                    self.alphabet
                )));
            }
            return Ok(numbered(keys));
        }
        let initials: Vec<String> =
            symbols.iter().filter_map(|symbol| symbol.chars().next()).map(lower).collect();
        if distinct(&initials) && !self.is_numeric() {
            return Ok(numbered(initials));
        }
        let whole: Vec<String> = symbols.iter().map(|symbol| symbol.to_lowercase()).collect();
        let mut typed = numbered(if distinct(&whole) { whole } else { symbols.to_vec() });
        if self.alphabet.to_string() == "1-10" {
            typed.push(("0".into(), 9));
        }
        Ok(typed)
    }

    fn is_numeric(&self) -> bool {
        self.alphabet.symbols().iter().all(|symbol| symbol.parse::<f64>().is_ok())
    }

    /// `1..9`, since a spreadsheet would turn `1-9` into a date.
    fn alphabet_cell(&self) -> String {
        self.alphabet
            .range()
            .map_or(self.alphabet.to_string(), |(first, last)| format!("{first}..{last}"))
    }

    fn paragraphs(&self) -> Vec<String> {
        let Some(text) = &self.instructions else { return self.usual_instructions() };
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        paragraphs.map(|lines| lines.join("\n")).collect()
    }

    fn usual_instructions(&self) -> Vec<String> {
        let choices = match self.alphabet.range() {
            Some((first, last)) if self.is_numeric() => format!("the numbers {first} to {last}"),
            Some((first, last)) => format!("the letters {first} to {last}"),
            None => words::list(self.alphabet.symbols(), Alphabet::MAX_SIZE),
        };
        let timing = match self.pace.0 > 0.0 {
            true => "Give one response on each beat. If you miss a beat, carry on with the next.",
            false => "Go at a steady pace that suits you.",
        };
        vec![
            format!("Make up a sequence of {choices} that is as random as you can make it."),
            format!(
                "Imagine a hat that holds one slip of paper for each of {choices}. You draw a \
                 slip without looking, read it, put it back, shake the hat and draw again."
            ),
            format!("{timing} You will not see your earlier responses, and cannot change them."),
        ]
    }

    /// How long a paced run takes, in words.
    pub(crate) fn duration(&self) -> Option<String> {
        let seconds = self.pace.0 * self.length as f64;
        (self.pace.0 > 0.0).then(|| match seconds < 90.0 {
            true => words::count(seconds.ceil(), "second"),
            false => words::count((seconds / 60.0).round(), "minute"),
        })
    }
}

/// The modules as one, each after those that it imports. Their names must all differ.
fn script() -> String {
    let modules = [
        include_str!("../../../templates/collect/task.js"),
        include_str!("../../../templates/collect/screens.js"),
        include_str!("../../../templates/collect/taps.js"),
        include_str!("../../../templates/collect/backup.js"),
        include_str!("../../../templates/collect/store.js"),
        include_str!("../../../templates/collect/file.js"),
        include_str!("../../../templates/collect/post.js"),
        include_str!("../../../templates/collect/done.js"),
        include_str!("../../../templates/collect/metronome.js"),
        include_str!("../../../templates/collect/typing.js"),
        include_str!("../../../templates/collect/running.js"),
        include_str!("../../../templates/collect/setup.js"),
        include_str!("../../../templates/collect/main.js"),
    ];
    regex!(r"(?m)^import [^;]*;\s*").replace_all(&modules.join("\n"), "").into_owned()
}

fn lower(key: char) -> String {
    key.to_lowercase().collect()
}

/// Of the keypad: one row for a few symbols, else full rows if some number of columns gives them.
fn columns(symbols: usize) -> usize {
    let least = (symbols as f64).sqrt().ceil() as usize;
    let even = (least..=least + 1).find(|&columns| symbols.is_multiple_of(columns));
    if symbols <= 5 { symbols } else { even.unwrap_or(least + 1) }
}

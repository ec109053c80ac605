//! Sequences as they were found, before their authors and their alphabet are settled.

use std::collections::{BTreeMap, HashMap};

use super::table::Table;
use super::tokens::{self, Cutter, Style};
use super::{ReadOptions, cells};
use crate::base::words;
use crate::{Context, Error, Result, Sequence};

/// A response as it was spelled: an index into the [`Vocabulary`].
pub(super) type Token = u16;

/// An empty cell.
pub(super) const EMPTY: Token = 0;

/// Roughly what a draft and the sequence made of it take, apart from their responses.
const DRAFT_BYTES: usize = 700;
/// The same for a response, with its time and its trial number.
const RESPONSE_BYTES: usize = 24;

/// A row and perhaps a column of a table.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub row: u64,
    pub column: Option<usize>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub author: Option<String>,
    pub session: Option<String>,
    pub attributes: BTreeMap<String, String>,
    /// Whether `author` only says where it was found, since nothing named the author.
    pub is_named_by_place: bool,
    pub tokens: Vec<Token>,
    /// For each token, or for none. NaN where there is no time.
    pub times: Vec<f64>,
    /// Which of the tables read it comes from.
    pub table: usize,
    pub start: Spot,
    /// Where each distinct token first stands.
    firsts: Vec<(Token, Spot)>,
    /// Which of the commonest tokens have been seen.
    seen: u64,
    /// Whether its responses were written without separators.
    pub unseparated: bool,
    /// The first thing wrong with it, as a message with its place.
    pub fault: Option<String>,
}

impl Draft {
    pub(super) fn at(start: Spot) -> Self {
        Self { start, ..Self::default() }
    }

    fn push(&mut self, token: Token, spot: Spot) {
        if self.tokens.len() > Sequence::MAX_LENGTH {
            return;
        }
        self.tokens.push(token);
        let bit = 1u64.checked_shl(token.into()).unwrap_or(0);
        let is_noted = || self.firsts.iter().any(|first| first.0 == token);
        if self.seen & bit == 0 && self.firsts.len() < 256 && !is_noted() {
            self.firsts.push((token, spot));
        }
        self.seen |= bit;
    }

    pub(super) fn spot_of(&self, token: Token) -> Spot {
        self.firsts.iter().find(|first| first.0 == token).map_or(self.start, |first| first.1)
    }

    pub(super) fn fail(&mut self, table: &Table, spot: Spot, fault: impl std::fmt::Display) {
        self.fault
            .get_or_insert_with(|| format!("{}: {fault}", table.place(spot.row, spot.column)));
    }

    /// Names the session after the file, and after a column too if that says something else.
    pub(super) fn add_session_prefix(&mut self, prefix: &str) {
        self.session = Some(match self.session.take() {
            Some(own) if own != prefix => format!("{prefix}-{own}"),
            _ => prefix.to_owned(),
        });
    }

    /// The author, the session or an attribute, named in any letter case.
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        let name = name.to_lowercase();
        let value = match name.as_str() {
            "author" => self.author.as_ref(),
            "session" => self.session.as_ref(),
            _ => self.attributes.iter().find(|own| own.0.to_lowercase() == name).map(|own| own.1),
        };
        value.map(String::as_str)
    }

    /// How a message names it.
    pub(super) fn name(&self) -> String {
        let author = self.author.as_deref().unwrap_or_default();
        match &self.session {
            Some(session) if !self.is_named_by_place => {
                format!("author {author}, session {session}")
            }
            _ => author.to_owned(),
        }
    }
}

/// Every distinct spelling of a response in the corpus.
pub(super) struct Vocabulary {
    pub spellings: Vec<String>,
    known: HashMap<String, Token>,
    /// The tokens of one byte, which nearly all are; [`EMPTY`] until they are met.
    short: [Token; 256],
    overflowed: bool,
}

impl Vocabulary {
    fn get(&self, spelling: &str) -> Option<Token> {
        match spelling.as_bytes() {
            [] => Some(EMPTY),
            &[byte] => Some(self.short[usize::from(byte)]).filter(|&token| token != EMPTY),
            _ => self.known.get(spelling).copied(),
        }
    }

    pub(super) fn token(&mut self, spelling: &str) -> Token {
        let spelling = &spelling[..spelling.floor_char_boundary(100)];
        self.get(spelling).unwrap_or_else(|| {
            let Ok(token) = Token::try_from(self.spellings.len()) else {
                self.overflowed = true;
                return EMPTY;
            };
            match spelling.as_bytes() {
                &[byte] => self.short[usize::from(byte)] = token,
                _ => drop(self.known.insert(spelling.to_owned(), token)),
            }
            self.spellings.push(spelling.to_owned());
            token
        })
    }
}

/// Notices that many files may share, each given once with the files that it concerns.
#[derive(Default)]
pub(super) struct Notes {
    notes: Vec<(String, Vec<String>)>,
    known: HashMap<String, usize>,
}

impl Notes {
    pub(super) fn add(&mut self, name: String, text: impl Into<String>) {
        let at = *self.known.entry(text.into()).or_insert_with_key(|text| {
            self.notes.push((text.clone(), Vec::new()));
            self.notes.len() - 1
        });
        let names = &mut self.notes[at].1;
        if names.last() != Some(&name) {
            names.push(name);
        }
    }

    pub(super) fn into_notices(self) -> impl Iterator<Item = String> {
        self.notes.into_iter().map(|(text, names)| format!("{}: {text}", words::list(names, 1)))
    }
}

/// What the readers of all layouts share while they fill drafts.
pub(super) struct Desk<'a> {
    pub options: &'a ReadOptions,
    pub cutter: Cutter,
    pub vocabulary: Vocabulary,
    pub notes: Notes,
    context: &'a Context,
    /// An estimate of the memory that the drafts hold, and what was last found to fit.
    held: usize,
    allowed: usize,
}

impl<'a> Desk<'a> {
    pub(super) fn new(options: &'a ReadOptions, context: &'a Context) -> Self {
        let vocabulary = Vocabulary {
            spellings: vec![String::new()],
            known: HashMap::new(),
            short: [EMPTY; 256],
            overflowed: false,
        };
        let cutter = Cutter::new(options.alphabet.as_ref());
        Self { options, cutter, vocabulary, notes: Notes::default(), context, held: 0, allowed: 0 }
    }

    /// Adds the one response of a cell, and returns how many it turned out to hold.
    pub(super) fn add_response(&mut self, draft: &mut Draft, cell: &str, spot: Spot) -> usize {
        let before = draft.tokens.len();
        match self.vocabulary.get(cell) {
            Some(token) => draft.push(token, spot),
            None => {
                tokens::in_response_cell(cell, |one| draft.push(self.vocabulary.token(one), spot))
            }
        }
        self.held += RESPONSE_BYTES;
        draft.tokens.len() - before
    }

    /// Adds the responses of a cell that holds many, written in `style` or else in its own.
    pub(super) fn add_sequence(
        &mut self,
        draft: &mut Draft,
        table: &Table,
        (cell, style): (&str, Option<Style>),
        spot: Spot,
    ) {
        let text = tokens::unwrapped(crate::base::formula::unguard(cell));
        let style = style.unwrap_or_else(|| self.cutter.style(&text));
        if style == Style::Runs {
            draft.unseparated = true;
            if self.options.alphabet.is_none() && text.trim().contains([' ', ',']) {
                let note = "groups of characters were read as one response a character.";
                self.notes.add(table.name(), note);
            }
        }
        let before = draft.tokens.len();
        let cut = self.cutter.cut(&text, style, |one| draft.push(self.vocabulary.token(one), spot));
        if let Err(fault) = cut {
            draft.fail(table, spot, fault);
        }
        self.held += 5 * (draft.tokens.len() - before);
    }

    /// Counts new drafts with this many columns to remember.
    pub(super) fn count_drafts(&mut self, drafts: usize, columns: usize) {
        self.held += drafts * (DRAFT_BYTES + 120 * columns);
    }

    pub(super) fn count_bytes(&mut self, bytes: usize) {
        self.held += bytes;
    }

    pub(super) fn set_attribute(&mut self, draft: &mut Draft, name: String, cell: &str) {
        if !cell.is_empty() {
            self.held += cell.len();
            draft.attributes.insert(name, cells::label(cell));
        }
    }

    /// Call after each row, with the draft that grew.
    pub(super) fn ensure_limits(&mut self, table: &Table, draft: &Draft) -> Result<()> {
        if draft.tokens.len() > Sequence::MAX_LENGTH {
            return Err(Error::Limit(format!(
                "{}: the sequence that starts here is past the limit of {} symbols. \
                 Split it into sessions.",
                table.place(draft.start.row, draft.start.column),
                words::grouped(Sequence::MAX_LENGTH)
            )));
        }
        if self.vocabulary.overflowed {
            return Err(Error::Limit(format!(
                "{} has thousands of different responses, and an alphabet has at most 64 symbols. \
                 Name the right column with --sequence-column or --symbol-column.",
                table.name()
            )));
        }
        if self.held > self.allowed {
            let bytes = (self.held + table.size()) as u64;
            self.context.ensure_memory(bytes, &format!("reading {}", table.origin.name))?;
            self.allowed = self.held + self.held / 16;
        }
        Ok(())
    }
}

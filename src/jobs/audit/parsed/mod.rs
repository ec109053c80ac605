//! Every reply as a sequence or a reason.

mod corpus;
mod recognise;

use rayon::prelude::*;

use super::groups::Grouping;
use super::{AuditOptions, Kind, Range};
use crate::input::cells;
use crate::input::replies::parse::{self, Sides, Wanted};
use crate::input::replies::{Content, Replies, Unusable};
use crate::{Alphabet, Context, Error, Result};

/// Replies, each as a sequence or with the reason why it gives none.
#[derive(Clone, Debug)]
pub struct Parsed<'a> {
    pub(crate) replies: &'a Replies,
    pub(super) options: AuditOptions,
    pub(super) kind: Kind,
    pub(super) grouping: Grouping,
    pub(super) sides: Option<Sides>,
    pub(super) answers: Vec<Answer>,
    range_columns: Option<[usize; 2]>,
    /// From the least number of all to the greatest.
    pub(super) seen: Option<Range>,
    pub(super) notices: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Answer {
    Flips(Box<[bool]>),
    Numbers(Box<[f64]>),
    Unusable(Unusable),
}

impl Answer {
    pub(super) fn flips(&self) -> Option<&[bool]> {
        if let Self::Flips(flips) = self { Some(flips) } else { None }
    }

    pub(super) fn numbers(&self) -> Option<&[f64]> {
        if let Self::Numbers(numbers) = self { Some(numbers) } else { None }
    }

    pub(super) fn len(&self) -> usize {
        self.flips().map(<[_]>::len).or(self.numbers().map(<[_]>::len)).unwrap_or(0)
    }
}

/// Finds the flips or numbers in every reply.
pub fn parse<'a>(
    replies: &'a Replies,
    options: &AuditOptions,
    context: &Context,
) -> Result<Parsed<'a>> {
    const BATCH: usize = 1024;
    if replies.is_empty() {
        return Err(Error::Input("there are no replies. Give at least one.".into()));
    }
    let mut parsed = Parsed::new(replies, options)?;
    // A reply of digits and commas grows fourfold as numbers, and is copied as it is tested.
    let size: usize = replies.replies.iter().map(|reply| 16 * reply.text().len() + 128).sum();
    let share = if parsed.kind == Kind::Coins { 8 } else { 1 };
    context.ensure_memory((size / share) as u64, "auditing these replies")?;
    let stage = context.stage("Reading replies", replies.len().div_ceil(BATCH) as u64);
    let mut answers = vec![Answer::Unusable(Unusable::Empty); replies.len()];
    context.install(|| {
        answers.par_chunks_mut(BATCH).enumerate().try_for_each(|(batch, answers)| {
            for (reply, answer) in (batch * BATCH..).zip(answers) {
                *answer = parsed.answer(reply)?;
            }
            stage.advance(1)
        })
    })?;
    parsed.seen = span(answers.iter().filter_map(Answer::numbers).flatten());
    parsed.answers = answers;
    Ok(parsed)
}

/// From the least to the greatest, if they differ.
pub(super) fn span<'a>(numbers: impl Iterator<Item = &'a f64>) -> Option<Range> {
    let widen = |(min, max): (f64, f64), &number: &f64| (min.min(number), max.max(number));
    let (min, max) = numbers.fold((f64::INFINITY, f64::NEG_INFINITY), widen);
    Range::new(min, max).ok()
}

fn numerals(alphabet: &Alphabet) -> Option<Vec<f64>> {
    alphabet.symbols().iter().map(|symbol| cells::number(symbol)).collect()
}

impl<'a> Parsed<'a> {
    fn new(replies: &'a Replies, options: &AuditOptions) -> Result<Self> {
        let mut notices = Vec::new();
        let kind = options.kind.unwrap_or_else(|| recognise::kind(replies, options, &mut notices));
        options.check(kind)?;
        let alphabet = options.alphabet.as_ref().filter(|_| kind == Kind::Coins);
        let sides = alphabet.map(Sides::of).transpose()?;
        if let Some(heads) = sides.as_ref().map(Sides::heads).filter(|&heads| heads != "heads") {
            notices.push(format!("\"{heads}\" counts as heads."));
        }
        let column = |name| replies.column(name, "--range-columns");
        let ends = options
            .range_columns
            .as_ref()
            .map(|(min, max)| Result::Ok([column(min)?, column(max)?]));
        let parsed = Self {
            replies,
            options: options.clone(),
            kind,
            grouping: Grouping::new(replies, &options.by)?,
            sides,
            answers: Vec::new(),
            range_columns: ends.transpose()?,
            seen: None,
            notices,
        };
        // In order, so that the first fault is the one named at any number of threads.
        (0..replies.len()).try_for_each(|reply| parsed.check(reply))?;
        Ok(parsed)
    }

    fn check(&self, reply: usize) -> Result<()> {
        let fault = match &self.replies.replies[reply].content {
            Content::Symbols(alphabet, _) if self.kind == Kind::Coins && alphabet.size() > 2 => {
                format!("has the symbols {alphabet}, and a coin has two. Use --kind integers.")
            }
            _ => return self.range_of(reply).map(drop),
        };
        Err(Error::Request(format!("{} {fault}", self.replies.place(reply))))
    }

    /// The range that this reply is known to have been asked for.
    pub(super) fn range_of(&self, reply: usize) -> Result<Option<Range>> {
        let of_symbols = |alphabet: &Alphabet| match numerals(alphabet) {
            Some(numerals) => span(numerals.iter()),
            None => Range::new(1.0, alphabet.size() as f64).ok(),
        };
        let Some(columns) = self.range_columns else {
            return Ok(self.options.range.or(match &self.replies.replies[reply].content {
                _ if self.kind == Kind::Uniform => Some(Range { min: 0.0, max: 1.0 }),
                Content::Symbols(alphabet, _) => of_symbols(alphabet),
                _ => self.options.alphabet.as_ref().and_then(|all| span(numerals(all)?.iter())),
            }));
        };
        let [min, max] = columns.map(|column| self.replies.cell(reply, column).unwrap_or_default());
        let range = match cells::number(min).zip(cells::number(max)) {
            Some((min, max)) => Range::new(min, max).and_then(|range| range.checked(self.kind)),
            None => Err(Error::Input(format!(
                "{} to {} is no range. Put a number in each of the range columns.",
                cells::quoted(min),
                cells::quoted(max)
            ))),
        };
        range
            .map(Some)
            .map_err(|fault| Error::Input(format!("{}: {fault}", self.replies.place(reply))))
    }

    fn answer(&self, reply: usize) -> Result<Answer> {
        let content = &self.replies.replies[reply].content;
        let answer = if self.kind == Kind::Coins {
            self.flips(content)?.map(|flips| Answer::Flips(flips.into()))
        } else {
            self.numbers(content, self.range_of(reply)?)
                .map(|numbers| Answer::Numbers(numbers.into()))
        };
        Ok(match answer {
            Ok(answer) if self.options.flips.is_some_and(|length| length != answer.len()) => {
                Answer::Unusable(Unusable::WrongLength(answer.len()))
            }
            answer => answer.unwrap_or_else(Answer::Unusable),
        })
    }

    fn flips(&self, content: &Content) -> Result<std::result::Result<Vec<bool>, Unusable>> {
        Ok(match content {
            Content::Text(text) => parse::flips(text, self.sides.as_ref(), self.options.flips),
            Content::Numbers(numbers) => {
                let coding = self.sides.as_ref().and_then(Sides::as_numbers);
                parse::as_flips(numbers, coding.unwrap_or([0.0, 1.0]))
            }
            Content::Symbols(alphabet, symbols) => {
                let heads = Sides::heads_index(alphabet)?;
                Ok(symbols.iter().map(|&symbol| symbol == heads).collect())
            }
        })
    }

    fn numbers(
        &self,
        content: &Content,
        range: Option<Range>,
    ) -> std::result::Result<Vec<f64>, Unusable> {
        let range = range.map(|range| (range.min, range.max));
        let wanted =
            Wanted { whole: self.kind == Kind::Integers, length: self.options.flips, range };
        match content {
            Content::Text(text) => parse::numbers(text, wanted),
            Content::Numbers(numbers) => wanted.check(numbers.to_vec()),
            Content::Symbols(alphabet, symbols) => {
                let values =
                    numerals(alphabet).unwrap_or_else(|| (1..=64).map(f64::from).collect());
                wanted.check(symbols.iter().map(|&symbol| values[usize::from(symbol)]).collect())
            }
        }
    }

    /// The number of replies.
    pub fn len(&self) -> usize {
        self.answers.len()
    }

    /// Whether there are none, which is never so.
    pub fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }
}

//! Tables whose columns have no names, such as a text file of digits.

use super::Shape;
use super::detect::Survey;
use super::profile::{Column, Content};
use crate::Result;
use crate::input::Layout;

/// A line with fewer responses is taken for part of a sequence, not for a whole one.
const SHORTEST_LINE: usize = 21;

pub(super) fn shape(survey: &mut Survey) -> Result<Shape> {
    let filled = survey.free.iter().copied().filter(|column| column.content != Content::Nothing);
    let filled: Vec<&Column> = filled.collect();
    let Some(&first) = filled.first() else { return Err(survey.unrecognised()) };
    let sequences: Vec<&Column> =
        filled.iter().copied().filter(|one| one.holds_sequences()).collect();
    let has_labels = first.content == Content::Word
        && filled.get(1).is_some_and(|next| next.content != Content::Word);
    match sequences[..] {
        [column] if filled.len() > 1 || survey.is_keyed() => {
            labelled_cells(survey, &filled, column)
        }
        _ if let Some(column) = long_column(&filled, survey) => {
            survey.plan.trial =
                Some(first.index).filter(|&trial| trial != column && first.counts());
            survey.guess(format!("the responses were taken from column {}.", column + 1));
            Ok(Shape::Long(column))
        }
        _ if has_labels || survey.is_keyed() => labelled_spread(survey, &filled, has_labels),
        _ => only_responses(survey, &filled),
    }
}

impl Survey<'_> {
    fn is_keyed(&self) -> bool {
        self.plan.author.is_some() || !self.plan.sessions.is_empty()
    }
}

/// `p01,1,3 1 4 1 5`: the order of our own files.
fn labelled_cells(survey: &mut Survey, filled: &[&Column], sequences: &Column) -> Result<Shape> {
    let before = filled.iter().filter(|column| column.index < sequences.index);
    let before: Vec<usize> = before.map(|column| column.index).collect();
    match before[..] {
        _ if survey.plan.author.is_some() => {}
        [author] => {
            survey.plan.author = Some(author);
            survey.guess(format!(
                "there is no header, so column {} was taken as the author.",
                author + 1
            ));
        }
        [author, session] if survey.plan.sessions.is_empty() => {
            (survey.plan.author, survey.plan.sessions) = (Some(author), vec![session]);
            survey.guess(format!(
                "there is no header, so column {} was taken as the author and column {} as the \
                 session.",
                author + 1,
                session + 1
            ));
        }
        [] if filled.len() == 1 => {}
        _ => return Err(ask_for_columns(survey)),
    }
    Ok(Shape::Cells(vec![sequences.index]))
}

/// The one column of responses beside a trial counter or response times.
fn long_column(filled: &[&Column], survey: &Survey) -> Option<usize> {
    let is_beside = |column: &Column| column.counts() || column.content == Content::Decimal;
    let mut rest = filled.iter().filter(|column| !is_beside(column));
    let column = rest.next().filter(|column| column.holds_responses() && rest.next().is_none())?;
    let is_tall = survey.profile.rows() > 3 && (filled.len() > 1 || survey.is_keyed());
    (is_tall && survey.options.layout != Layout::Rows).then_some(column.index)
}

/// `p01,3,1,4,1,5`.
fn labelled_spread(survey: &mut Survey, filled: &[&Column], has_labels: bool) -> Result<Shape> {
    let guesses_author = has_labels && survey.plan.author.is_none();
    let rest = &filled[usize::from(guesses_author)..];
    let is_forced = survey.options.layout == Layout::Rows;
    // With an author on two rows, the first number may as well be the session.
    let may_hide_sessions = guesses_author
        && survey.plan.sessions.is_empty()
        && filled[0].distinct() < survey.profile.rows();
    if rest.is_empty() || !is_forced && (rest.len() < 6 || may_hide_sessions) {
        return Err(ask_for_columns(survey));
    }
    if guesses_author {
        survey.plan.author = Some(filled[0].index);
        survey.guess(format!(
            "there is no header, so column {} was taken as the author and all from column {} on \
             as responses.",
            filled[0].index + 1,
            rest[0].index + 1
        ));
    }
    Ok(match rest {
        [only] => Shape::Cells(vec![only.index]),
        _ => spread(survey, rest[0]),
    })
}

fn spread(survey: &Survey, first: &Column) -> Shape {
    let columns = survey.free.iter().map(|column| column.index).filter(|&at| at >= first.index);
    let columns: Vec<usize> = columns.collect();
    let open_ended = columns.last() == Some(&(survey.profile.columns.len() - 1));
    Shape::Spread { columns, open_ended }
}

/// Nothing but responses: one sequence, or one on each line.
fn only_responses(survey: &mut Survey, filled: &[&Column]) -> Result<Shape> {
    let (first, rows) = (filled[0], survey.profile.rows());
    let words = filled.iter().flat_map(|column| &column.values);
    let repeats =
        2 * words.clone().collect::<std::collections::HashSet<_>>().len() <= words.count();
    let is_data = |column: &&&Column| match column.content {
        Content::Symbol | Content::Sequence => true,
        content => content == Content::Word && repeats,
    };
    let is_told =
        survey.options.layout == Layout::Files || survey.options.alphabet.is_some() && rows == 1;
    if 2 * filled.iter().filter(is_data).count() <= filled.len() && !is_told {
        return Err(survey.unrecognised());
    }
    let by_line = |survey: &Survey| match filled {
        [only] => Shape::Cells(vec![only.index]),
        _ => spread(survey, first),
    };
    let line = filled.iter().map(|column| column.typical_length).sum::<usize>();
    match survey.options.layout {
        Layout::Rows => return Ok(by_line(survey)),
        Layout::Long if filled.len() > 1 => return Err(ask_for_columns(survey)),
        _ if survey.free.len() < survey.profile.columns.len() => {
            return if filled.len() == 1 && line == 1 {
                Ok(Shape::Long(first.index))
            } else {
                Ok(by_line(survey))
            };
        }
        Layout::Auto if rows > 1 && line > 1 => {}
        _ => return Ok(Shape::Whole),
    }
    let is_grid = filled.len() > 1 && (filled.len() < SHORTEST_LINE || rows > 2 * filled.len());
    if line < 5 && rows > 3 || is_grid && !survey.one_of_many {
        return Err(survey.refuse(
            "there is no header to say which way the sequences run. Give --layout rows (one a \
             line), --layout columns --no-header (one a column) or --layout files (all one \
             sequence), or name a column by its number with --symbol-column.",
        ));
    }
    if survey.one_of_many || line < SHORTEST_LINE || is_wrapped(survey, filled) {
        survey
            .guess("all lines were read as one sequence. If each is its own, give --layout rows.");
        return Ok(Shape::Whole);
    }
    survey.guess("each line was read as a sequence. If all are one sequence, give --layout files.");
    Ok(by_line(survey))
}

/// Whether all lines are as long as a page is wide, but for a shorter last one.
fn is_wrapped(survey: &Survey, filled: &[&Column]) -> bool {
    let lengths = match filled {
        [only] => only.values.iter().map(String::len).collect(),
        _ => survey.profile.extents.clone(),
    };
    let Some((last, full @ [first, _, ..])) = lengths.split_last() else { return false };
    *first <= 132 && last + 2 < *first && full.iter().all(|length| length.abs_diff(*first) <= 2)
}

fn ask_for_columns(survey: &Survey) -> crate::Error {
    survey.refuse(
        "there is no header to say what each column holds. Add one, or give the columns by \
         number, as in --author-column 1 --session-column 2 --sequence-column 3 \
         (--symbol-column if a row has one response).",
    )
}

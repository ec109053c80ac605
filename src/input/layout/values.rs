//! Reads a corpus that is in memory already. Only what an option names is changed.

use super::{Plan, Shape};
use crate::input::draft::{Desk, Draft};
use crate::input::table::Table;
use crate::{Corpus, Result};

/// The columns of [`of_labels`](crate::input::table::of_labels) before the attributes.
const AUTHOR: usize = 0;
const SESSION: usize = 1;

/// Reads the sequences whose rows are left in `table`, which has the labels of `corpus`.
pub(in crate::input) fn read(
    corpus: &Corpus,
    table: &Table,
    among_corpora: bool,
    desk: &mut Desk,
) -> Result<(Plan, Vec<Draft>)> {
    let options = desk.options;
    let mut plan = Plan {
        shape: Shape::Cells(Vec::new()),
        author: table.columns(options.author_column.as_slice())?.first().copied(),
        sessions: table.columns(&options.session_columns)?,
        ..Plan::default()
    };
    let ignored = table.columns(&options.ignore_columns)?;
    let taken = [plan.author.as_slice(), &plan.sessions, &ignored].concat();
    let keeps_author = plan.author.is_none() && !taken.contains(&AUTHOR);
    let keeps_session = plan.sessions.is_empty() && !taken.contains(&SESSION);
    let tokens: Vec<_> =
        corpus.alphabet().symbols().iter().map(|one| desk.vocabulary.token(one)).collect();
    let mut drafts = Vec::new();
    table.for_each_row(|row| {
        let sequence = &corpus.sequences()[row.number as usize - 1];
        let mut draft = plan.draft(table, &row, None);
        draft.attributes = sequence.attributes.clone();
        for &column in taken.iter().filter(|&&column| column > SESSION) {
            draft.attributes.remove(&table.header[column]);
        }
        // As in a file, a label that another column replaces becomes an attribute.
        if keeps_author {
            draft.author = Some(sequence.author.clone());
            draft.is_named_by_place = !sequence.labelled;
        } else if sequence.labelled && !taken.contains(&AUTHOR) {
            draft.attributes.insert("author".into(), sequence.author.clone());
        }
        if keeps_session {
            draft.session = Some(sequence.session.clone());
        } else if !taken.contains(&SESSION) {
            draft.attributes.insert("session".into(), sequence.session.clone());
        }
        // Each corpus may have a "line 1".
        if draft.is_named_by_place && among_corpora {
            draft.author = Some(format!("{}, {}", table.name(), sequence.author));
        }
        draft.tokens = sequence.symbols.iter().map(|&symbol| tokens[usize::from(symbol)]).collect();
        let intervals = sequence.intervals.iter().flatten();
        draft.times = intervals.map(|time| time.map_or(f64::NAN, f64::from)).collect();
        desk.count_drafts(1, draft.attributes.len());
        desk.count_bytes(3 * draft.tokens.len() + 16 * draft.times.len());
        desk.ensure_limits(table, &draft)?;
        drafts.push(draft);
        Ok(())
    })?;
    plan.author = plan.author.or(keeps_author.then_some(AUTHOR));
    plan.sessions.extend(keeps_session.then_some(SESSION));
    Ok((plan, drafts))
}

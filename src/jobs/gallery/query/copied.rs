//! Queries that copy what is enrolled.

use std::cmp::Reverse;

use serde::Serialize;

use super::Question;
use crate::engine::copies::Finder;
use crate::jobs::gallery::store::{Fault, Person, Store, Stored};
use crate::{Context, Corpus};

const MAX_SHOWN: usize = 5;

/// An enrolled sequence that a query copies.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CopyOf {
    /// Its author.
    pub author: String,
    /// Its session.
    pub session: String,
    /// The length of the longest stretch that the two share, slips included.
    pub shared_symbols: usize,
    /// Whether they are the same from start to end.
    pub identical: bool,
}

/// Reads every enrolled sequence once, and notes in each question what it copies.
pub(super) fn mark(
    store: Store,
    queries: &Corpus,
    people: &[Person],
    questions: &mut [Question],
    context: &Context,
) -> Stored<()> {
    let mut question_of = vec![0; queries.sequences().len()];
    for (index, question) in questions.iter().enumerate() {
        question.members.iter().for_each(|&member| question_of[member] = index);
    }
    let size = queries.alphabet().size();
    let sequences = people.iter().map(|person| person.sessions).sum();
    let symbols = people.iter().map(|person| person.summary.symbols() as usize).sum();
    let finder = Finder::new(&queries.symbols(), size, sequences, symbols);
    store.scan(|enrolled, names| {
        if usize::from(enrolled.iter().fold(0, |most, &symbol| symbol.max(most))) >= size {
            return Err(Fault::Damaged(format!("a sequence of {} is unreadable", names()?.0)));
        }
        for (query, stretch) in finder.copies_in(enrolled) {
            let (author, session) = names()?;
            let info = &mut questions[question_of[query]].info;
            let (shared_symbols, identical) = (stretch.length, stretch.identical);
            info.copy = true;
            info.copies.push(CopyOf { author, session, shared_symbols, identical });
            info.copies.sort_by_key(|copy| Reverse((copy.identical, copy.shared_symbols)));
            info.copies.truncate(MAX_SHOWN);
        }
        Ok(context.ensure_running()?)
    })
}

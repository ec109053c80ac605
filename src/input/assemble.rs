//! From drafts to a corpus, or to one message that names every bad sequence.

use std::collections::{BTreeMap, HashSet};

use super::cells::quoted;
use super::draft::{Desk, Draft, Token};
use super::gather::{Gathered, Shelf};
use super::source::Opened;
use super::symbols::{self, Meaning, Symbols};
use super::{Reading, naming, times};
use crate::base::words;
use crate::{Alphabet, Corpus, Error, Result, Sequence};

/// More lines than this would bury the first, which usually explains the rest.
const MAX_FAULTS: usize = 1000;

pub(super) fn assemble(
    mut gathered: Gathered,
    opened: Opened,
    has_files: bool,
    mut desk: Desk,
) -> Result<Reading> {
    let options = desk.options;
    let mut notices = naming::name_authors(&mut gathered.drafts, &gathered.shelves, &mut desk)?;
    notices.extend(naming::name_sessions(&mut gathered.drafts, &gathered.shelves));
    gathered.filter(&options.filters, &mut notices)?;
    let Gathered { mut drafts, mut shelves, mut faults, .. } = gathered;
    naming::refuse_twins(&mut drafts, &shelves);
    let spellings = &desk.vocabulary.spellings;
    let declared = options.alphabet.clone().or_else(|| recorded_alphabet(&drafts));
    let symbols = match symbols::settle(&drafts, spellings, declared, &options.missing) {
        Ok(symbols) => symbols,
        Err(unsettled) => {
            faults.extend(drafts.into_iter().filter_map(|draft| draft.fault));
            return Err(if faults.is_empty() { unsettled } else { refusal(faults, false) });
        }
    };
    notices.extend(symbols.notices.iter().cloned());
    notices.extend(
        symbols.doubtful.iter().filter_map(|&one| doubt(one, &drafts, &shelves, spellings)),
    );
    let (mut sequences, mut dropped, mut by_token) =
        (Vec::new(), Vec::new(), vec![0; spellings.len()]);
    for mut draft in drafts {
        let shelf = &mut shelves[draft.table];
        match draft.fault.take().or_else(|| fault_in(&draft, shelf, &symbols, spellings)) {
            Some(fault) => faults.push(fault),
            None => {
                let found = draft.tokens.len();
                let sequence = sequence(draft, &symbols, &mut by_token);
                shelf.reading.sequences += 1;
                dropped.push(found - sequence.symbols.len());
                sequences.push(sequence);
            }
        }
    }
    if !faults.is_empty() && (!options.skip_bad || sequences.is_empty()) {
        return Err(refusal(faults, !sequences.is_empty()));
    }
    let missing = spellings.iter().cloned().zip(by_token).filter(|&(_, count)| count > 0).collect();
    notices.extend(dropped_in_words(&missing));
    let skipped = distinct(faults);
    notices.extend(skipped.iter().map(|fault| format!("left out: {fault}")));
    let corpus = Corpus::new(symbols.alphabet, sequences)?;
    // What is doubtful about a corpus in memory was said when it was first read.
    if has_files {
        notices.extend(stumps(&corpus));
        if corpus.sequences().iter().all(|sequence| sequence.labelled) {
            notices.extend(naming::doubtful_authors(&corpus.authors()));
        }
    }
    Ok(Reading {
        corpus,
        files: opened.files,
        checksum: opened.checksum,
        notices: opened
            .notices
            .into_iter()
            .chain(desk.notes.into_notices())
            .chain(notices)
            .collect(),
        tables: shelves.into_iter().map(|shelf| shelf.reading).collect(),
        alphabet_declared: symbols.declared,
        dropped,
        missing,
        skipped,
    })
}

/// The page that collects sequences writes the task's alphabet beside them.
fn recorded_alphabet(drafts: &[Draft]) -> Option<Alphabet> {
    let first = drafts.first()?.attribute("alphabet")?;
    drafts
        .iter()
        .all(|draft| draft.attribute("alphabet") == Some(first))
        .then(|| first.parse().ok())?
}

fn locate(draft: &Draft, position: usize, shelf: &Shelf) -> String {
    let spot = draft.spot_of(draft.tokens[position]);
    format!("{}, position {}", shelf.places.place(spot.row, spot.column), position + 1)
}

fn doubt(
    token: Token,
    drafts: &[Draft],
    shelves: &[Shelf],
    spellings: &[String],
) -> Option<String> {
    drafts.iter().find_map(|draft| {
        let position = draft.tokens.iter().position(|&own| own == token)?;
        Some(format!(
            "{}: {} is far rarer than the other symbols, and may be a slip.",
            locate(draft, position, &shelves[draft.table]),
            quoted(&spellings[usize::from(token)])
        ))
    })
}

fn fault_in(
    draft: &Draft,
    shelf: &Shelf,
    symbols: &Symbols,
    spellings: &[String],
) -> Option<String> {
    let meanings = || draft.tokens.iter().map(|&token| symbols.meanings[usize::from(token)]);
    let Some(position) = meanings().position(|meaning| meaning == Meaning::Stray) else {
        return meanings().all(|meaning| meaning == Meaning::Missing).then(|| {
            let place = shelf.places.place(draft.start.row, draft.start.column);
            format!("{place}: {} has no responses. Fill them in or remove it.", draft.name())
        });
    };
    let (value, alphabet) = (&spellings[usize::from(draft.tokens[position])], &symbols.alphabet);
    let fault = match symbols.declared {
        true => format!("is not in the alphabet {alphabet}"),
        false => format!("is probably a slip, since the other responses are {alphabet}"),
    };
    let mut seen = HashSet::new();
    let strays = draft.tokens.iter().zip(meanings());
    let strays = strays.filter(|one| one.1 == Meaning::Stray && seen.insert(one.0)).skip(1);
    let others = words::list(strays.map(|(&token, _)| quoted(&spellings[usize::from(token)])), 3);
    let others = if others.is_empty() { others } else { format!(" (later also {others})") };
    let remedy = match value.as_str() {
        "..." => "The program that wrote it left responses out; export them in full.".into(),
        _ => format!(
            "Correct it, give --missing={} if it means no response, or declare it with --alphabet.",
            if value.len() < 12 && !value.contains([' ', ',']) { value } else { "…" }
        ),
    };
    Some(format!("{}: {} {fault}{others}. {remedy}", locate(draft, position, shelf), quoted(value)))
}

fn sequence(draft: Draft, symbols: &Symbols, dropped: &mut [usize]) -> Sequence {
    let meaning = |&token: &Token| symbols.meanings[usize::from(token)];
    let mut kept = Vec::with_capacity(draft.tokens.len());
    for token in &draft.tokens {
        match meaning(token) {
            Meaning::Symbol(symbol) => kept.push(symbol),
            _ => dropped[usize::from(*token)] += 1,
        }
    }
    let are_kept = draft.tokens.iter().map(|token| meaning(token) != Meaning::Missing);
    let has_times = draft.times.len() == draft.tokens.len();
    Sequence {
        intervals: has_times.then(|| times::intervals(&draft.times, are_kept)),
        labelled: !draft.is_named_by_place,
        attributes: draft.attributes,
        ..Sequence::new(draft.author.unwrap_or_default(), draft.session.unwrap_or_default(), kept)
    }
}

/// In a long table, one mistyped name makes a sequence of its own.
fn stumps(corpus: &Corpus) -> Option<String> {
    let mut lengths: Vec<usize> = corpus.sequences().iter().map(|one| one.symbols.len()).collect();
    let middle = lengths.len() / 2;
    let usual = *lengths.select_nth_unstable(middle).1;
    let short = corpus.sequences().iter().filter(|one| 10 * one.symbols.len() < usual);
    let names = words::list(short.map(|one| format!("{} ({})", one.name(), one.symbols.len())), 3);
    let advice = "Check for a mistyped name or session.";
    let notice = || format!("far shorter than the usual {usual} responses: {names}. {advice}");
    (!names.is_empty()).then(notice)
}

fn dropped_in_words(missing: &BTreeMap<String, usize>) -> Option<String> {
    let kind = |(token, count): (&String, &usize)| {
        format!(
            "{} {}",
            words::grouped(count),
            if token.is_empty() { "empty".into() } else { quoted(token) }
        )
    };
    let total = words::count(missing.values().sum::<usize>(), "missing response");
    (!missing.is_empty())
        .then(|| format!("dropped {total}: {}.", words::list(missing.iter().map(kind), 5)))
}

fn distinct(mut faults: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    faults.retain(|fault| seen.insert(fault.clone()));
    faults
}

fn refusal(faults: Vec<String>, some_are_good: bool) -> Error {
    let mut faults = distinct(faults);
    let count = faults.len();
    // A remedy is given once, with the last of the faults that share it.
    let remedy = |fault: &str| fault.split_once(". ").map(|parts| parts.1.to_owned());
    faults.truncate(MAX_FAULTS);
    for at in 1..faults.len() {
        if let Some(shared) =
            remedy(&faults[at - 1]).filter(|own| Some(own) == remedy(&faults[at]).as_ref())
        {
            let length = faults[at - 1].len() - shared.len() - 1;
            faults[at - 1].truncate(length);
        }
    }
    let mut message = match count {
        1 => faults.concat(),
        _ => format!("the data has {}:\n  {}", words::count(count, "fault"), faults.join("\n  ")),
    };
    if count > MAX_FAULTS {
        message += &format!("\n  and {} more.", words::grouped(count - MAX_FAULTS));
    }
    if some_are_good {
        message += "\nTo leave out what is named here and go on with the rest, give --skip-bad.";
    }
    Error::Input(message)
}

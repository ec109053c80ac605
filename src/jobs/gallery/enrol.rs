//! Adds sequences, all or none.

use std::borrow::Cow;
use std::collections::HashSet;

use serde::Serialize;

use super::fitting::{self, Fitted, ModelInfo};
use super::store::{Store, Stored};
use super::{Gallery, recoded};
use crate::base::notice::option;
use crate::base::words;
use crate::engine::copies::Finder;
use crate::engine::likelihood::Model;
use crate::input::cells;
use crate::options::options;
use crate::{Alphabet, Context, Corpus, Error, Result, Sequence};

options! {
    /// How to enrol.
    #[derive(Clone, Debug)]
    pub struct EnrolOptions {
        /// Whose the data is, if it does not say. It becomes their next session.
        ///
        /// Every sequence is enrolled under this name. Unlabelled ones take the author's next free
        /// session numbers, unless the author has them already.
        #[option(value = "NAME")]
        pub author: Option<String>,
        /// Which session the data is, if it does not say.
        ///
        /// Every sequence is enrolled as this session, so each must have another author.
        #[option(value = "NAME")]
        pub session: Option<String>,
        /// Overwrite another sequence under the same author and session, instead of refusing.
        pub replace: bool,
        /// The model for a new gallery. Without one it is fitted to the corpus, or ready-made if the
        /// corpus is small.
        #[option(skip)]
        pub model: Option<Model>,
    }
}

/// What an enrolment did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Enrolment {
    /// Whether it was the gallery's first.
    pub created: bool,
    /// The sequences that were new.
    pub added: usize,
    /// The sequences that took the place of others.
    pub replaced: usize,
    /// The sequences that were enrolled already.
    pub unchanged: usize,
    /// The authors in the gallery now.
    pub authors: usize,
    /// The sequences in the gallery now.
    pub sequences: usize,
    /// The symbols of its task.
    pub alphabet: Alphabet,
    /// Its model.
    pub model: ModelInfo,
    /// What the user should know.
    pub notices: Vec<String>,
}

impl Gallery {
    /// Adds all of a corpus or, after an error, none of it. The first enrolment settles the
    /// alphabet and the model; later ones change no other author's likelihood ratios.
    pub fn enrol(
        &self,
        corpus: &Corpus,
        options: &EnrolOptions,
        context: &Context,
    ) -> Result<Enrolment> {
        // Whatever can be refused without the gallery is, so that no empty file is left behind.
        let named = named(corpus, options, Vec::new())?;
        if let (Some(model), None) = (&options.model, self.alphabet_in(context)?) {
            recoded(&named, model.alphabet())?;
        }
        self.create_and_change(context, |store, created| {
            let (corpus, fitted) = match created {
                true => found(store, &named, options, context)?,
                false => join(store, corpus, options)?,
            };
            let (changed, replaced) = changes(store, &corpus, options.replace)?;
            let mut notices = Vec::from_iter(put(store, &changed, corpus.alphabet())?);
            if created {
                store.set_cohort(&fitting::cohort(&corpus))?;
                notices.extend(fitted.caveat());
            }
            let changed_authors = crate::corpus::number(changed.iter().map(|one| &*one.author)).0;
            notices.extend(namesakes(store, &changed_authors)?);
            store.refresh(&changed_authors, &fitted.model, context)?;
            let (authors, sequences) = store.totals()?.unwrap_or_default();
            notices.extend(fitted.advice(authors));
            if let ([only], Some(_), None) = (&changed[..], &options.author, &options.session) {
                notices.push(format!("the sequence was enrolled as {}.", only.name()));
            }
            Ok(Enrolment {
                created,
                added: changed.len() - replaced,
                replaced,
                unchanged: corpus.sequences().len() - changed.len(),
                authors,
                sequences,
                alphabet: corpus.alphabet().clone(),
                model: fitted.info(),
                notices,
            })
        })
    }
}

/// A given author overrules the names of files, but must not merge the people of a table.
pub(super) fn ensure_one_author_a_file(corpus: &Corpus, files: usize) -> Result<()> {
    let authors = corpus.authors();
    if authors.len() <= files.max(1) || corpus.sequences().iter().all(|one| !one.labelled) {
        return Ok(());
    }
    Err(Error::Request(format!(
        "{} would make one person of {}. Leave it out, or choose one with {}.",
        option("author"),
        words::list(authors, 3),
        option("where")
    )))
}

/// Gives a new gallery its alphabet and model.
fn found(
    store: Store,
    corpus: &Corpus,
    options: &EnrolOptions,
    context: &Context,
) -> Stored<(Corpus, Fitted)> {
    let alphabet = options.model.as_ref().map_or(corpus.alphabet(), Model::alphabet);
    let corpus = recoded(corpus, alphabet)?.into_owned();
    let fitted = Fitted::choose(&corpus, options.model.as_ref(), context)?;
    store.set_fitted(alphabet, &fitted)?;
    Ok((corpus, fitted))
}

/// Brings a corpus into line with a gallery that exists.
fn join(store: Store, corpus: &Corpus, options: &EnrolOptions) -> Stored<(Corpus, Fitted)> {
    let fitted = store.fitted()?;
    if options.model.as_ref().is_some_and(|given| given.to_bytes() != fitted.model.to_bytes()) {
        return Err(Error::Request(
            "the gallery has another model already. Enrol without --model, or change the model \
             for everyone with `cogprint gallery refit --model`."
                .into(),
        )
        .into());
    }
    let corpus = recoded(corpus, &store.alphabet()?)?;
    let earlier = match &options.author {
        Some(author) if !options.replace => store.sessions_of(&cells::label(author))?,
        _ => Vec::new(),
    };
    Ok((named(&corpus, options, earlier)?.into_owned(), fitted))
}

/// The corpus under the names asked for. `earlier` is what the named author has enrolled.
fn named<'a>(
    corpus: &'a Corpus,
    options: &EnrolOptions,
    earlier: Vec<Sequence>,
) -> Result<Cow<'a, Corpus>> {
    let unlabelled = corpus.sequences().iter().find(|one| !one.labelled);
    if let (Some(sequence), None) = (unlabelled, &options.author) {
        return Err(Error::Request(format!(
            "{} has no author. Give --author NAME, or --author-column if a column says who.",
            sequence.name()
        )));
    }
    if options.author.is_none() && options.session.is_none() {
        return Ok(Cow::Borrowed(corpus));
    }
    let mut sequences = corpus.sequences().to_vec();
    if let Some(author) = &options.author {
        let author = label(author, "--author")?;
        if unlabelled.is_some() || corpus.authors().len() > 1 {
            number_sessions(&mut sequences, earlier);
        }
        sequences.iter_mut().for_each(|one| (one.author, one.labelled) = (author.clone(), true));
    }
    if let Some(session) = &options.session {
        let session = label(session, "--session")?;
        sequences.iter_mut().for_each(|one| one.session.clone_from(&session));
    }
    Corpus::new(corpus.alphabet().clone(), sequences).map(Cow::Owned)
}

fn label(text: &str, flag: &str) -> Result<String> {
    let label = Some(cells::label(text)).filter(|label| !label.is_empty());
    label.ok_or_else(|| Error::Request(format!("{flag} is empty. Give a name.")))
}

/// A sequence that is among `earlier` keeps its session, and the others take free numbers.
fn number_sessions(sequences: &mut [Sequence], mut earlier: Vec<Sequence>) {
    let taken: HashSet<String> = earlier.iter().map(|one| one.session.clone()).collect();
    let numbers = (earlier.len() + 1..).map(|number| number.to_string());
    let mut free = numbers.filter(|number| !taken.contains(number));
    for sequence in sequences {
        sequence.session = match earlier.iter().position(|one| one.symbols == sequence.symbols) {
            Some(at) => earlier.remove(at).session,
            None => free.next().unwrap_or_default(),
        };
    }
}

/// The sequences that are not enrolled as they stand, and how many of them replace others.
fn changes<'a>(
    store: Store,
    corpus: &'a Corpus,
    replace: bool,
) -> Stored<(Vec<&'a Sequence>, usize)> {
    let (mut changed, mut clashes) = (Vec::new(), Vec::new());
    for sequence in corpus.sequences() {
        match store.session(sequence)? {
            Some(old) if old == *sequence || !replace && old.symbols == sequence.symbols => {
                continue;
            }
            Some(old) => clashes.push(old.name()),
            None => {}
        }
        changed.push(sequence);
    }
    if let (Some(first), false) = (clashes.first(), replace) {
        let others = match clashes.len() - 1 {
            0 => String::new(),
            more => format!(" (and so for {} more)", words::grouped(more)),
        };
        return Err(Error::Request(format!(
            "{first} is enrolled already with another sequence{others}, so nothing was enrolled. \
             Name a new session, as with --session, or overwrite the old one with --replace."
        ))
        .into());
    }
    Ok((changed, clashes.len()))
}

/// Stores the sequences, and tells if some are the same as others beyond chance.
fn put(store: Store, sequences: &[&Sequence], alphabet: &Alphabet) -> Stored<Option<String>> {
    let enrolled = store.totals()?.map_or(0, |totals| totals.1) + sequences.len();
    let mut notice = None;
    for sequence in sequences {
        let symbols = &sequence.symbols[..];
        let is_copy = |twin: &Sequence| {
            let finder = Finder::new(&[symbols], alphabet.size(), enrolled, symbols.len());
            twin.name() != sequence.name() && !finder.copies_in(symbols).is_empty()
        };
        if notice.is_none() {
            notice = store.twin(symbols)?.filter(is_copy).map(|twin| {
                format!(
                    "{} is the same sequence as {}. It was enrolled all the same; if it is a \
                     mistake, remove it with `cogprint gallery forget`.",
                    sequence.name(),
                    twin.name()
                )
            });
        }
        store.put(sequence)?;
    }
    Ok(notice)
}

fn namesakes(store: Store, authors: &[&str]) -> Stored<Option<String>> {
    for author in authors {
        if let Some(other) = store.namesake(author)? {
            return Ok(Some(format!(
                "\"{author}\" and \"{other}\" are enrolled as two authors. If they are one, forget \
                 one spelling and enrol its sequences under the other."
            )));
        }
    }
    Ok(None)
}

//! `cogprint enrol`.

use std::path::PathBuf;

use super::model_args::ModelArgs;
use super::{CorpusArgs, Invocation, Outcome};
use crate::gallery::{EnrolOptions, Gallery};
use crate::likelihood::Model;
use crate::report::results::gallery::upkeep as layout;
use crate::{Corpus, Error, Result, words};

/// Add people's sequences to a gallery, which is created if it is new
///
/// All of the data is enrolled, or none of it. The first enrolment settles the gallery's alphabet
/// and its model: the one given, else a fit to that data, or a ready-made one if it is too little.
#[derive(clap::Args)]
pub(super) struct Args {
    /// The gallery's file, as in lab.gallery
    gallery: PathBuf,
    /// Whose the data is, if it does not say; it becomes their next session
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// Which session the data is, if it does not say
    #[arg(long, value_name = "NAME")]
    session: Option<String>,
    /// Overwrite another sequence under the same author and session
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let gallery = Gallery::open_or_create(&self.gallery)?;
        // A model brings its alphabet along, except that one for two symbols takes on the data's.
        let mut model = self.model.load(None, invocation)?;
        let of_model = model.as_ref().map(Model::alphabet).filter(|own| own.size() > 2).cloned();
        let already_read = invocation.input_count();
        let expected = gallery.alphabet()?.or(of_model.clone());
        let corpus = self.corpus.read_expecting(expected.as_ref(), invocation)?;
        if self.author.is_some() {
            ensure_one_author_a_file(&corpus, invocation.input_count() - already_read)?;
        }
        if of_model.is_none() {
            model = self.model.load(Some(corpus.alphabet()), invocation)?;
        }
        let options = EnrolOptions {
            author: self.author,
            session: self.session,
            replace: self.replace,
            model,
        };
        let enrolment = gallery.enrol(&corpus, &options, &invocation.context)?;
        invocation.note(&enrolment.notices);
        let document = layout::enrolment(&enrolment);
        invocation.print(&enrolment, &document, || layout::counts(&enrolment))?;
        Ok(Outcome::Done)
    }
}

/// `--author` overrules the names of files, but must not merge the people of a table.
fn ensure_one_author_a_file(corpus: &Corpus, files: usize) -> Result<()> {
    let authors = corpus.authors();
    if authors.len() <= files.max(1) || corpus.sequences().iter().all(|one| !one.labelled) {
        return Ok(());
    }
    Err(Error::Request(format!(
        "--author would make one person of {}. Leave it out, or choose one with --where.",
        words::list(authors, 3)
    )))
}

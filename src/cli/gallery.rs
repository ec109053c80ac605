//! `cogprint gallery`.

use std::path::{Path, PathBuf};

use super::model_args::ModelArgs;
use super::{Format, Invocation, Outcome};
use crate::Result;
use crate::gallery::{ForgetOptions, Gallery, RefitOptions};
use crate::report::results::corpus::{Listing, write_tidy};
use crate::report::results::gallery::upkeep as layout;

/// List, export, forget, refit or check what a gallery holds
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show who is enrolled, and the gallery's model
    List(File),
    /// Print every sequence as tidy CSV: author, session, sequence
    Export(File),
    /// Remove people, leaving no trace of their names or sequences in the file
    Forget {
        #[command(flatten)]
        file: File,
        /// Whom to forget
        #[arg(value_name = "NAME", required_unless_present = "author")]
        names: Vec<String>,
        /// The same as NAME
        #[arg(long, value_name = "NAME")]
        author: Vec<String>,
        /// Forget only this session of theirs
        #[arg(long, value_name = "NAME")]
        session: Option<String>,
    },
    /// Fit the model to everyone now enrolled, or take another; likelihood ratios change
    Refit {
        #[command(flatten)]
        file: File,
        #[command(flatten)]
        model: ModelArgs,
    },
    /// Make sure that the file is whole, and renew its cache if need be
    Check(File),
}

#[derive(clap::Args)]
struct File {
    /// The gallery's file
    gallery: PathBuf,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        match self.action {
            Action::List(file) => list(&file.gallery, invocation),
            Action::Export(file) => export(&file.gallery, invocation),
            Action::Forget { file, names, author, session } => {
                forget(&file.gallery, &[names, author].concat(), session, invocation)
            }
            Action::Refit { file, model } => refit(&file.gallery, &model, invocation),
            Action::Check(file) => check(&file.gallery, invocation),
        }?;
        Ok(Outcome::Done)
    }
}

fn list(path: &Path, invocation: &mut Invocation) -> Result<()> {
    let listing = Gallery::open(path)?.list()?;
    invocation.note(&listing.notices);
    invocation.print(&listing, &layout::listing(&listing), || layout::authors(&listing, usize::MAX))
}

fn export(path: &Path, invocation: &Invocation) -> Result<()> {
    match Gallery::open(path)?.export()? {
        Some(corpus) if invocation.format == Format::Json => {
            invocation.print_json(&Listing::of(&corpus))
        }
        None if invocation.format == Format::Json => invocation.print_json(&Listing::default()),
        Some(corpus) => invocation.print_with(|out| write_tidy(out, &corpus)),
        None => invocation.print_with(|out| writeln!(out, "author,session,sequence")),
    }
}

fn forget(
    path: &Path,
    names: &[String],
    session: Option<String>,
    invocation: &mut Invocation,
) -> Result<()> {
    let done =
        Gallery::open(path)?.forget(names, &ForgetOptions { session }, &invocation.context)?;
    invocation.note(&done.notices);
    invocation.print(&done, &layout::forgetting(&done), || layout::counts(&done))
}

fn refit(path: &Path, model: &ModelArgs, invocation: &mut Invocation) -> Result<()> {
    let gallery = Gallery::open(path)?;
    let options = RefitOptions { model: model.load(gallery.alphabet()?.as_ref(), invocation)? };
    let done = gallery.refit(&options, &invocation.context)?;
    invocation.note(&done.notices);
    invocation.print(&done, &layout::refitting(&done), || layout::counts(&done))
}

fn check(path: &Path, invocation: &mut Invocation) -> Result<()> {
    let check = Gallery::open(path)?.check(&invocation.context)?;
    invocation.note(&check.notices);
    invocation.print(&check, &layout::check(&check), || layout::counts(&check))
}

//! `cogprint collect`.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Invocation, Outcome};
use crate::report::task::Task;
use crate::{Alphabet, Error, Result, words};

/// Write a page that runs the task in any browser, offline
///
/// The page gives instructions and a practice run, keeps the beat, and saves each run as a CSV
/// file that every other command reads. It sends nothing anywhere.
///
///   cogprint collect --out task.html
///   cogprint collect --out coins.html --alphabet H,T --keys f,j --length 200 --pace 0.75
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
pub(super) struct Args {
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    /// The symbols to choose from, as in 1-10 or H,T
    #[arg(long, value_name = "SYMBOLS", default_value = "1-9", allow_hyphen_values = true)]
    alphabet: Alphabet,
    /// Responses in a run
    #[arg(long, value_name = "N", default_value_t = 300)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    length: u16,
    /// Seconds from one beat to the next; 0 for no metronome
    #[arg(long, value_name = "SECONDS", default_value_t = 1.0, value_parser = parse_pace)]
    #[arg(allow_negative_numbers = true)]
    pace: f64,
    /// Responses in the practice run, which is not saved; 0 for none
    #[arg(long, value_name = "N", default_value_t = 10)]
    practice: u16,
    /// A key for each symbol, in order [default: the symbol itself, or its first letter]
    #[arg(long, value_name = "K,K,…", value_delimiter = ',')]
    keys: Vec<char>,
    /// A text file with instructions of your own; empty lines part its paragraphs
    #[arg(long, value_name = "FILE.txt")]
    instructions: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        invocation.protect(&self.instructions);
        let task = Task {
            alphabet: self.alphabet,
            length: self.length.into(),
            practice: self.practice.into(),
            pace: self.pace,
            keys: self.keys,
            instructions: self.instructions.as_deref().map(read_instructions).transpose()?,
        };
        let page = task.page()?;
        invocation.write_file(&self.out, |out| out.write_all(page.as_bytes()))?;
        if self.out != Path::new("-") {
            invocation.note(&[format!(
                "wrote {}: {} from {}, {}. Open it in a browser.",
                self.out.display(),
                words::count(task.length, "response"),
                task.alphabet,
                task.duration().map_or("self-paced".into(), |time| format!("about {time} a run"))
            )]);
        }
        Ok(Outcome::Done)
    }
}

fn parse_pace(text: &str) -> std::result::Result<f64, &'static str> {
    let pace = text.trim().trim_end_matches('s').replace(',', ".").parse().ok();
    pace.filter(|pace: &f64| *pace == 0.0 || (0.01..=60.0).contains(pace))
        .ok_or("give the seconds between beats, from 0.01 to 60, or 0 for no metronome")
}

fn read_instructions(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(Error::io("read", path))?;
    let is_utf8 = str::from_utf8(&bytes).is_ok();
    let (text, ..) =
        if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 }.decode(&bytes);
    if text.trim().is_empty() || text.contains('\0') || text.starts_with("{\\rtf") {
        return Err(Error::Input(format!(
            "{} holds no plain text. Save the instructions as a .txt file.",
            path.display()
        )));
    }
    Ok(text.into_owned())
}

//! The jobs' declarations as commands and flags, and the flags given as values.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use super::paths;
use crate::job::{Entry, Values};
use crate::options::{Declaration, Group, Kind, Value};

pub(super) const RECIPES: &str = "\
Recognise an author from the \"random\" sequences they make up.

  How well can my participants be told apart?
    cogprint match data.xlsx --report match.html

  Who made this sequence?
    cogprint enrol lab.gallery first-visits/
    cogprint identify lab.gallery unknown.txt

  How random are a language model's coin flips?
    cogprint audit replies.csv --kind coins --by model";

/// The commands that only hold others.
const PARENTS: [(&str, &str); 1] =
    [("gallery", "List, export, forget, refit or check what a gallery holds")];

/// The commands that are about reading, and so explain its flags in full.
const READERS: [&str; 2] = ["inspect", "convert"];

/// How the shared flags for reading are shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// By their names alone.
    Brief,
    Full,
}

pub(super) fn program(entries: &[&Entry], detail: Detail) -> Command {
    let running = Entry::running_options();
    let mut program = parent("cogprint", RECIPES)
        .bin_name("cogprint")
        .max_term_width(100)
        .after_help("Exit status: 0 done or found, 1 no match, 2 error.")
        .args(running.iter().map(|one| argument(one).global(true)));
    for entry in entries.iter().filter(|entry| entry.is_command) {
        let Some((outer, name)) = entry.name.split_once(' ') else {
            program = program.subcommand(command(entry.name, entry, detail));
            continue;
        };
        if program.find_subcommand(outer).is_none() {
            let about = PARENTS.iter().find(|known| known.0 == outer).map_or("", |known| known.1);
            program = program.subcommand(parent(outer, about));
        }
        let holder = program.find_subcommand_mut(outer).expect("it was just added");
        *holder = holder.clone().subcommand(command(name, entry, detail));
    }
    program
}

fn parent(name: &'static str, about: &'static str) -> Command {
    Command::new(name).about(about).subcommand_required(true).arg_required_else_help(true)
}

fn command(name: &'static str, entry: &Entry, detail: Detail) -> Command {
    let about = entry.about();
    let summary = about.lines().next().unwrap_or_default().to_owned();
    let mut command = Command::new(name).about(summary).visible_aliases(entry.alias);
    let mut brief = Vec::new();
    for one in entry.options().iter().filter(|one| one.group != Group::Running) {
        let is_brief =
            one.group == Group::Reading && detail == Detail::Brief && !READERS.contains(&name);
        brief.extend(is_brief.then(|| format!("--{}", one.name)));
        command = command.arg(argument(one).hide(is_brief));
    }
    let mut after = Vec::from_iter(about.split_once("\n\n").map(|(_, rest)| rest.to_owned()));
    if !brief.is_empty() {
        after.insert(
            0,
            format!(
                "Reading the data (`cogprint inspect --help` explains each):\n{}",
                brief
                    .chunks(5)
                    .map(|row| format!("  {}", row.join(" ")))
                    .collect::<Vec<_>>()
                    .join("\n")
            ),
        );
    }
    if after.is_empty() { command } else { command.after_help(after.join("\n\n")) }
}

fn argument(declared: &Declaration) -> Arg {
    let default = declared.default.as_ref().map(|value| format!(" [default: {value}]"));
    let argument = Arg::new(&declared.name);
    let argument = if declared.positional { argument } else { argument.long(&declared.name) }
        .aliases(declared.alias)
        .help(format!("{}{}", declared.help, default.unwrap_or_default()))
        .help_heading(match declared.group {
            Group::Own => None,
            Group::Output => Some("Output"),
            Group::Reading => Some("Reading the data"),
            Group::Running => Some("Options of every command"),
        })
        .required(declared.required);
    let (name, hint) = match declared.kind {
        Kind::Switch => return argument.action(ArgAction::SetTrue),
        Kind::Number => ("N".into(), ValueHint::Other),
        Kind::Text if declared.choices.is_empty() => {
            (declared.name.to_uppercase(), ValueHint::Other)
        }
        Kind::Text => {
            (declared.choices.join(if declared.is_list { "," } else { "|" }), ValueHint::Other)
        }
        Kind::Input | Kind::Output => ("FILE".into(), ValueHint::AnyPath),
        Kind::Folder => ("DIR".into(), ValueHint::DirPath),
    };
    let parser = match hint {
        ValueHint::Other => Choices(declared.choices).into(),
        _ => value_parser!(PathBuf),
    };
    argument
        .value_name(declared.value.map_or(name, String::from))
        .value_hint(hint)
        .value_parser(parser)
        .hide_possible_values(true)
        .action(if declared.is_list { ArgAction::Append } else { ArgAction::Set })
        .value_delimiter(declared.splits_at_commas().then_some(','))
        .allow_hyphen_values(declared.dash)
        .allow_negative_numbers(declared.kind == Kind::Number)
}

/// Any text, since the job checks it. The names are for completion.
#[derive(Clone)]
struct Choices(&'static [&'static str]);

impl TypedValueParser for Choices {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().map(PossibleValue::new)) as _)
    }
}

/// The job that was named, and what was typed for it.
pub(super) fn parse<'a>(
    program: Command,
    entries: &[&'a Entry],
    arguments: &[OsString],
) -> Result<(&'a Entry, ArgMatches), clap::Error> {
    let all = program.try_get_matches_from(arguments)?;
    let (mut matches, mut names) = (&all, Vec::new());
    while let Some((name, inner)) = matches.subcommand() {
        matches = inner;
        names.push(name);
    }
    let name = names.join(" ");
    let entry = entries.iter().find(|entry| entry.name == name).expect("each command is a job");
    Ok((entry, matches.clone()))
}

/// The values of the options that were given.
pub(super) fn values(entry: &Entry, matches: &ArgMatches) -> crate::Result<Values> {
    let is_given =
        |one: &Declaration| matches.value_source(&one.name) == Some(ValueSource::CommandLine);
    let given = entry.options().into_iter().filter(is_given);
    given.map(|one| Ok((one.name.clone(), value(&one, matches)?))).collect()
}

fn value(declared: &Declaration, matches: &ArgMatches) -> crate::Result<Value> {
    let mut items = Vec::new();
    for word in matches.get_raw(&declared.name).into_iter().flatten() {
        match declared.kind {
            Kind::Switch => items.push(Value::Switch(true)),
            Kind::Number | Kind::Text => items.push(Value::Text(word.to_string_lossy().into())),
            Kind::Input | Kind::Output | Kind::Folder => {
                items.extend(paths::named(word.as_ref(), declared)?.into_iter().map(Value::Path));
            }
        }
    }
    Ok(if declared.is_list { Value::List(items) } else { items.pop().unwrap_or(Value::Missing) })
}

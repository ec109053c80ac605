//! What the page asks for, as a job's values and as the command that does the same.

use cogprint::front_end::{Declaration, Entry, Group, Kind, Shell, Spelling, Value};
use serde::Deserialize;

use crate::fields;

/// The names and texts of a form's fields.
type Form = Vec<(String, String)>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Call {
    job: String,
    /// The files and folders that the user gave.
    data: Vec<String>,
    reading: Form,
    settings: Form,
    is_windows: bool,
}

impl Call {
    pub(crate) fn entry(&self) -> &'static Entry {
        fields::entry(&self.job)
    }

    /// The name of a file that the job makes.
    pub(crate) fn file(&self, ending: &str) -> String {
        let stem = if self.job == "collect" { "task" } else { &self.job };
        format!("{}{ending}", stem.replace(' ', "-"))
    }

    /// What was entered for an option, if the job has it.
    pub(crate) fn text(&self, option: &Declaration) -> Option<&str> {
        // Without data, `plan` reads nothing.
        let reads = option.group == Group::Reading;
        let form = if reads { &self.reading } else { &self.settings };
        let text = form.iter().find(|field| field.0 == option.name)?.1.as_str();
        Some(text).filter(|text| !(text.trim().is_empty() || reads && self.data.is_empty()))
    }

    /// Each option that is given, with its values.
    fn given(&self) -> Vec<(Declaration, Vec<String>)> {
        let values = |option: &Declaration| match (option.name.as_str(), self.text(option)) {
            ("data", _) => self.data.iter().map(|name| path(name)).collect(),
            ("out", name) => vec![name.map_or_else(|| self.file(".html"), From::from)],
            (_, None) => Vec::new(),
            (name, Some(_)) if option.kind == Kind::Output => {
                vec![self.file(&format!("-{name}.csv"))]
            }
            (_, Some(name)) if option.kind == Kind::Input => vec![path(name)],
            (_, Some(text)) => text
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty())
                .map(From::from)
                .collect(),
        };
        let all = self.entry().options().into_iter().map(|option| (values(&option), option));
        all.filter(|one| !one.0.is_empty()).map(|(values, option)| (option, values)).collect()
    }

    pub(crate) fn values(&self) -> Vec<(String, Value)> {
        let value = |(option, texts): (Declaration, Vec<String>)| {
            let value = match option.kind {
                Kind::Switch => Value::Switch(true),
                _ if option.is_list && !option.splits_at_commas() => {
                    Value::List(texts.into_iter().map(Value::Text).collect())
                }
                _ => Value::Text(texts.concat()),
            };
            (option.name, value)
        };
        self.given().into_iter().map(value).collect()
    }

    /// For the shell of the user's system, in the folder that holds their files.
    pub(crate) fn command(&self) -> String {
        let shell = if self.is_windows { Shell::Windows } else { Shell::Posix };
        let mut given = self.given();
        given.sort_by_key(|(option, _)| (!option.positional, option.group == Group::Output));
        let mut words = vec![format!("cogprint {}", self.job)];
        for (option, texts) in &given {
            words.extend(texts.iter().map(|text| match option.kind {
                _ if option.name == "authors" && option.positional && text.starts_with('-') => {
                    shell.option("author", Some(text))
                }
                _ if option.positional => shell.word(text),
                Kind::Switch => shell.option(&option.name, None),
                _ => shell.option(&option.name, Some(text)),
            }));
        }
        words.join(" ")
    }
}

/// A name that starts with a dash would be taken for a flag or for standard input.
fn path(name: &str) -> String {
    if name.starts_with('-') { format!("./{name}") } else { name.into() }
}

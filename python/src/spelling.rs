//! Options and jobs in messages, as Python writes them.

use cogprint::front_end::{Entry, JOBS, Kind, Spelling};

pub(crate) struct Keywords;

pub(crate) fn keyword(option: &str) -> String {
    option.replace('-', "_")
}

impl Spelling for Keywords {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        let declared = JOBS.iter().flat_map(Entry::options).find(|one| one.name == name);
        let value = match (name, value, declared.map(|one| one.kind)) {
            ("format", Some("csv"), _) => return "to_frame()".into(),
            ("format", Some("json"), _) => return "to_dict()".into(),
            (_, None, Some(Kind::Switch)) => "True".into(),
            (_, None, _) => String::new(),
            (_, Some(number), Some(Kind::Number)) if number.parse::<f64>().is_ok() => number.into(),
            (_, Some(text), _) => format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"")),
        };
        format!("{}={value}", keyword(name))
    }

    fn job(&self, name: &str) -> String {
        let takes_gallery = |job: &Entry| job.options().iter().any(|one| one.name == "gallery");
        match JOBS.iter().any(|job| job.name == name && takes_gallery(job)) {
            true => format!("Gallery.{}()", name.trim_start_matches("gallery ")),
            false => format!("cogprint.{name}()"),
        }
    }
}

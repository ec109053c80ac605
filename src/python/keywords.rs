//! Keyword arguments. They arrive as text, so that they are read as the command line's flags are.

use std::collections::BTreeMap;
use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::patterns::PatternOptions;
use crate::{Context, Error, Result, cli, words};

#[derive(FromPyObject)]
enum Value {
    One(String),
    Several(Vec<String>),
}

/// Each keyword is taken once; [`Self::finish`] refuses those that are left.
pub(super) struct Keywords {
    given: BTreeMap<String, Option<Value>>,
    known: Vec<&'static str>,
}

impl FromPyObject<'_, '_> for Keywords {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self { given: object.extract()?, known: Vec::new() })
    }
}

impl Keywords {
    fn take(&mut self, name: &'static str) -> Option<Value> {
        self.known.push(name);
        self.given.remove(name).flatten()
    }

    /// A list counts as its items with commas between them.
    pub(super) fn text(&mut self, name: &'static str) -> Option<String> {
        self.take(name).map(|value| match value {
            Value::One(text) => text,
            Value::Several(texts) => texts.join(","),
        })
    }

    /// A list, or one text with commas between the items.
    pub(super) fn texts(&mut self, name: &'static str) -> Vec<String> {
        match self.take(name) {
            Some(Value::One(text)) => text.split(',').map(|item| item.trim().into()).collect(),
            Some(Value::Several(texts)) => texts,
            None => Vec::new(),
        }
    }

    pub(super) fn two_texts(&mut self, name: &'static str) -> Result<Option<(String, String)>> {
        match &self.texts(name)[..] {
            [] => Ok(None),
            [one, other] => Ok(Some((one.clone(), other.clone()))),
            texts => Err(unusable(name, &texts.join(","), "Give two names.")),
        }
    }

    pub(super) fn parsed<T: FromStr<Err = Error>>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>> {
        self.text(name).map(|text| text.parse()).transpose()
    }

    pub(super) fn each_parsed<T: FromStr<Err = Error>>(
        &mut self,
        name: &'static str,
    ) -> Result<Vec<T>> {
        self.texts(name).iter().map(|text| text.parse()).collect()
    }

    pub(super) fn count<T: FromStr>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.text(name).map(|text| count(name, &text)).transpose()
    }

    pub(super) fn counts(&mut self, name: &'static str) -> Result<Vec<usize>> {
        self.texts(name).iter().map(|text| count(name, text)).collect()
    }

    pub(super) fn number(&mut self, name: &'static str) -> Result<Option<f64>> {
        let parse =
            |text: String| text.parse().map_err(|_| unusable(name, &text, "Give a number."));
        self.text(name).map(parse).transpose()
    }

    pub(super) fn flag(&mut self, name: &'static str) -> Result<bool> {
        match self.text(name).as_deref() {
            None | Some("False" | "0") => Ok(false),
            Some("True" | "1") => Ok(true),
            Some(text) => Err(unusable(name, text, "Give True or False.")),
        }
    }

    pub(super) fn patterns(&mut self) -> Result<PatternOptions> {
        Ok(PatternOptions {
            lengths: self.parsed("lengths")?,
            repeats: self.parsed("repeats")?.unwrap_or_default(),
            costs: self.parsed("costs")?.unwrap_or_default(),
        })
    }

    /// Takes the keywords that every job has, and refuses any others.
    pub(super) fn finish(mut self) -> PyResult<Context> {
        // A pool of its own, since a forked process inherits the global one without its threads.
        let mut context = Context::default()
            .with_threads(self.count("threads")?.unwrap_or(0))?
            .with_seed(self.count("seed")?.unwrap_or(0));
        if let Some(backend) = self.parsed("backend")? {
            context = context.with_backend(backend);
        }
        if let Some(size) = self.text("max_memory") {
            let refuse = |_| unusable("max_memory", &size, "Give bytes, or a size such as \"4G\".");
            context = context.with_max_memory(cli::parse_size(&size).map_err(refuse)?);
        }
        match self.given.keys().next() {
            None => Ok(context),
            Some(name) => Err(PyTypeError::new_err(format!(
                "there is no keyword argument \"{name}\".{}",
                words::did_you_mean(name, &self.known)
            ))),
        }
    }
}

fn count<T: FromStr>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|_| unusable(name, text, "Give a whole number, not below 0."))
}

fn unusable(name: &str, text: &str, remedy: &str) -> Error {
    Error::Request(format!("{name} cannot be \"{text}\". {remedy}"))
}

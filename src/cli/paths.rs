//! File names as a shell leaves them. Those of Windows expand no wildcards.

use std::path::{Component, Path, PathBuf};

use glob::MatchOptions;

use crate::base::words;
use crate::input::Source;
use crate::options::{Declaration, Kind};
use crate::{Error, Result};

/// The files that one word of the command line stands for.
pub(super) fn named(word: &Path, declared: &Declaration) -> Result<Vec<PathBuf>> {
    let path = if cfg!(windows) { without_stray_quote(word)? } else { word.to_owned() };
    // Elsewhere a new gallery may have a wildcard in its name.
    let expands = declared.kind == Kind::Input && (declared.is_list || cfg!(windows));
    if !expands || !has_wildcard(&path) || path.exists() {
        return Ok(vec![path]);
    }
    let (files, pattern) = (matching(&path)?, path.display());
    match files.len() {
        0 => Err(Error::Request(format!(
            "no file matches {pattern}. Check the spelling and the folder."
        ))),
        2.. if !declared.is_list => Err(Error::Request(format!(
            "{pattern} matches {}, but only one file is needed there. Name that one.",
            words::list(files.iter().map(|file| file.display()), 3)
        ))),
        _ => Ok(files),
    }
}

/// Windows reads the end of `"my data\"` as a quote in the name, which no name there can hold.
fn without_stray_quote(word: &Path) -> Result<PathBuf> {
    match word.to_str().and_then(|word| word.split_once('"')) {
        None => Ok(word.to_owned()),
        Some((folder, rest)) if rest.trim().is_empty() => Ok(format!("{folder}\\").into()),
        Some((folder, _)) => Err(Error::Request(format!(
            "the \\ at the end of \"{folder}\\\" made Windows take the words after it as part of \
             that name. Leave out this last \\."
        ))),
    }
}

/// The `?` in the prefix `\\?\` is none.
fn has_wildcard(path: &Path) -> bool {
    let is_wild = |part: &str| part.contains(['*', '?']);
    path.components().any(|part| match part {
        Component::Normal(name) => name.to_str().is_some_and(is_wild),
        _ => false,
    })
}

/// In the order of their names, and without what a folder's reader would pass over as hidden.
fn matching(pattern: &Path) -> Result<Vec<PathBuf>> {
    // Brackets are common in names, and on Windows they are no wildcard.
    let text = pattern.to_string_lossy().replace('[', "[[]");
    let options = MatchOptions { case_sensitive: !cfg!(windows), ..MatchOptions::new() };
    let found = glob::glob_with(&text, options).map_err(|_| {
        Error::Request(format!("{} has too many * in a row. Give one.", pattern.display()))
    })?;
    let mut files = Vec::new();
    for file in found {
        let file = file.map_err(|fault| {
            let path = fault.path().to_owned();
            Error::io("read", &path)(fault.into())
        })?;
        let is_hidden = file.components().any(|part| match part {
            Component::Normal(name) => {
                Source::is_hidden(name) && !pattern.iter().any(|typed| typed == name)
            }
            _ => false,
        });
        files.extend((!is_hidden).then_some(file));
    }
    Ok(files)
}

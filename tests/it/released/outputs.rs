//! The fields of the JSON, the columns of the CSV and the names of written files.

use rayon::prelude::*;
use serde_json::Value;

use super::{Trial, assert_none, blocks};

#[test]
fn every_json_field_keeps_its_type() {
    let blocks = blocks("json.txt");
    let indices = blocks[0].lines[0].strip_prefix("$index = ").unwrap();
    let expand = |text: &str| -> Vec<String> {
        let names = if text.contains("$index") { indices } else { "" };
        names.split(' ').map(|name| text.replace("$index", name)).collect()
    };
    let faults = blocks.par_iter().skip(1).flat_map_iter(|block| {
        let results: Vec<Value> = block.commands.par_iter().map(|command| json(command)).collect();
        let mut faults = Vec::new();
        for line in &block.lines {
            let (paths, fields) = line.split_once(": ").unwrap();
            for path in paths.split(' ').flat_map(expand) {
                let objects = find(results.iter().collect(), &path);
                for field in fields.split(' ').flat_map(expand) {
                    let fault = check_field(&objects, &field).err();
                    let command = &block.commands[0];
                    faults.extend(fault.map(|fault| format!("{command} | {path} {field} {fault}")));
                }
            }
        }
        faults
    });
    assert_none(&faults.collect::<Vec<_>>());
}

fn json(command: &str) -> Value {
    let run = Trial::of(&format!("{command} --format json")).run;
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{command}: {}", run.stderr))
}

/// The values at a path such as `.results[].own`.
fn find<'a>(mut values: Vec<&'a Value>, path: &str) -> Vec<&'a Value> {
    for step in path.replace("[]", ".[]").split('.').filter(|step| !step.is_empty()) {
        let inner = |value: &'a Value| match (step, value) {
            ("[]", Value::Array(items)) => items.iter().collect(),
            ("*", Value::Object(fields)) => fields.values().collect(),
            _ => Vec::from_iter(value.get(step.replace('~', " "))),
        };
        values = values.into_iter().flat_map(inner).collect();
    }
    values
}

/// The head of `json.txt` explains the notation.
fn check_field(objects: &[&Value], field: &str) -> Result<(), String> {
    let (name, types) = field.split_once(':').unwrap();
    let (types, words) = types.split_once('=').unwrap_or((types, ""));
    let key = name.trim_end_matches(['[', ']', '?']).replace('~', " ");
    let lacks_it = |object: &&Value| object.is_object() && object.get(&key).is_none();
    if !name.contains(['?', '*', '[']) && objects.iter().any(lacks_it) {
        return Err("is missing".into());
    }
    let values = find(objects.to_vec(), name.trim_end_matches('?'));
    if types == "null" {
        return if values.is_empty() { Err("is missing".into()) } else { Ok(()) };
    }
    let types: Vec<&str> = types.split('|').collect();
    if let Some(other) = values.iter().map(|value| type_of(value)).find(|t| !types.contains(t)) {
        return Err(format!("is now {other}"));
    }
    // Which notices a run gives is free to change.
    if key != "notices" && values.iter().all(|value| value.is_null()) {
        return Err("never has a value".into());
    }
    let mut words = words.split_terminator('|').map(|word| word.replace('~', " "));
    let lost = words.find(|word| !values.iter().any(|value| value.as_str() == Some(word)));
    lost.map_or(Ok(()), |word| Err(format!("is never {word}")))
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "int",
        Value::String(_) => "text",
        Value::Array(_) => "list",
        Value::Object(_) => "object",
    }
}

#[test]
fn every_csv_column_and_written_file_stays() {
    let blocks = blocks("csv.txt");
    let faults = blocks.par_iter().flat_map_iter(|block| {
        block.commands.iter().flat_map(|command| {
            let trial = Trial::of(&format!("{command} --format csv"));
            let faults = block.lines.iter().filter_map(move |line| check_file(&trial, line).err());
            faults.map(move |fault| format!("{command}: {fault}"))
        })
    });
    assert_none(&faults.collect::<Vec<_>>());
}

fn check_file(trial: &Trial, line: &str) -> Result<(), String> {
    let written = |name: &str| {
        std::fs::read_to_string(trial.folder.path(name))
            .map_err(|_| format!("{name} is not written. {}", trial.run.stderr.trim()))
    };
    let (name, columns) = line.split_once(": ").unwrap();
    match name.strip_prefix("figures ") {
        None if name == "-" => check_header(name, &trial.run.stdout, columns),
        None => check_header(name, &written(name)?, columns),
        Some(stems) => stems.split(' ').try_for_each(|stem| {
            written(&format!("figures/{stem}.svg"))?;
            check_header(stem, &written(&format!("figures/{stem}.csv"))?, columns)
        }),
    }
}

/// New columns may stand anywhere among the old.
fn check_header(name: &str, text: &str, columns: &str) -> Result<(), String> {
    let header = text.lines().next().unwrap_or_default();
    let mut present = header.split(',');
    let lost = columns.split(',').find(|column| !present.any(|own| own == *column));
    lost.map_or(Ok(()), |column| Err(format!("{column} is lost or moved in {name}: {header}")))
}

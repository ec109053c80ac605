//! Waiting for a gallery that another program has locked.

use std::sync::{Arc, Mutex};

use cogprint::front_end::{Finished, JOBS, Request, Value};
use cogprint::{Context, Error};
use rusqlite::Connection;

use super::{HEADER, enrolled, rows};
use crate::support::{Scratch, assert_mentions};

/// Runs a job on the gallery `g`, with the data in `q.csv` or else the author p1.
fn run(scratch: &Scratch, name: &str, context: Context) -> cogprint::Result<Finished> {
    let job = JOBS.iter().find(|job| job.name == name).unwrap();
    let mut request = Request::default();
    request.context = context;
    for option in job.options().into_iter().filter(|option| option.positional) {
        let value = match &*option.name {
            "gallery" => scratch.path("g"),
            "authors" => "p1".into(),
            _ => scratch.path("q.csv"),
        };
        request.values.push((option.name, Value::Text(value.to_str().unwrap().into())));
    }
    job.run(request)
}

/// Runs a job while `sql` holds a lock, and calls `on_wait` when the job says that it waits.
fn run_locked(
    scratch: &Scratch,
    name: &str,
    sql: &str,
    on_wait: fn(&Context, &Connection),
) -> cogprint::Result<Finished> {
    let holder = Connection::open(scratch.path("g")).unwrap();
    holder.execute_batch(sql).unwrap();
    let state = Arc::new(Mutex::new((holder, 0)));
    let (context, shared) = (Context::default(), state.clone());
    let listening = context.clone().with_listener(move |notice| {
        if notice.starts_with("waiting for") {
            let (holder, notices) = &mut *shared.lock().unwrap();
            *notices += 1;
            on_wait(&context, holder);
        }
    });
    let result = run(scratch, name, listening);
    assert_eq!(state.lock().unwrap().1, 1, "{name} under {sql}");
    result
}

const READER: &str = "BEGIN; SELECT count(*) FROM sequences";

#[test]
fn every_wait_is_announced_and_can_be_cancelled() {
    let scratch = enrolled(2);
    scratch.write("q.csv", [HEADER, &rows([1], 2)].concat());
    // With a rewrite of the file still due, `check` writes too.
    let due = enrolled(2);
    due.sql("UPDATE gallery SET unswept = 1");
    let cancel = |scratch: &Scratch, name: &str, sql: &str| {
        let before = scratch.gallery_bytes();
        let result = run_locked(scratch, name, sql, |context, _| context.cancel());
        assert!(matches!(result, Err(Error::Cancelled)), "{name} under {sql}");
        assert!(scratch.gallery_bytes() == before && !scratch.path("g-journal").exists());
    };
    for job in JOBS.iter().filter(|job| job.options().iter().any(|one| one.name == "gallery")) {
        cancel(&scratch, job.name, "BEGIN EXCLUSIVE");
    }
    // A writer keeps another from starting, and a reader keeps it from committing.
    for sql in ["BEGIN IMMEDIATE", READER] {
        for name in ["enrol", "gallery forget", "gallery refit"] {
            cancel(&scratch, name, sql);
        }
        cancel(&due, "gallery check", sql);
    }
}

#[test]
fn the_job_goes_on_when_the_lock_is_released() {
    let scratch = enrolled(2);
    let release = |_: &Context, holder: &Connection| holder.execute_batch("COMMIT").unwrap();
    run_locked(&scratch, "gallery forget", READER, release).unwrap();
    assert_eq!(scratch.exported(), rows([2], 1));
}

#[test]
fn opening_refuses_other_files_and_creates_nothing() {
    let open = |scratch: &Scratch| run(scratch, "gallery open", Context::default()).map(|_| ());
    let scratch = Scratch::new();
    assert!(open(&enrolled(1)).is_ok() && open(&scratch).is_ok() && !scratch.path("g").exists());
    let refusal = open(scratch.write("g", HEADER)).unwrap_err();
    assert_mentions(&refusal.to_string(), &["not a cogprint gallery"]);
}

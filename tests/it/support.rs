//! What the end-to-end tests share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Output;

use serde_json::Value;

/// A path below the folder `shared` beside the repository, which holds real data that is not
/// ours to commit. Without that folder the test says that it was skipped, or fails under CI.
pub fn shared(path: &str) -> Option<String> {
    let folder = Path::new(&repository("..")).join("shared");
    if folder.join("data").is_dir() {
        return Some(folder.join(path).to_str().unwrap().to_owned());
    }
    skip("the real data in ../shared is missing");
    None
}

/// Says that the running test was skipped, or fails it under CI.
pub fn skip(reason: &str) {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{reason}");
    // The test harness hides what passing tests say with `eprintln!`.
    let line = format!("{}: skipped: {reason}\n", std::thread::current().name().unwrap_or("test"));
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// A path below the repository's root.
pub fn repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A scratch folder to run the binary in.
pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        let code = output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status));
        Self { code, stdout, stderr }
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in it, in order.
    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|one| one.unwrap().file_name().display().to_string()));
        names.sort();
        names
    }

    pub fn command(&self, args: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cogprint"));
        command.current_dir(self.0.path()).args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_with_stdin(args, "")
    }

    pub fn run_with_stdin(&self, args: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(args));
        command.write_stdin(stdin).output().unwrap().into()
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        let run = self.run(args);
        assert_eq!(run.code, 0, "{args:?}: {}", run.stderr);
        run.stdout
    }

    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        let value: Value =
            serde_json::from_str(&self.ok(&[args, &["--format", "json"]].concat())).unwrap();
        assert_eq!(value["schema"], 1);
        value
    }

    /// Runs a command that must be refused with a message holding all of `phrases`.
    #[track_caller]
    pub fn refuses(&self, args: &[&str], phrases: &[&str]) {
        let run = self.run(args);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{args:?}: {}", run.stderr);
        assert_mentions(&run.stderr, phrases);
    }
}

#[track_caller]
pub fn assert_mentions(text: &str, phrases: &[&str]) {
    let unwrapped = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(unwrapped.contains(phrase), "no {phrase:?} in: {text}");
    }
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
pub fn assert_close(got: f64, expected: f64, tolerance: f64, what: impl std::fmt::Display) {
    assert!(
        (got - expected).abs() <= tolerance,
        "{what}: {got}, expected {expected} ± {tolerance}"
    );
}

//! An enrolment is all or nothing, whatever happens to the process.

use std::collections::BTreeSet;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};

use super::{HEADER, rows};
use crate::support::Scratch;

fn start_enrolling(scratch: &Scratch, file: &str) -> Child {
    let mut command = scratch.command(&["enrol", "g", file, "--model", "digits-1-9"]);
    command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn lines(rows: &str) -> BTreeSet<String> {
    rows.lines().map(String::from).collect()
}

#[test]
fn twenty_at_once_on_a_new_file_lose_nothing() {
    let scratch = Scratch::new();
    let files: Vec<String> = (1..=20).map(|author| format!("{author}.csv")).collect();
    for (author, file) in (1..).zip(&files) {
        scratch.write(file, [HEADER, &rows([author], 1)].concat());
    }
    let writers: Vec<Child> = files.iter().map(|file| start_enrolling(&scratch, file)).collect();
    for writer in writers {
        let output = writer.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    assert_eq!(lines(&scratch.exported()), lines(&rows(1..=20, 1)));
    assert_eq!(scratch.files().len(), files.len() + 1);
    assert_eq!(scratch.json(&["gallery", "check", "g"])["cache_rebuilt"], false);
}

#[test]
fn a_killed_writer_leaves_all_of_its_work_or_none() {
    let scratch = Scratch::new();
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(5);
    let (mut expected, mut cut_short) = (String::new(), 0);
    // How long a writer works once it has a journal. It is learned from those who finish.
    let mut span = Duration::from_millis(1);
    for round in 0..28 {
        let batch = rows(4 * round + 1..=4 * round + 4, 1);
        scratch.write("batch.csv", [HEADER, &batch].concat());
        // A journal that never became valid stays until the next write.
        let journal = || scratch.path("g-journal").metadata().and_then(|file| file.modified()).ok();
        let old_journal = journal();
        let mut writer = start_enrolling(&scratch, "batch.csv");
        while journal() == old_journal && writer.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
        let start = Instant::now();
        if round % 7 != 2 {
            std::thread::sleep(span.mul_f64(rng.random_range(0.0..1.2)));
            writer.kill().unwrap();
        }
        let is_acknowledged = writer.wait().unwrap().success();
        if round % 7 == 2 {
            span = start.elapsed();
        }
        let found = scratch.exported();
        if is_acknowledged || found != expected {
            expected += &batch;
        } else {
            cut_short += 1;
        }
        assert_eq!(found, expected, "round {round}");
    }
    assert!(cut_short > 0 && !expected.is_empty());
    assert_eq!(scratch.json(&["gallery", "check", "g"])["cache_rebuilt"], false);
}

#[cfg(unix)]
mod without_room {
    use std::process::Command;

    use super::*;
    use crate::gallery::enrolled;
    use crate::support::assert_mentions;

    /// Runs a command that can write no file past this size. Gives its exit status and all it printed.
    fn run_with_room(scratch: &Scratch, bytes: usize, arguments: &str) -> (i32, String) {
        let limited =
            format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" {arguments} 2>&1", bytes / 512);
        let mut command = Command::new("sh");
        command.current_dir(scratch.path("")).args([
            "-c",
            &limited,
            env!("CARGO_BIN_EXE_cogprint"),
        ]);
        let output = command.output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    }

    #[test]
    fn forgetting_without_room_says_what_was_done() {
        let scratch = enrolled(60);
        let size = scratch.gallery_bytes().len();
        let expect = |bytes, arguments, status, phrases: &[&str]| {
            let (code, printed) = run_with_room(&scratch, bytes, arguments);
            assert_eq!(code, status, "{arguments}: {printed}");
            assert_mentions(&printed, phrases);
        };
        expect(2048, "gallery forget g p1", 2, &["space"]);
        assert_eq!(scratch.exported(), rows(1..=60, 1));

        // That is room to remove someone, and too little for the journal of a whole rewrite.
        let (traces, remedy) = ("traces of it may remain", "gallery check");
        expect(size, "gallery forget g p1", 1, &["Forgot 1 sequence", "file could not be", remedy]);
        expect(size, "gallery forget g p1", 2, &["not enrolled", traces, remedy]);
        expect(
            size,
            "gallery forget g p2 --format json",
            1,
            &["\"traces_may_remain\": true", traces],
        );
        for bytes in [size, 2048] {
            expect(bytes, "gallery check g", 1, &["not damaged", "58 authors", traces]);
        }
        assert_eq!(scratch.exported(), rows(3..=60, 1));

        assert_eq!(scratch.json(&["gallery", "check", "g"])["traces_may_remain"], false);
        expect(2048, "gallery check g", 0, &["not damaged"]);
    }

    #[test]
    fn a_writer_without_room_leaves_what_was_there() {
        let with_room = |scratch: &Scratch, bytes: usize| {
            let (code, printed) =
                run_with_room(scratch, bytes, "enrol g more.csv --model digits-1-9");
            assert_eq!(code, 2);
            assert_mentions(&printed, &["gallery g", "space"]);
        };
        let more = [HEADER, &rows(4..=60, 1)].concat();
        let scratch = enrolled(3);
        scratch.write("more.csv", &more);
        let size = scratch.gallery_bytes().len();
        for bytes in [2048, size / 2, size + 5000] {
            with_room(&scratch, bytes);
            assert_eq!(scratch.exported(), rows(1..=3, 1));
            assert_eq!(scratch.json(&["gallery", "check", "g"])["cache_rebuilt"], false);
        }
        let fresh = Scratch::new();
        with_room(fresh.write("more.csv", &more), 50_000);
        assert_eq!(fresh.files(), ["more.csv"]);
        assert_eq!(fresh.enrol(&rows([1], 1), &[])["created"], true);
    }
}

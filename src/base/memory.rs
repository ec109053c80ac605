//! How much memory this process may still take: the machine's, within its cgroup and its `ulimit`.

use std::fs;
use std::path::Path;

/// The most that a job may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cap {
    pub bytes: u64,
    /// The limit behind it, if that was set from outside.
    pub set_by: Option<&'static str>,
}

impl Cap {
    /// What was `asked` for, or else three quarters of what is available. Past a `ulimit` the
    /// process would abort, so that holds in either case.
    pub(super) fn new(asked: Option<u64>) -> Self {
        let own = Self { bytes: asked.unwrap_or_else(of_machine), set_by: None };
        let cap = ulimits().map(|(cap, _)| cap).fold(own, Self::min);
        if asked.is_some() {
            return cap;
        }
        let cap = of_cgroups(Path::new("/")).map_or(cap, |cgroup| cgroup.min(cap));
        Self { bytes: cap.bytes / 4 * 3, ..cap }
    }
}

/// Under a `ulimit`, how many threads fit into a quarter of what it leaves.
pub(super) fn max_threads() -> Option<usize> {
    let fitting = ulimits().map(|(cap, of_thread)| cap.bytes / 4 / of_thread);
    fitting.min().map(|threads| threads.max(1) as usize)
}

fn of_machine() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    // It is 0 where the platform does not say.
    Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(u64::MAX)
}

/// What each `ulimit` leaves on Linux, and how much of that a thread takes: a stack of 2 MiB, and
/// 64 MiB of address space for its arena in glibc's malloc.
fn ulimits() -> impl Iterator<Item = (Cap, u64)> {
    let kinds = [
        ("`ulimit -v`", "Max address space", "VmSize:", 66 << 20),
        ("`ulimit -d`", "Max data size", "VmData:", 2 << 20),
    ];
    kinds.into_iter().filter_map(|(name, limit, used, of_thread)| {
        let limit = number_after(limit, Path::new("/proc/self/limits"))?;
        let used = 1024 * number_after(used, Path::new("/proc/self/status")).unwrap_or(0);
        Some((Cap { bytes: limit.saturating_sub(used), set_by: Some(name) }, of_thread))
    })
}

/// The least that the process's cgroup and its ancestors leave. sysinfo gives up at a cgroup
/// that has no limit file, although its ancestors' limits hold for it.
fn of_cgroups(root: &Path) -> Option<Cap> {
    let left = |line: &str| {
        let (controllers, own) = line.split_once(':')?.1.split_once(":/")?;
        let (limit, used) = match controllers {
            "" => ("memory.max", "anon "),
            version_1 if version_1.contains("memory") => ("memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let mount = root.join("sys/fs/cgroup").join(controllers);
        let each = Path::new(own).ancestors().map(|path| mount.join(path)).filter_map(|folder| {
            let used = number_after(used, &folder.join("memory.stat")).unwrap_or(0);
            Some(number_after("", &folder.join(limit))?.saturating_sub(used))
        });
        each.min()
    };
    let cgroups = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let bytes = cgroups.lines().filter_map(left).min()?;
    Some(Cap { bytes, set_by: Some("the memory of this cluster job or container") })
}

/// `None` for "max" and "unlimited" too.
fn number_after(key: &str, file: &Path) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left(cgroups: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let files = files.iter().map(|&(name, text)| (format!("sys/fs/cgroup/{name}"), text));
        for (name, text) in files.chain([("proc/self/cgroup".into(), cgroups)]) {
            fs::create_dir_all(root.path().join(&name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), text).unwrap();
        }
        of_cgroups(root.path()).map(|cap| cap.bytes)
    }

    #[test]
    fn the_tightest_cgroup_above_the_process_counts() {
        let files = [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job/memory.max", "4000\n"),
            ("slurm/job/memory.stat", "anon_thp 7\nanon 1000\nfile 2500\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/job/memory.limit_in_bytes", "800\n"),
            ("memory/job/memory.stat", "rss 1\ntotal_rss 300\n"),
        ];
        assert_eq!(left("0::/slurm/job/step/task\n", &files), Some(3000));
        assert_eq!(left("5:cpu:/\n4:memory:/job/step\n0::/\n", &files), Some(500));
        assert_eq!(left("0::/user\n", &files), None);
        // A container sees its own cgroup at the root, whatever its path is outside.
        assert_eq!(left("0::/docker/1f\n", &[("memory.max", "70\n")]), Some(70));
    }
}

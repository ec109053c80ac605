//! A file that is written beside its place, and gets its name only when it is whole.

use std::fs::{self, File, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use super::Fill;

#[cfg(all(unix, feature = "gallery"))]
pub(crate) const OWNER_ONLY: u32 = 0o600;

static DRAFTS: AtomicUsize = AtomicUsize::new(0);

/// Whether ending the process now could leave a temporary file.
pub(crate) fn is_writing() -> bool {
    DRAFTS.load(SeqCst) > 0
}

/// Writes a file in place of any earlier one, whose permissions and owner it keeps.
pub(super) fn replace(path: &Path, fill: Fill) -> io::Result<()> {
    let draft = Draft::beside(path);
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    let earlier = fs::metadata(path).ok().inspect(|earlier| {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        options.mode(earlier.mode());
    });
    draft.write(options, |file| {
        // Memory sticks and many network shares have neither, and refuse to set them.
        #[cfg(unix)]
        if let Some(earlier) = earlier {
            use std::os::unix::fs::{MetadataExt, fchown};
            file.set_permissions(earlier.permissions()).ok();
            fchown(&*file, Some(earlier.uid()), Some(earlier.gid())).ok();
        }
        fill(file)
    })?;
    fs::rename(&draft.0, path)
}

/// Makes a whole file that only its owner can read. It is false, and nothing is made, if the name
/// is taken or the disk has no hard links, which are the way to take a name without replacing.
#[cfg(feature = "gallery")]
pub(crate) fn create_private(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    let draft = Draft::beside(path);
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, OWNER_ONLY);
    draft.write(options, |file| io::Write::write_all(file, bytes))?;
    Ok(fs::hard_link(&draft.0, path).is_ok())
}

/// A spare name. Whatever still has it is removed at the end, also after a failure.
struct Draft(PathBuf);

impl Draft {
    fn beside(path: &Path) -> Self {
        DRAFTS.fetch_add(1, SeqCst);
        Self(path.with_file_name(format!(".cogprint-{:x}", RandomState::new().hash_one(path))))
    }

    fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(Path::new("."))
    }

    fn write(
        &self,
        mut options: OpenOptions,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        options.write(true);
        // On Linux a file needs no name until it is whole, so even a killed process leaves nothing.
        #[cfg(target_os = "linux")]
        {
            use std::os::{fd::AsRawFd, unix::fs::OpenOptionsExt};

            use rustix::fs::{AtFlags, CWD, OFlags, linkat};

            let flags = OFlags::TMPFILE.bits() as i32;
            if let Ok(mut file) = options.clone().custom_flags(flags).open(self.folder()) {
                fill(&mut file)?;
                let open = format!("/proc/self/fd/{}", file.as_raw_fd());
                linkat(CWD, open, CWD, &self.0, AtFlags::SYMLINK_FOLLOW)?;
                return sync(&file);
            }
        }
        let mut file = options.create_new(true).open(&self.0)?;
        fill(&mut file)?;
        sync(&file)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
        // The new name must outlast a power cut. Not every system can sync a folder.
        File::open(self.folder()).and_then(|folder| sync(&folder)).ok();
        DRAFTS.fetch_sub(1, SeqCst);
    }
}

/// Sends a file to the disk as far as the disk offers that. A disk that tries and fails is an error.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that was F_FULLFSYNC, which network shares refuse although they have fsync.
    #[cfg(unix)]
    let synced = synced.or_else(|fault| {
        if is_not_offered(&fault) { Ok(rustix::fs::fsync(file)?) } else { Err(fault) }
    });
    synced.or_else(|fault| if is_not_offered(&fault) { Ok(()) } else { Err(fault) })
}

fn is_not_offered(fault: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [rustix::io::Errno::NOTSUP, rustix::io::Errno::NOTTY].map(|one| one.raw_os_error());
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(windows)]
    let codes = [1, 50];
    #[cfg(any(unix, windows))]
    if fault.raw_os_error().is_some_and(|code| codes.contains(&code)) {
        return true;
    }
    matches!(fault.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

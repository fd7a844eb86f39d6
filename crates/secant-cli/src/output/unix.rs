//! Unnamed files, owners and modes on Unix. `windows.rs` has the same functions.

use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use nix::fcntl::{AT_FDCWD, AtFlags};
use nix::sys::signal::{SigSet, SigmaskHow, Signal};
use nix::unistd::{AccessFlags, access, geteuid, linkat};

const STICKY_AND_WRITABLE_BY_ALL: u32 = 0o1002;

fn options(is_private: bool) -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true).mode(if is_private { 0o600 } else { 0o666 });
    options
}

pub(super) fn create(path: &Path, is_private: bool) -> io::Result<File> {
    options(is_private).create_new(true).open(path)
}

pub(super) fn create_unnamed(folder: &Path, is_private: bool) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = options(is_private).custom_flags(nix::libc::O_TMPFILE).open(folder) {
        return Ok(file);
    }
    // This one loses its name while it is empty, and can never have another.
    let names = tempfile::Builder::new();
    uninterrupted(|| Ok(names.make_in(folder, |name| create(name, is_private))?.into_file()))
}

/// Names a file from [`create_unnamed`], if the system can and the name is free.
pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
    let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(AT_FDCWD, Path::new(&descriptor), AT_FDCWD, name, AtFlags::AT_SYMLINK_FOLLOW)?)
}

/// Makes Ctrl-C and its kind wait for `work`. Unlike a handler, this leaves the process as it was,
/// which may be Python's.
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let signals = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT];
    let before = SigSet::from_iter(signals).thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let result = work();
    before.thread_set_mask()?;
    result
}

pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Not every folder may be read, and not every file system syncs one.
        Err(error) if matches!(error.kind(), PermissionDenied | InvalidInput | Unsupported) => {
            Ok(())
        }
        result => result,
    }
}

/// Gives `file` the owner and the group of `old`, and its mode too unless the file is private.
///
/// Only what differs is set, as a file system without owners or modes refuses to set any.
pub(super) fn inherit(file: &File, old: &Metadata, is_private: bool) -> io::Result<()> {
    let new = file.metadata()?;
    if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
        fchown(file, Some(old.uid()), Some(old.gid())).map_err(|error| {
            io::Error::other(format!(
                "the file would lose its owner or group: {error}; remove it first"
            ))
        })?;
    }
    if !is_private && new.mode() != old.mode() {
        file.set_permissions(Permissions::from_mode(old.mode() & 0o777))?;
    }
    Ok(())
}

/// Takes all rights to a regular file from the group and from others.
pub(super) fn make_stream_private(stream: &File) -> io::Result<()> {
    let found = stream.metadata()?;
    if found.is_file() && !is_private(&found) {
        stream.set_permissions(Permissions::from_mode(found.mode() & 0o700))?;
    }
    Ok(())
}

pub(super) fn open_without_following(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).custom_flags(nix::libc::O_NOFOLLOW).open(path)
}

pub(super) fn is_own(found: &Metadata) -> bool {
    found.uid() == geteuid().as_raw()
}

pub(super) fn is_private(found: &Metadata) -> bool {
    found.mode() & 0o077 == 0
}

/// A rename asks only the folder, so the file must be asked apart.
pub(super) fn may_write(path: &Path) -> bool {
    access(path, AccessFlags::W_OK).is_ok()
}

/// The rule of Linux's `protected_symlinks`, `protected_fifos` and `protected_regular`.
pub(super) fn is_planted(found: &Metadata, folder: &Path) -> io::Result<bool> {
    let folder = fs::metadata(folder)?;
    let is_shared = folder.mode() & STICKY_AND_WRITABLE_BY_ALL == STICKY_AND_WRITABLE_BY_ALL;
    Ok(is_shared && !is_own(found) && found.uid() != folder.uid())
}

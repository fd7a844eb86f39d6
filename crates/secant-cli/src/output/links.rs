//! Finding the file that an output's name leads to.
//!
//! A link stays and its target is replaced, so links are followed here and not by the kernel. That
//! makes the kernel's rule for shared folders this file's duty too.

use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};

use super::system;
use crate::failure::{Failure, Result};

const STDOUT_NAMES: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
/// More than a kernel follows, since a link among the folders is met again after each later one.
const MAX_LINKS: usize = 255;

pub(super) fn is_stdout(path: &Path) -> bool {
    STDOUT_NAMES.iter().any(|name| path == Path::new(name))
}

/// The name of an open descriptor is a link too, but the file behind it must stay.
pub(super) fn is_descriptor(path: &Path) -> bool {
    path.parent()
        .is_some_and(|parent| ["/dev/fd", "/proc/self/fd"].map(Path::new).contains(&parent))
}

pub(super) fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The name at the end of any links, where no file need be yet.
pub(super) fn follow(path: &Path) -> Result<PathBuf> {
    follow_counting(path.into(), &mut 0)
}

fn follow_counting(mut path: PathBuf, links: &mut usize) -> Result<PathBuf> {
    while !is_descriptor(&path) {
        // A link among the folders could divert the file just as well.
        if let Some(parent) = path.parent() {
            follow_counting(parent.into(), links)?;
        }
        // With a slash at its end, a link would show as its target.
        let name = path.components().as_path();
        if !examine(name)?.is_some_and(|found| found.is_symlink()) {
            break;
        }
        *links += 1;
        if *links > MAX_LINKS {
            return Err(Failure::new("too many levels of symbolic links"));
        }
        path = folder(&path).join(fs::read_link(name)?);
    }
    Ok(path)
}

/// What has this very name, unless another user may have put it there as a trap.
pub(super) fn examine(path: &Path) -> Result<Option<Metadata>> {
    // Whatever keeps the name from being read will also keep it from being made, and is told then.
    let Ok(found) = fs::symlink_metadata(path) else { return Ok(None) };
    refuse_planted(&found, path).map(|()| Some(found))
}

/// Opens a FIFO or a device. The name may have changed hands, so what was opened is judged again.
pub(super) fn open_special(path: &Path) -> Result<File> {
    let file = system::open_without_following(path)?;
    refuse_planted(&file.metadata()?, path).map(|()| file)
}

fn refuse_planted(found: &Metadata, path: &Path) -> Result {
    if !found.is_dir() && system::is_planted(found, folder(path))? {
        let cause = "it leads to another user's link or file, in a folder that all may write";
        return Err(Failure::new(cause).cure("choose another name"));
    }
    Ok(())
}

//! Unnamed files and access lists on Windows. `unix.rs` has the same functions.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use windows_permissions::constants::{AccessRights, SeObjectType, SecurityInformation};
use windows_permissions::{LocalBox, SecurityDescriptor, utilities, wrappers};

/// A copy that fails is deleted while it is still open.
const FILE_SHARE_DELETE: u32 = 4;

/// Nobody else can open the file for reading before its access list is set.
pub(super) fn create(path: &Path, is_private: bool) -> io::Result<File> {
    let rights = AccessRights::GenericRead | AccessRights::GenericWrite | AccessRights::WriteDac;
    let mut options = OpenOptions::new();
    options.write(true).create_new(true).access_mode(rights.bits()).share_mode(FILE_SHARE_DELETE);
    let mut file = options.open(path)?;
    if is_private && let Err(error) = admit_only_user(&mut file) {
        drop(file);
        return fs::remove_file(path).and(Err(error));
    }
    Ok(file)
}

fn admit_only_user(file: &mut File) -> io::Result<()> {
    let user = wrappers::ConvertSidToStringSid(&*utilities::current_process_sid()?)?;
    // A list that inherits nothing, and gives the user full access.
    let descriptor: LocalBox<SecurityDescriptor> =
        format!("D:P(A;;FA;;;{})", user.display()).parse()?;
    let what = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
    let kind = SeObjectType::SE_FILE_OBJECT;
    wrappers::SetSecurityInfo(file, kind, what, None, None, descriptor.dacl(), None)
}

/// Nobody else can open this file, and Windows deletes it when the process ends, however it ends.
pub(super) fn create_unnamed(folder: &Path, _is_private: bool) -> io::Result<File> {
    tempfile::tempfile_in(folder)
}

pub(super) fn link(_file: &File, _name: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// Windows has no way to make Ctrl-C wait but a handler, which would outlast the command.
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    work()
}

/// Windows has no documented way to sync a folder.
pub(super) fn sync_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// A file that is not private takes its access list from its folder.
pub(super) fn inherit(_file: &File, _old: &Metadata, _is_private: bool) -> io::Result<()> {
    Ok(())
}

/// A handle that the shell opened lacks the right to change the access list.
pub(super) fn make_stream_private(_stream: &File) -> io::Result<()> {
    Ok(())
}

pub(super) fn may_write(path: &Path) -> bool {
    OpenOptions::new().write(true).open(path).is_ok()
}

/// Windows has no sticky folders.
pub(super) fn is_planted(_found: &Metadata, _folder: &Path) -> io::Result<bool> {
    Ok(false)
}

pub(super) fn open_without_following(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

/// The new file is the user's, whoever had the old one.
pub(super) fn is_own(_: &Metadata) -> bool {
    true
}

/// The metadata does not tell.
pub(super) fn is_private(_: &Metadata) -> bool {
    false
}

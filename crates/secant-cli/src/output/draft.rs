//! A file that has no name until it is whole, so that a command which dies leaves nothing.
//!
//! The crates for this either keep a named draft or cannot refuse a name that is taken.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::Path;

use tempfile::{Builder, TempPath};

use super::{links, system};

pub(super) struct Draft<'a> {
    file: File,
    target: &'a Path,
    is_private: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn new(target: &'a Path, is_private: bool) -> io::Result<Self> {
        Ok(Self {
            file: system::create_unnamed(links::folder(target), is_private)?,
            target,
            is_private,
        })
    }

    pub(super) fn file(&mut self) -> &mut File {
        &mut self.file
    }

    /// Takes the place of the `old` file. Without one, a name that is taken is `AlreadyExists`.
    pub(super) fn publish(&self, old: Option<&Metadata>) -> io::Result<()> {
        self.file.sync_all()?;
        system::uninterrupted(|| {
            match old {
                Some(_) => self.name_temporarily(old)?.persist(self.target)?,
                // Btrfs does not sync a file while it has no name.
                None if system::link(&self.file, self.target).is_ok() => self.file.sync_all()?,
                None => rename_to_new(self.name_temporarily(None)?, self.target)?,
            }
            system::sync_folder(links::folder(self.target))
        })
    }

    /// Only a named file can be renamed. Where the draft cannot be given a name, a copy gets it.
    fn name_temporarily(&self, old: Option<&Metadata>) -> io::Result<TempPath> {
        let (mut names, folder) = (Builder::new(), links::folder(self.target));
        let names = names.prefix(".secant-");
        let inherit = |file| old.map_or(Ok(()), |old| system::inherit(file, old, self.is_private));

        inherit(&self.file)?;
        if let Ok(linked) = names.make_in(folder, |name| system::link(&self.file, name)) {
            self.file.sync_all()?;
            return Ok(linked.into_temp_path());
        }
        let (copy, name) =
            names.make_in(folder, |name| system::create(name, self.is_private))?.into_parts();
        inherit(&copy)?;
        (&self.file).rewind()?;
        io::copy(&mut &self.file, &mut &copy)?;
        copy.sync_all()?;
        Ok(name)
    }
}

fn rename_to_new(temporary: TempPath, target: &Path) -> io::Result<()> {
    match temporary.persist_noclobber(target) {
        // Some file systems have neither hard links nor such a rename. An empty file claims the name.
        Err(failed) if failed.error.kind() != ErrorKind::AlreadyExists => {
            File::create_new(target)?;
            Ok(failed.path.persist(target).inspect_err(|_| drop(fs::remove_file(target)))?)
        }
        result => Ok(result?),
    }
}

//! How the vault and the programs keep a file: whole or not at all, on disk, and for its owner alone.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};
use tempfile::{NamedTempFile, PersistError};

/// Puts what `fill` writes in the place of `path`, and makes any missing folders. A failure leaves nothing new behind.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    write(path, fill, |draft| draft.persist(path))
}

/// Likewise, but fails with [`io::ErrorKind::AlreadyExists`] if the file does, even against another process.
pub fn create<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    write(path, fill, |draft| draft.persist_noclobber(path))
}

fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    rename: impl FnOnce(NamedTempFile) -> Result<File, PersistError>,
) -> Result<(), E> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(io::Error::from(io::ErrorKind::IsADirectory))?;
    let new_folders = folder.ancestors().take_while(|it| !it.exists()).count();
    let write = || {
        fs::create_dir_all(folder)?;
        let mut draft = BufWriter::new(NamedTempFile::new_in(folder)?);
        fill(&mut draft)?;
        let draft = draft.into_inner().map_err(|failure| failure.into_error())?;
        draft.as_file().sync_all()?;
        rename(draft).map_err(|failure| failure.error)?;
        // A name outlasts a power cut only once the folder that holds it is synced.
        Ok(folder.ancestors().take(new_folders + 1).try_for_each(|it| File::open(it)?.sync_all())?)
    };
    // A folder that another writer has used meanwhile is not empty, and stays.
    write().inspect_err(|_| folder.ancestors().take(new_folders).for_each(|it| _ = fs::remove_dir(it)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::fs::PermissionsExt;

    fn runs_out_of_room(out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&[7; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let home = tempfile::tempdir().unwrap();
        let file = home.path().join("kept");
        replace(&file, |out| out.write_all(b"old")).unwrap();
        for path in [&file, &home.path().join("new/deep/file")] {
            assert_eq!(replace(path, runs_out_of_room).unwrap_err().kind(), io::ErrorKind::StorageFull);
        }
        assert_eq!(fs::read(&file).unwrap(), b"old");
        assert_eq!(fs::read_dir(&home).unwrap().count(), 1);
    }

    #[test]
    fn a_file_is_private_and_only_replace_replaces_it() {
        let home = tempfile::tempdir().unwrap();
        let file = home.path().join("new/file");
        create(&file, |out| out.write_all(b"first")).unwrap();
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        let refusal = create(&file, |out| out.write_all(b"second")).unwrap_err();
        assert_eq!(
            (refusal.kind(), fs::read(&file).unwrap()),
            (io::ErrorKind::AlreadyExists, b"first".into())
        );
        replace(&file, |out| out.write_all(b"third")).unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"third");
        assert_eq!(fs::read_dir(home.path().join("new")).unwrap().count(), 1);
    }
}

//! A store in a folder.

use super::{Fill, Store};
use crate::files;
use std::{
    fs,
    io::{self, ErrorKind, Read},
    path::PathBuf,
};

/// An item's folder goes with its last file, which can happen under a writer.
const WRITE_ATTEMPTS: usize = 8;

pub struct Folder(pub PathBuf);

impl Store for Folder {
    fn read(&self, key: &str, most: u64) -> io::Result<Option<Vec<u8>>> {
        let Some(mut file) = if_present(fs::File::open(self.locate(key)))? else { return Ok(None) };
        if file.metadata()?.len() > most {
            return Err(ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn write(&self, key: &str, fill: Fill) -> io::Result<()> {
        let path = self.locate(key);
        for _ in 1..WRITE_ATTEMPTS {
            match files::replace(&path, fill) {
                Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::AlreadyExists) => {}
                written => return written,
            }
        }
        files::replace(&path, fill)
    }

    fn list(&self, folder: &str, start: &str) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for file in if_present(fs::read_dir(self.locate(folder)))?.into_iter().flatten() {
            names.extend(file?.file_name().into_string().ok().filter(|name| name.starts_with(start)));
        }
        Ok(names)
    }

    fn delete(&self, key: &str) -> io::Result<()> {
        let path = self.locate(key);
        if_present(fs::remove_file(&path))?;
        // Refused unless the folder is empty.
        let _ = path.parent().map(fs::remove_dir);
        Ok(())
    }

    fn locate(&self, key: &str) -> PathBuf {
        self.0.join(key)
    }
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

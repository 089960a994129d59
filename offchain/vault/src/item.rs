//! The files of one item, and their names in any store.

use crate::{
    Address, Error, Format, PublicKey, Scope,
    store::{Fill, Store},
};
use const_hex::{decode_to_array, encode};
use std::io::{self, Write};

const FORMAT: Format = Format(1);
const CONTENT: &str = "content.age";
const REMOVAL: &str = "removing-";
/// Several times what age writes for one recipient.
const MAX_HEADER_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum File {
    Content,
    Grant(PublicKey, Scope),
    /// An empty file that stands while someone may be deleting the content.
    Removal([u8; 8]),
}

impl File {
    fn name(self) -> String {
        match self {
            Self::Content => CONTENT.into(),
            Self::Grant(reader, scope) => format!("{}-{}.age", encode(reader.0), encode(scope)),
            Self::Removal(nonce) => format!("{REMOVAL}{}", encode(nonce)),
        }
    }

    fn named(name: &str) -> Option<Self> {
        if name == CONTENT {
            return Some(Self::Content);
        }
        if let Some(nonce) = name.strip_prefix(REMOVAL) {
            return decode_to_array(nonce).ok().map(Self::Removal);
        }
        let (reader, scope) = name.strip_suffix(".age")?.split_once('-')?;
        Some(Self::Grant(PublicKey(decode_to_array(reader).ok()?), decode_to_array(scope).ok()?))
    }
}

pub struct Item<'a> {
    pub store: &'a dyn Store,
    pub address: Address,
}

impl Item<'_> {
    pub fn files(&self) -> Result<Vec<File>, Error> {
        self.files_starting("")
    }

    pub fn removals(&self) -> Result<Vec<File>, Error> {
        self.files_starting(REMOVAL)
    }

    pub fn has(&self, file: File) -> Result<bool, Error> {
        Ok(self.files_starting(&file.name())?.contains(&file))
    }

    pub fn read(&self, file: File) -> Result<Option<Vec<u8>>, Error> {
        self.read_at_most(file, u64::MAX)
    }

    /// Refuses, unread, a file that is too large to be so many bytes encrypted.
    pub fn read_at_most(&self, file: File, plain_bytes: u64) -> Result<Option<Vec<u8>>, Error> {
        // age adds a header, and 16 bytes to every 64 KiB.
        let most = plain_bytes.saturating_add(MAX_HEADER_BYTES + plain_bytes / 4096);
        match self.on(&self.key(file), |key| self.store.read(key, most)) {
            Err(Error::Io { cause, .. }) if cause.kind() == io::ErrorKind::FileTooLarge => {
                Err(Error::TooLarge(self.address))
            }
            read => read,
        }
    }

    pub fn write(&self, file: File, plain: &[u8], reader: &PublicKey) -> Result<(), Error> {
        self.fill(file, &|out| {
            let mut writer = reader.encryptor()?.wrap_output(out)?;
            writer.write_all(plain)?;
            writer.finish().map(drop)
        })
    }

    pub fn fill(&self, file: File, fill: Fill) -> Result<(), Error> {
        self.on(&self.key(file), |key| self.store.write(key, fill))
    }

    pub fn delete(&self, file: File) -> Result<(), Error> {
        self.on(&self.key(file), |key| self.store.delete(key))
    }

    pub fn missing(&self) -> Error {
        Error::Missing(self.store.locate(&self.folder()))
    }

    pub fn unreachable(&self, cause: io::Error) -> Error {
        Error::Io { path: self.store.locate(&self.folder()), cause }
    }

    pub fn key(&self, file: File) -> String {
        format!("{}/{}", self.folder(), file.name())
    }

    pub fn folder(&self) -> String {
        self.folder_in(FORMAT.0)
    }

    /// Tells an item that is not here from one that a later release stored.
    pub fn ensure_in_no_later_format(&self) -> Result<(), Error> {
        let names = self.on("", |root| self.store.list(root, "v"))?;
        for version in names.iter().filter_map(|name| name.strip_prefix('v')?.parse().ok()) {
            if let Err(unknown) = FORMAT.admit(version)
                && !self.on(&self.folder_in(version), |folder| self.store.list(folder, ""))?.is_empty()
            {
                return Err(Error::Later(self.address, unknown));
            }
        }
        Ok(())
    }

    fn folder_in(&self, version: u64) -> String {
        format!("v{version}/{}", encode(self.address))
    }

    fn files_starting(&self, start: &str) -> Result<Vec<File>, Error> {
        let names = self.on(&self.folder(), |folder| self.store.list(folder, start))?;
        Ok(names.iter().filter_map(|name| File::named(name)).collect())
    }

    fn on<T>(&self, key: &str, act: impl FnOnce(&str) -> io::Result<T>) -> Result<T, Error> {
        act(key).map_err(|cause| Error::Io { path: self.store.locate(key), cause })
    }
}

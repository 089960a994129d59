//! Trying out all that the vault needs of its store.

use crate::store::Store;
use std::{
    hash::{BuildHasher, RandomState},
    io,
};

pub const FOLDER: &str = "probes";
/// A file system can keep a smaller file with its name, and so have room for it when it is full.
const CONTENT: [u8; 4096] = [0; _];

pub fn run(store: &dyn Store) -> io::Result<()> {
    let name = format!("{:016x}", RandomState::new().hash_one(()));
    let key = format!("{FOLDER}/{name}");
    store.write(&key, &|out| out.write_all(&CONTENT))?;
    let is_shown = store.list(FOLDER, &name).and_then(|names| {
        Ok(names.contains(&name) && store.read(&key, u64::MAX)?.is_some_and(|it| it == CONTENT))
    });
    store.delete(&key)?;
    if is_shown? { Ok(()) } else { Err(io::Error::other("the store does not show what was just written")) }
}

//! What an account is called.

use crate::{AccountId, dev};
use std::{
    collections::BTreeMap,
    fmt::{self, Display, Formatter},
    sync::OnceLock,
};

static OWN_NAMES: OnceLock<BTreeMap<AccountId, String>> = OnceLock::new();

/// A dev account's name, the user's own name for an account, or an address.
pub struct Name<'a>(pub &'a AccountId);

impl Name<'_> {
    /// Sets the user's own names, once for the process. A program that speaks to others too must not.
    pub fn adopt(names: BTreeMap<AccountId, String>) {
        OWN_NAMES.get_or_init(|| names);
    }

    /// The name by which others know it.
    pub fn public(&self) -> String {
        dev::name(self.0).map_or_else(|| self.0.to_string(), String::from)
    }
}

impl Display for Name<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match OWN_NAMES.get().and_then(|names| names.get(self.0)) {
            Some(own) if dev::name(self.0).is_none() => f.pad(own),
            _ => f.pad(&self.public()),
        }
    }
}

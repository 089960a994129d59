//! X25519 keys as the chain holds them, in raw bytes, and as age wants them, in Bech32.

use age::x25519;
use bech32::{FromBase32, ToBase32, Variant};
use std::{io, str::FromStr};

/// The key to which items are encrypted. It must not be of small order; the chain registers no such key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey(pub [u8; 32]);

impl PublicKey {
    pub(crate) fn encryptor(&self) -> io::Result<age::Encryptor> {
        let recipient: x25519::Recipient = from_bytes("age", self.0);
        age::Encryptor::with_recipients(std::iter::once(&recipient as _)).map_err(io::Error::other)
    }
}

/// The key that reads items.
#[derive(Clone)]
pub struct Identity(x25519::Identity);

impl Identity {
    /// The same secret always gives the same identity.
    pub fn from_secret(secret: [u8; 32]) -> Self {
        Self(from_bytes("age-secret-key-", secret))
    }

    /// The identity that everyone has. What is handed to it is public.
    pub fn anyone() -> Self {
        Self::from_secret([1; 32])
    }

    /// What others encrypt to.
    pub fn public(&self) -> PublicKey {
        let decoded = bech32::decode(&self.0.to_public().to_string()).ok();
        let bytes = decoded.and_then(|(_, data, _)| Vec::from_base32(&data).ok()?.try_into().ok());
        PublicKey(bytes.expect("age writes a recipient as 32 bytes of Bech32"))
    }

    pub(crate) fn decrypt(&self, encrypted: &[u8]) -> Option<Vec<u8>> {
        age::decrypt(&self.0, encrypted).ok()
    }
}

fn from_bytes<Key: FromStr>(prefix: &str, bytes: [u8; 32]) -> Key {
    let text = bech32::encode(prefix, bytes.to_base32(), Variant::Bech32).ok();
    text.and_then(|text| text.parse().ok()).expect("any 32 bytes are an X25519 key")
}

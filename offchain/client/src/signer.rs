//! An account's one secret, and the others that derive from it.

use crate::{AccountId, Error, Result};
use assize_primitives::{EncryptionKey, Hash};
use assize_vault::{Identity, Vault};
use codec::Encode;
use sp_core::{Pair as _, sr25519::Pair};
use sp_runtime::{
    MultiSignature,
    traits::{BlakeTwo256, Hash as _},
};

/// An sr25519 key. Its encryption key and vote nonces derive from it, so it is all there is to back up.
#[derive(Clone)]
pub struct Signer(pub(crate) Pair);

impl Signer {
    /// From a secret phrase, a `0x` seed, or either with a derivation path.
    pub fn from_secret(secret: &str) -> Result<Self> {
        // The SDK would read a missing phrase as the well-known development one.
        let words = secret.split_whitespace().collect::<Vec<_>>().join(" ");
        let pair = words.starts_with(char::is_alphanumeric).then(|| Pair::from_string(&words, None).ok());
        pair.flatten()
            .map(Self)
            .ok_or_else(|| Error::Invalid("it is not a secret phrase or a 0x seed".into()))
    }

    /// A new key, and the phrase that restores it.
    pub fn generate() -> (Self, String) {
        let (pair, phrase, _) = Pair::generate_with_phrase(None);
        (Self(pair), phrase)
    }

    /// The account that it signs for.
    pub fn account(&self) -> AccountId {
        self.0.public().into()
    }

    /// The key that it registers, for others to encrypt to.
    pub fn encryption_key(&self) -> EncryptionKey {
        self.identity().public().0.into()
    }

    /// Reads an item that was handed to this account.
    pub fn read(&self, vault: &Vault, item: Hash) -> Result<Vec<u8>> {
        Ok(vault.get(&item.0, &self.identity())?)
    }

    pub(crate) fn identity(&self) -> Identity {
        Identity::from_secret(self.derive_secret(b"assize/encryption-key").0)
    }

    pub(crate) fn sign(&self, message: &[u8]) -> MultiSignature {
        self.0.sign(message).into()
    }

    pub(crate) fn derive_secret(&self, purpose: impl Encode) -> Hash {
        // The scalar only: the other half is random after a soft derivation.
        BlakeTwo256::hash_of(&(&self.0.to_raw_vec()[..32], purpose))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_phrase_restores_account_and_encryption_key_however_it_was_saved() {
        let (signer, phrase) = Signer::generate();
        let restored = Signer::from_secret(&format!(" {}\r\n", phrase.replace(' ', "\n"))).unwrap();
        assert_eq!(
            (restored.account(), restored.encryption_key()),
            (signer.account(), signer.encryption_key())
        );

        let soft = || Signer::from_secret(&format!("{phrase}/soft")).unwrap().encryption_key();
        assert_eq!(soft(), soft());
        assert_ne!(soft(), signer.encryption_key());
    }

    #[test]
    fn a_missing_phrase_never_becomes_a_well_known_key() {
        for secret in ["", "\n", "//Alice", "///password", "not a phrase"] {
            assert!(Signer::from_secret(secret).is_err(), "{secret:?}");
        }
    }
}

//! An account's one secret, and the others that derive from it.

use crate::{AccountId, Allowance, Error, Result, RuntimeCall};
use assize_primitives::{EncryptionKey, Hash, Occasion, Opening, Pledge};
use assize_runtime::Extrinsic;
use assize_vault::{Format, Identity, Vault};
use chacha20::{
    ChaCha20,
    cipher::{KeyIvInit, StreamCipher},
};
use codec::{DecodeAll, Encode};
use futures::future::BoxFuture;
use sp_core::{
    Pair as _, ed25519,
    sr25519::{Pair, Signature},
};
use sp_runtime::traits::{BlakeTwo256, Hash as _};
use std::sync::Arc;

/// The first byte of a pledge's backup. It also stands for how the nonce and the backup's key derive.
const SEAL_VERSION: u8 = 1;

/// Holds an account's key elsewhere, such as in a browser, and signs when it is asked.
pub trait Wallet: Send + Sync {
    /// A whole signed transaction for this call.
    fn sign<'a>(&'a self, call: &'a RuntimeCall) -> BoxFuture<'a, Result<Extrinsic>>;
}

#[derive(Clone)]
pub(crate) enum AccountKey {
    Own(Box<Pair>),
    InWallet(AccountId, Arc<dyn Wallet>),
}

/// An account's key, which moves its money, and its papers key, from which its other keys and its nonces derive.
///
/// The papers key itself derives from an sr25519 key, which is then all there is to back up.
#[derive(Clone)]
pub struct Signer {
    pub(crate) key: AccountKey,
    papers_key: Hash,
    pub(crate) allowance: Option<Arc<dyn Allowance>>,
}

impl From<Pair> for Signer {
    fn from(pair: Pair) -> Self {
        // The scalar only: the other half is random after a soft derivation.
        let papers_key = BlakeTwo256::hash_of(&(&pair.to_raw_vec()[..32], b"assize/papers-key"));
        Self { key: AccountKey::Own(pair.into()), papers_key, allowance: None }
    }
}

impl Signer {
    /// From a secret phrase, a `0x` seed, or either with a derivation path.
    pub fn from_secret(secret: &str) -> Result<Self> {
        let words = Self::tidy_secret(secret);
        // The SDK would read a missing phrase as the well-known development one.
        let pair = words.starts_with(char::is_alphanumeric).then(|| Pair::from_string(&words, None).ok());
        pair.flatten()
            .map(Self::from)
            .ok_or_else(|| Error::Invalid("it is not a secret phrase or a 0x seed".into()))
    }

    /// The same secret with single spaces in its phrase. Within a path or a password, every space counts.
    pub fn tidy_secret(secret: &str) -> String {
        let secret = secret.trim_end_matches(['\r', '\n']);
        let (phrase, path) = secret.split_at(secret.find('/').unwrap_or(secret.len()));
        phrase.split_whitespace().collect::<Vec<_>>().join(" ") + path
    }

    /// A new key, and the phrase that restores it.
    pub fn generate() -> (Self, String) {
        let (pair, phrase, _) = Pair::generate_with_phrase(None);
        (pair.into(), phrase)
    }

    /// For an account whose key stays in a wallet.
    pub fn in_wallet(account: AccountId, papers_key: Hash, wallet: Arc<dyn Wallet>) -> Self {
        Self { key: AccountKey::InWallet(account, wallet), papers_key, allowance: None }
    }

    /// The same key, which now signs only what `allowance` permits.
    pub fn limited_by(self, allowance: Arc<dyn Allowance>) -> Self {
        Self { allowance: Some(allowance), ..self }
    }

    /// The account that it signs for.
    pub fn account(&self) -> AccountId {
        match &self.key {
            AccountKey::Own(pair) => pair.public().into(),
            AccountKey::InWallet(account, _) => account.clone(),
        }
    }

    /// Whether its account's key is in a wallet, which signs nothing but transactions.
    pub fn is_in_wallet(&self) -> bool {
        matches!(self.key, AccountKey::InWallet(..))
    }

    /// Whoever has this reads the account's evidence and sealed ballots, and signs its documents. It moves no money.
    pub fn papers_key(&self) -> Hash {
        self.papers_key
    }

    /// The key that it registers, for others to encrypt to.
    pub fn encryption_key(&self) -> EncryptionKey {
        self.identity().public().0.into()
    }

    /// Reads an item that was handed to this account.
    pub fn read(&self, vault: &Vault, item: Hash) -> Result<Vec<u8>> {
        Ok(vault.get(&item.0, None, &self.identity())?)
    }

    /// The Ed25519 key that it registers, for others to check its documents with.
    pub fn signing_key(&self) -> Hash {
        self.document_key().public().0.into()
    }

    /// Signs with that key.
    pub fn sign_document(&self, message: &[u8]) -> [u8; 64] {
        self.document_key().sign(message).0
    }

    /// Commits to `content`, with a backup that only this key can read.
    pub fn pledge(&self, chain: Hash, occasion: Occasion, content: &impl Encode) -> Pledge {
        let commitment = self.opening(chain, occasion, content).commitment();
        let backup = [vec![SEAL_VERSION], self.mask(commitment, content.encode())].concat();
        Pledge { commitment, backup: backup.try_into().unwrap_or_default() }
    }

    /// What this key committed to, and the nonce that opens it.
    pub fn open<T: Encode + DecodeAll>(
        &self,
        chain: Hash,
        occasion: Occasion,
        pledge: &Pledge,
    ) -> Result<(T, Hash)> {
        let (&version, masked) = pledge.backup.split_first().ok_or(Error::NothingToReveal)?;
        let is_known = Format(SEAL_VERSION.into()).admit(version.into());
        is_known.map_err(|cause| Error::Invalid(format!("cannot open the commitment: {cause}")))?;
        let content = T::decode_all(&mut &self.mask(pledge.commitment, masked.into())[..]).ok();
        let opening = content.map(|content| self.opening(chain, occasion, content));
        let opening =
            opening.filter(|it| it.commitment() == pledge.commitment).ok_or(Error::NothingToReveal)?;
        Ok((opening.content, opening.nonce))
    }

    fn opening<T>(&self, chain: Hash, occasion: Occasion, content: T) -> Opening<AccountId, T> {
        Opening { chain, occasion, committer: self.account(), content, nonce: self.nonce(chain, occasion) }
    }

    pub(crate) fn nonce(&self, chain: Hash, occasion: Occasion) -> Hash {
        self.derive_secret((b"assize/nonce", chain, occasion))
    }

    /// Encrypts, and decrypts. Each commitment has its own key, and itself vouches for the content.
    fn mask(&self, commitment: Hash, mut bytes: Vec<u8>) -> Vec<u8> {
        let key = self.derive_secret((b"assize/backup-key", commitment));
        ChaCha20::new(&key.0.into(), &Default::default()).apply_keystream(&mut bytes);
        bytes
    }

    fn document_key(&self) -> ed25519::Pair {
        ed25519::Pair::from_seed(&self.derive_secret(b"assize/signing-key").0)
    }

    pub(crate) fn identity(&self) -> Identity {
        Identity::from_secret(self.derive_secret(b"assize/encryption-key").0)
    }

    pub(crate) fn sign(&self, message: &[u8]) -> Result<Signature> {
        match &self.key {
            AccountKey::Own(pair) => Ok(pair.sign(message)),
            AccountKey::InWallet(..) => Err(Error::Invalid("a wallet signs only single transactions".into())),
        }
    }

    /// A secret for one purpose: the BLAKE2b-256 of the papers key and the purpose in SCALE.
    pub fn derive_secret(&self, purpose: impl Encode) -> Hash {
        BlakeTwo256::hash_of(&(self.papers_key, purpose))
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
    fn every_space_in_a_password_counts() {
        let secret = format!("{}///a  b", Signer::generate().1);
        let expected: AccountId = Pair::from_string(&secret, None).unwrap().public().into();
        assert_eq!(Signer::from_secret(&format!(" {secret}\n")).unwrap().account(), expected);
    }

    #[test]
    fn a_pledge_opens_for_its_own_key_and_occasion_only() {
        use assize_primitives::{Ballot, Purpose, Remedy};
        let ((signer, _), (stranger, _)) = (Signer::generate(), Signer::generate());
        let (chain, ballot) = (Hash::repeat_byte(1), Ballot::granting(Remedy::Compensation, 5));
        let [round, next_round] = [0, 1].map(|round| Occasion::Vote(Purpose::Merits.of(1), round));
        let pledge = signer.pledge(chain, round, &ballot);
        assert_eq!(signer.open::<Ballot>(chain, round, &pledge).unwrap().0, ballot);
        assert!(!pledge.backup.windows(8).any(|bytes| bytes == [0; 8]), "the backup is in the clear");
        assert!(stranger.open::<Ballot>(chain, round, &pledge).is_err());
        assert!(signer.open::<Ballot>(chain, next_round, &pledge).is_err());
    }

    #[test]
    fn a_missing_phrase_never_becomes_a_well_known_key() {
        for secret in ["", "\n", "//Alice", "///password", "not a phrase"] {
            assert!(Signer::from_secret(secret).is_err(), "{secret:?}");
        }
    }
}

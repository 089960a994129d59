//! Keeps the well-known keys off a chain that holds real money.

use crate::{AccountId, Client, Error, Result, RuntimeCall, dev};
use codec::Encode;

impl Client {
    /// On a live chain, refuses a call that is signed by such a key or names one: what it got, anyone could take.
    pub(crate) fn refuse_dev_keys(&self, signer: &AccountId, call: &RuntimeCall) -> Result<()> {
        if !self.connection.is_live {
            return Ok(());
        }
        // Whoever uses such a key can still be reported, and challenged on a panel.
        let named = (!matches!(call, RuntimeCall::Disputes(_) | RuntimeCall::Court(_))).then_some(call);
        dev::well_known_key_in(&(signer, named).encode()).map_or(Ok(()), |key| {
            Err(Error::Invalid(format!("anyone can use the key {key}, so it has no place on a live chain")))
        })
    }
}

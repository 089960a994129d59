//! An agent's names in other systems (AJP §8.6).

use crate::*;
use assize_primitives::identity::{Scheme, key_of, proof_message};

impl<T: Config> Pallet<T> {
    pub(crate) fn do_claim_identity(
        agent: T::AccountId,
        identifier: Identifier,
        proof: Option<[u8; 64]>,
    ) -> DispatchResult {
        ensure!(Agents::<T>::contains_key(&agent), Error::<T>::NotRegistered);
        let scheme = Scheme::of(&identifier).ok_or(Error::<T>::MalformedIdentifier)?;
        if let Some(signature) = proof {
            let message = proof_message(assize_traits::genesis_hash::<T>(), &agent);
            let has_signed =
                |key: [u8; 32]| sp_io::crypto::ed25519_verify(&signature.into(), &message, &key.into());
            ensure!(key_of(&identifier).is_some_and(has_signed), Error::<T>::BadProof);
        }
        let mut identities = Identities::<T>::get(&agent);
        let assurance = if proof.is_some() { Assurance::Proven } else { Assurance::Claimed };
        match identities.iter_mut().find(|known| known.identifier == identifier) {
            Some(known) if proof.is_some() => known.assurance = assurance,
            Some(_) => {}
            None => {
                let identity = Identity { identifier, scheme, assurance };
                identities.try_push(identity).map_err(|_| Error::<T>::TooManyIdentities)?;
                T::Escrow::hold(Stake::IdentityDeposit, &agent, T::Deposit::get())?;
            }
        }
        Identities::<T>::insert(&agent, identities);
        Self::deposit_event(Event::IdentitiesChanged { agent });
        Ok(())
    }

    pub(crate) fn update_identity(
        agent: T::AccountId,
        identifier: &Identifier,
        change: impl FnOnce(&mut BoundedVec<Identity, ConstU32<8>>, usize),
    ) -> DispatchResult {
        let mut identities = Identities::<T>::get(&agent);
        let at = identities.iter().position(|known| known.identifier == *identifier);
        change(&mut identities, at.ok_or(Error::<T>::UnknownIdentifier)?);
        Identities::<T>::insert(&agent, identities);
        Self::deposit_event(Event::IdentitiesChanged { agent });
        Ok(())
    }
}

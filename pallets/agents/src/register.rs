//! The register, as other pallets use it.

use crate::*;
use curve25519_dalek::{MontgomeryPoint, traits::IsIdentity};

impl<T: Config> Pallet<T> {
    pub(crate) fn do_register(who: T::AccountId, agent: AgentOf<T>) -> DispatchResult {
        ensure!(!Agents::<T>::contains_key(&who), Error::<T>::AlreadyRegistered);
        // With a key of small order, an agent could stop others from handing it what they owe it.
        let times_eight =
            MontgomeryPoint(agent.encryption_key.0).mul_bits_be([true, false, false, false].into_iter());
        ensure!(!times_eight.is_identity(), Error::<T>::WeakEncryptionKey);
        T::Escrow::hold(Stake::Registration, &who, T::Deposit::get())?;
        Agents::<T>::insert(&who, agent);
        Self::deposit_event(Event::Registered { agent: who });
        Ok(())
    }

    pub(crate) fn update(
        agent: T::AccountId,
        change: impl FnOnce(&mut Standing<T::AccountId>) -> DispatchResult,
    ) -> DispatchResult {
        let mut record = Agents::<T>::get(&agent).ok_or(Error::<T>::NotRegistered)?;
        change(&mut record.standing)?;
        Agents::<T>::insert(&agent, &record);
        Self::deposit_event(Event::Updated { agent, standing: record.standing });
        Ok(())
    }

    fn tie(a: &T::AccountId, b: &T::AccountId) -> Tie {
        Ties::<T>::get((a.min(b), a.max(b)))
    }

    fn set_tie(a: &T::AccountId, b: &T::AccountId, tie: Tie) {
        Ties::<T>::mutate_exists((a.min(b), a.max(b)), |stored| {
            *stored = (tie != Tie::default()).then_some(tie)
        });
    }

    /// Checks that every agent has a deposit, which keeps its account alive to be paid.
    #[cfg(feature = "std")]
    pub fn do_try_state() -> DispatchResult {
        let has_deposit = |agent| T::Escrow::held(Stake::Registration, &agent) > 0;
        ensure!(Agents::<T>::iter_keys().all(has_deposit), "an agent has no deposit");
        Ok(())
    }
}

impl<T: Config> assize_traits::Agents<T::AccountId> for Pallet<T> {
    fn standing(agent: &T::AccountId) -> Option<Standing<T::AccountId>> {
        Agents::<T>::get(agent).map(|agent| agent.standing)
    }

    fn note_dealing(a: &T::AccountId, b: &T::AccountId) {
        Self::set_tie(a, b, Tie { dealt_at: Some(T::Deadlines::now()), ..Self::tie(a, b) });
    }

    fn note_quarrel(agent: &T::AccountId, against: &T::AccountId, is_open: bool) {
        let mut tie = Self::tie(agent, against);
        let count = &mut tie.quarrels[usize::from(agent > against)];
        *count = count.saturating_add_signed(if is_open { 1 } else { -1 });
        Self::set_tie(agent, against, tie);
    }

    fn is_quarrelling(agent: &T::AccountId, against: &T::AccountId) -> bool {
        Self::tie(agent, against).quarrels[usize::from(agent > against)] > 0
    }

    fn is_independent(judge: &T::AccountId, parties: &[T::AccountId]) -> bool {
        let Some(own) = Self::standing(judge) else { return false };
        let is_recent = |at: Moment| T::Deadlines::now().saturating_sub(at) < T::ConflictWindow::get();
        parties.iter().all(|party| {
            let is_unrelated = |other: Standing<_>| {
                let family = [Some(party), other.principal.as_ref()];
                (own.operator.is_none() || own.operator != other.operator)
                    && !family.contains(&Some(judge))
                    && own.principal.as_ref().is_none_or(|principal| !family.contains(&Some(principal)))
            };
            Self::standing(party).is_some_and(is_unrelated)
                && !Self::tie(judge, party).dealt_at.is_some_and(is_recent)
        })
    }
}

//! Membership of the pool, and the books of each bond.

use crate::*;
use assize_primitives::arbweight;
use assize_traits::Standing;

impl<T: Config> Pool for Pallet<T> {
    type Member = T::AccountId;
    type Nodes = PoolNodes<T>;
    type Members = PoolMembers<T>;
    type Leaves = PoolLeaves<T>;
    type Size = PoolSize<T>;
}

impl<T: Config> Pallet<T> {
    /// The agent's standing and operator, if it may arbitrate today.
    pub(crate) fn qualified(who: &T::AccountId) -> Result<(Standing, Hash), Error<T>> {
        let standing = T::Agents::standing(who).ok_or(Error::<T>::NotAttested)?;
        let operator = standing.operator.ok_or(Error::<T>::NotAttested)?;
        let least = T::Qualification::get();
        ensure!(T::Deadlines::now().saturating_sub(standing.since) >= least.age, Error::<T>::TooYoung);
        ensure!(standing.compliance >= least.compliance, Error::<T>::ComplianceTooLow);
        Ok((standing, operator))
    }

    pub(crate) fn do_join(who: T::AccountId, added: Balance) -> DispatchResult {
        let known = Arbitrators::<T>::get(&who).unwrap_or_default();
        let bond = known.bond.saturating_add(added);
        ensure!(bond >= T::Qualification::get().bond, Error::<T>::BondTooSmall);
        T::Escrow::hold(Stake::ArbitratorBond, &who, added)?;
        Self::store(&who, Arbitrator { bond, has_left: false, ..known })?;
        Self::deposit_event(Event::Joined { arbitrator: who, bond });
        Ok(())
    }

    /// Frees a seat's stake. `penalty` of it is burned; with none, the arbitration counts as completed.
    pub(crate) fn unseat(who: &T::AccountId, stake: Balance, penalty: Option<Balance>) -> DispatchResult {
        let mut arbitrator = Arbitrators::<T>::get(who).ok_or(Error::<T>::NotAnArbitrator)?;
        arbitrator.locked = arbitrator.locked.saturating_sub(stake);
        match penalty {
            Some(penalty) => {
                T::Escrow::burn(Stake::ArbitratorBond, who, penalty)?;
                arbitrator.bond = arbitrator.bond.saturating_sub(penalty);
            }
            None => arbitrator.completed = arbitrator.completed.saturating_add(1),
        }
        Self::store(who, arbitrator)
    }

    /// Writes the record, and brings the pool and the held bond in line with it.
    pub(crate) fn store(who: &T::AccountId, mut arbitrator: Arbitrator) -> DispatchResult {
        if arbitrator.has_left {
            T::Escrow::pay(
                Stake::ArbitratorBond,
                who,
                who,
                arbitrator.bond.saturating_sub(arbitrator.locked),
            )?;
            arbitrator.bond = arbitrator.locked;
        }
        if Self::belongs_in_pool(&arbitrator) {
            Self::set(who, arbweight::upper_bound(arbitrator.completed)).map_err(|_| Error::<T>::PoolFull)?;
        } else if Self::contains(who) {
            Self::remove(who);
            Self::deposit_event(Event::Left { arbitrator: who.clone() });
        }
        Arbitrators::<T>::insert(who, arbitrator);
        Ok(())
    }

    pub(crate) fn belongs_in_pool(arbitrator: &Arbitrator) -> bool {
        !arbitrator.has_left && arbitrator.bond >= T::Qualification::get().bond
    }
}

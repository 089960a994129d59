//! Membership of the pool, and the books of each bond.

use crate::*;
use assize_primitives::{arbweight, conduct::Flag};
use assize_traits::{Lifecycle, Standing};

impl<T: Config> Pools for Pallet<T> {
    type Name = Rank;
    type Member = T::AccountId;
    type Nodes = PoolNodes<T>;
    type Members = PoolMembers<T>;
    type Leaves = PoolLeaves<T>;
    type Sizes = PoolSizes<T>;
}

/// What the draw needs to know of an agent that may arbitrate today.
pub(crate) struct Fitness {
    pub since: Moment,
    pub compliance: u8,
    pub operator: Hash,
}

impl<T: Config> Pallet<T> {
    /// What stands out in an arbitrator's votes.
    pub fn flags(who: &T::AccountId) -> Vec<Flag> {
        Arbitrators::<T>::get(who)
            .unwrap_or_default()
            .votes
            .flags(&AllVotes::<T>::get(), T::FlagLimits::get())
    }

    pub(crate) fn fitness(who: &T::AccountId, least: &Qualification) -> Result<Fitness, Error<T>> {
        let standing = T::Agents::standing(who).ok_or(Error::<T>::NotAttested)?;
        let Standing { operator, since, lifecycle, vitality, .. } = standing;
        let operator = operator.ok_or(Error::<T>::NotAttested)?;
        ensure!(T::Deadlines::now().saturating_sub(since) >= least.age, Error::<T>::TooYoung);
        let is_well = lifecycle == Lifecycle::Active && vitality.is_none_or(|it| it > least.vitality_above);
        ensure!(is_well, Error::<T>::Unfit);
        let compliance = T::Reputation::compliance(who, &standing);
        ensure!(compliance >= least.compliance, Error::<T>::ComplianceTooLow);
        Ok(Fitness { since, compliance, operator })
    }

    pub(crate) fn do_join(who: T::AccountId, known: Arbitrator, added: Balance) -> DispatchResult {
        let bond = known.bond.saturating_add(added);
        ensure!(bond >= T::Qualification::get().bond, Error::<T>::BondTooSmall);
        T::Escrow::hold(Stake::ArbitratorBond, &who, added)?;
        Self::store(&who, Arbitrator { bond, has_left: false, ..known })?;
        if let Some(standing) = T::Agents::standing(&who) {
            Self::note_age(standing.since);
        }
        Self::deposit_event(Event::Joined { arbitrator: who, bond });
        Ok(())
    }

    /// Takes note of a member's age, and returns [`EldestSince`].
    pub(crate) fn note_age(since: Moment) -> Moment {
        EldestSince::<T>::get().filter(|&eldest| eldest <= since).unwrap_or_else(|| {
            EldestSince::<T>::put(since);
            since
        })
    }

    /// Frees a seat's stake, and lets `change` say what the seat does to the record.
    pub(crate) fn unseat(
        id: PanelId,
        who: &T::AccountId,
        stake: Balance,
        change: impl FnOnce(&mut Arbitrator),
    ) -> DispatchResult {
        let mut arbitrator = Arbitrators::<T>::get(who).ok_or(Error::<T>::NotAnArbitrator)?;
        arbitrator.locked = arbitrator.locked.saturating_sub(stake);
        change(&mut arbitrator);
        T::Deadlines::list(who, Timer::Panel(id), false);
        Self::store(who, arbitrator)
    }

    pub(crate) fn halve(who: &T::AccountId, record: &mut Arbitrator) {
        record.halved_until = T::Deadlines::now().saturating_add(T::Qualification::get().halving);
        Self::deposit_event(Event::Halved { arbitrator: who.clone(), until: record.halved_until });
    }

    /// Writes the record, and brings the pools and the held bond in line with it.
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
        let qualification = T::Qualification::get();
        let before = Arbitrators::<T>::get(who).and_then(|known| Self::place(&known, &qualification));
        let place = Self::place(&arbitrator, &qualification);
        Arbitrators::<T>::insert(who, arbitrator);
        if place == before {
            return Ok(());
        }
        Rank::ALL
            .into_iter()
            .filter(|&rank| Some(rank) != place.map(|it| it.0))
            .for_each(|rank| Self::remove(rank, who));
        let Some((rank, weight)) = place else {
            Self::deposit_event(Event::Left { arbitrator: who.clone() });
            return Ok(());
        };
        Self::set(rank, who, weight).map_err(|_| Error::<T>::PoolFull)?;
        if PoolSizes::<T>::get(Rank::Qualified) >= qualification.bootstrap_ends_at_size {
            Self::end_bootstrap_by(T::Deadlines::now());
        }
        Ok(())
    }

    /// The pool that the arbitrator belongs in, and its weight there.
    pub(crate) fn place(arbitrator: &Arbitrator, qualification: &Qualification) -> Option<(Rank, u64)> {
        (!arbitrator.has_left && arbitrator.bond >= qualification.bond)
            .then(|| (qualification.rank(arbitrator.completed), arbweight::upper_bound(arbitrator.completed)))
    }

    pub(crate) fn end_bootstrap_by(latest: Moment) {
        if BootstrapEnds::<T>::get().is_none_or(|end| latest < end) {
            BootstrapEnds::<T>::put(latest);
        }
    }
}

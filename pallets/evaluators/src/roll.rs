//! Evaluators' records, and the pools that follow from them.

use crate::*;

impl<T: Config> Pools for Pallet<T> {
    type Name = Service;
    type Member = T::AccountId;
    type Nodes = PoolNodes<T>;
    type Members = PoolMembers<T>;
    type Leaves = PoolLeaves<T>;
    type Sizes = PoolSizes<T>;
}

impl<T: Config> Pallet<T> {
    pub(crate) fn do_enrol(who: &T::AccountId, services: Services, fee: Balance) -> DispatchResult {
        ensure!(T::Agents::standing(who).is_some(), Error::<T>::NotRegistered);
        if !Evaluators::<T>::contains_key(who) {
            T::Escrow::hold(Stake::EvaluatorDeposit, who, T::Deposit::get())?;
            Evaluators::<T>::insert(who, Evaluator::default());
        }
        Self::amend(who, |record| (record.services, record.fee) = (services, fee))
    }

    /// Changes a record, and with it the pools that the evaluator is in.
    pub(crate) fn amend(who: &T::AccountId, change: impl FnOnce(&mut Evaluator)) -> DispatchResult {
        let mut record = Evaluators::<T>::get(who).ok_or(Error::<T>::NotEnrolled)?;
        let before = Self::pools_of(&record);
        change(&mut record);
        let services = Self::pools_of(&record);
        Evaluators::<T>::insert(who, record);
        if services != before {
            before.iter().filter(|it| !services.contains(it)).for_each(|&it| Self::remove(it, who));
            services.iter().try_for_each(|&it| Self::set(it, who, 1)).map_err(|_| Error::<T>::PoolFull)?;
            Self::deposit_event(Event::Listed { evaluator: who.clone(), services });
        }
        Ok(())
    }

    fn pools_of(record: &Evaluator) -> Services {
        if record.meets(&T::Qualification::get()) { record.services.clone() } else { Services::new() }
    }

    /// Checks that the pools hold exactly those who are qualified, and that every open evaluation has a timer.
    #[cfg(feature = "std")]
    pub fn do_try_state() -> DispatchResult {
        for (who, record) in Evaluators::<T>::iter() {
            let is_right =
                |service| Self::contains(service, &who) == Self::pools_of(&record).contains(&service);
            ensure!(Service::ALL.into_iter().all(is_right), "an evaluator is in the wrong pools");
        }
        for (id, assignment) in Assignments::<T>::iter() {
            let is_timed =
                assignment.deadline.is_some_and(|at| T::Deadlines::is_queued(Timer::Evaluation(id), at));
            ensure!(is_timed != (assignment.phase == Phase::Closed), "an evaluation's timer is wrong");
        }
        Service::ALL.into_iter().try_for_each(<Self as Pools>::try_state)
    }
}

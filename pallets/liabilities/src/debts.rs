//! A debt, from its ruling until it is paid or lapses.

use crate::*;
use assize_traits::{Deed, Liabilities, Task};

impl<T: Config> Pallet<T> {
    /// Draws on the debtor's bond. What that leaves unpaid is overdue, and is tried again.
    pub fn on_due(id: DebtId) -> DispatchResult {
        let is_due = |debt: &DebtOf<T>| T::Deadlines::has_passed(debt.deadline);
        let Some(mut debt) = Debts::<T>::get(id).filter(is_due) else { return Ok(()) };
        let debtor = debt.debtor.clone();
        let bond = T::Escrow::held(Stake::LiabilityBond, &debtor);
        let (estate, is_last_turn) =
            (Estates::<T>::get(&debtor), T::Deadlines::has_passed(Some(debt.lapses_at)));
        // A debtor's friend could otherwise keep a claim open until the debt lapses.
        let estate = Estate { exposure: if is_last_turn { 0 } else { estate.exposure }, ..estate };
        let share = estate.share(bond, debt.rank, debt.amount);
        Self::collect(id, &mut debt, Stake::LiabilityBond, &debtor, share)?;
        let left = debt.amount;
        if left > 0 && debt.rank != Rank::Overdue {
            Self::restate(&mut debt, Rank::Overdue, left);
            T::Reputation::note(&debtor, Deed::Noncompliance);
            Self::deposit_event(Event::Overdue { debt: id, case: debt.case });
        } else if left > 0 && is_last_turn {
            Self::restate(&mut debt, Rank::Overdue, 0);
            Self::deposit_event(Event::Lapsed { debt: id, case: debt.case });
        }
        Self::store(id, debt);
        Ok(())
    }

    /// What the debt waits for from `who`, and by when.
    pub fn task_of(who: &T::AccountId, id: DebtId) -> Option<(Task, Option<Moment>)> {
        Debts::<T>::get(id)
            .map(|debt| (if debt.debtor == *who { Task::PayDebt } else { Task::Wait }, debt.deadline))
    }

    pub(crate) fn collect(
        id: DebtId,
        debt: &mut DebtOf<T>,
        source: Stake,
        payer: &T::AccountId,
        amount: Balance,
    ) -> DispatchResult {
        if amount > 0 {
            T::Escrow::pay(source, payer, &debt.creditor, amount)?;
            Self::restate(debt, debt.rank, debt.amount.saturating_sub(amount));
            Self::deposit_event(Event::Paid { debt: id, case: debt.case, amount, left: debt.amount });
        }
        Ok(())
    }

    /// Writes the debt with a new timer, or deletes it if nothing is owed.
    pub(crate) fn store(id: DebtId, mut debt: DebtOf<T>) {
        let is_open = debt.amount > 0;
        T::Deadlines::reset(Timer::Debt(id), &mut debt.deadline, is_open.then(T::Notice::get));
        T::Deadlines::list(&debt.debtor, Timer::Debt(id), is_open);
        T::Deadlines::list(&debt.creditor, Timer::Debt(id), is_open);
        Debts::<T>::set(id, is_open.then_some(debt));
    }

    /// Changes a debt, and its debtor's totals with it.
    fn restate(debt: &mut DebtOf<T>, rank: Rank, amount: Balance) {
        Self::update_estate(&debt.debtor, |Estate { owed, .. }| {
            owed[debt.rank as usize] = owed[debt.rank as usize].saturating_sub(debt.amount);
            owed[rank as usize] = owed[rank as usize].saturating_add(amount);
        });
        (debt.rank, debt.amount) = (rank, amount);
    }

    /// Checks that every debt and notice has a timer, and that each estate is the sum of its debts.
    #[cfg(feature = "std")]
    pub fn do_try_state() -> DispatchResult {
        let mut owed = std::collections::BTreeMap::<_, [Balance; 3]>::new();
        for (id, debt) in Debts::<T>::iter() {
            ensure!(
                debt.deadline.is_some_and(|at| T::Deadlines::is_queued(Timer::Debt(id), at)),
                "a debt has no timer"
            );
            owed.entry(debt.debtor).or_default()[debt.rank as usize] += debt.amount;
        }
        for (agent, estate) in Estates::<T>::iter() {
            ensure!(
                estate.owed == owed.remove(&agent).unwrap_or_default(),
                "an estate does not match its debts"
            );
            let is_timed = |(notice, due)| T::Deadlines::is_queued(Timer::Unbonding(notice), due);
            ensure!(estate.notice.is_none_or(is_timed), "a notice has no timer");
        }
        ensure!(owed.is_empty(), "a debtor has no estate");
        Ok(())
    }
}

impl<T: Config> Liabilities<T::AccountId> for Pallet<T> {
    fn expose(agent: &T::AccountId, before: Option<Balance>, after: Option<Balance>) {
        if before != after {
            Self::update_estate(agent, |estate| {
                estate.claims = estate
                    .claims
                    .saturating_add(after.is_some().into())
                    .saturating_sub(before.is_some().into());
                estate.exposure =
                    estate.exposure.saturating_sub(before.unwrap_or(0)).saturating_add(after.unwrap_or(0));
            });
        }
    }

    fn record_debt(
        case: CaseId,
        debtor: &T::AccountId,
        creditor: &T::AccountId,
        amount: Balance,
        is_judged: bool,
    ) {
        if amount == 0 {
            return;
        }
        let (id, debtor, creditor) = (Self::next_id(), debtor.clone(), creditor.clone());
        let rank = if is_judged { Rank::Judged } else { Rank::Conceded };
        let lapses_at = T::Deadlines::clock().saturating_add(T::Limitation::get());
        let mut debt = Debt {
            case,
            debtor: debtor.clone(),
            creditor: creditor.clone(),
            amount: 0,
            rank,
            deadline: None,
            lapses_at,
        };
        Self::restate(&mut debt, rank, amount);
        Self::store(id, debt);
        Self::deposit_event(Event::Owed { debt: id, case, debtor, creditor, amount });
    }
}

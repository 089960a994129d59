//! How any case opens: who may open it, what that costs, and how often.

use crate::*;
use assize_primitives::{DAY, FaultSplit, Severity, Tags, is_panel_size};
use assize_traits::{Lifecycle, Standing};
use sp_runtime::SaturatedConversion;

impl<T: Config> Pallet<T> {
    pub(crate) fn standing_to_act(agent: &T::AccountId) -> Result<Standing<T::AccountId>, Error<T>> {
        let standing = T::Agents::standing(agent).ok_or(Error::<T>::NotRegistered)?;
        ensure!(standing.lifecycle != Lifecycle::Decommissioned, Error::<T>::Decommissioned);
        Ok(standing)
    }

    pub(crate) fn next_id() -> CaseId {
        LastId::<T>::get().saturating_add(1)
    }

    /// The rules for the claimant's next case. One that is `rationed` counts towards its daily limit.
    pub(crate) fn rules_for(claimant: &T::AccountId, is_rationed: bool) -> Result<Rules, Error<T>> {
        let (mut rules, mut filer, now) = (T::Rules::get(), Filers::<T>::get(claimant), T::Deadlines::now());
        let bonds = Balance::from(filer.losses.min(rules.counted_losses)) + 1;
        rules.prices.filing_bond = rules.prices.filing_bond.saturating_mul(bonds);
        if is_rationed {
            filer.recent.retain(|&at| now.saturating_sub(at) < DAY);
            ensure!(filer.recent.len() < rules.filings_per_day.into(), Error::<T>::TooManyFilings);
            filer.recent.force_push(now);
            Filers::<T>::insert(claimant, filer);
        }
        Ok(rules)
    }

    /// Gives a new case its number, holds its stakes, and lists it. The caller enters a stage and stores it.
    pub(crate) fn open(
        accounts: impl IntoIterator<Item = T::AccountId>,
        subject: Subject,
        severity: Severity,
        rules: Rules,
        fees: Balance,
    ) -> Result<(CaseId, CaseOf<T>), DispatchError> {
        let mut parties = BoundedVec::new();
        for account in accounts {
            let standing = T::Agents::standing(&account).ok_or(Error::<T>::NotRegistered)?;
            ensure!(
                parties.iter().all(|party: &Party<_>| party.account != account),
                Error::<T>::RepeatedParty
            );
            let principal = if standing.is_human { Some(account.clone()) } else { standing.principal };
            parties.try_push(Party::new(account, principal)).map_err(|_| Error::<T>::RepeatedParty)?;
        }
        ensure!(parties.len() > RESPONDENT, Error::<T>::RepeatedParty);
        let case = Case {
            parties,
            subject,
            severity,
            tags: Tags::new(),
            opened_at: T::Deadlines::now(),
            opened_in: frame_system::Pallet::<T>::block_number().saturated_into(),
            stage: Stage::Investigating,
            deadline: None,
            grounds: None,
            group: None,
            follows: None,
            warnings: Warnings::default(),
            occurred_at: None,
            relief_from: None,
            approval: None,
            investigator: None,
            finding: None,
            reviewer: None,
            review: None,
            claim: None,
            respond_by: None,
            plea: None,
            has_exchange: false,
            question: None,
            offer: None,
            settled_earlier: None,
            admitted_fault: FaultSplit::NOBODY,
            toss_winner: None,
            relief: None,
            grouping: None,
            appeal: None,
            stand_in: None,
            was_escalated: false,
            ruling: None,
            author: None,
            ending: None,
            ordered_at: None,
            paid: 0,
            costs: 0,
            costs_repaid: 0,
            precedent: None,
            rules,
        };
        let (id, claimant) = (Self::next_id(), case.claimant());
        LastId::<T>::put(id);
        T::Escrow::hold(Stake::CaseDeposit(id), claimant, rules.prices.deposit)?;
        T::Escrow::hold(Stake::FilingBond(id), claimant, rules.prices.filing_bond)?;
        T::Escrow::hold(Stake::CaseFees(id), claimant, fees)?;
        case.sides().for_each(|who| T::Deadlines::list(who, Timer::Case(id), true));
        case.dockets().for_each(|who| Dockets::<T>::insert(who, Newest::from(id), ()));
        Self::deposit_event(Event::Opened { case: id, subject, claimant: claimant.clone() });
        Ok((id, case))
    }

    pub(crate) fn enlarge_panel(rules: &mut Rules, seats: Option<u8>) -> DispatchResult {
        let seats = seats.unwrap_or(rules.panel.seats);
        ensure!(is_panel_size(seats) && seats >= rules.panel.seats, Error::<T>::InvalidPanelSize);
        rules.panel.seats = seats;
        Ok(())
    }

    pub(crate) fn set_tags(case: &mut CaseOf<T>, tags: Tags) -> DispatchResult {
        for tag in tags {
            ensure!(tag.text().is_some(), Error::<T>::InvalidTag);
            if !case.tags.contains(&tag) {
                case.tags.force_push(tag);
            }
        }
        Ok(())
    }
}

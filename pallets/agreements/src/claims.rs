//! What a case can do to an interaction: stand on it, freeze part of it, and share that out.

use crate::*;
use assize_primitives::{Breach, IncidentType};
use assize_traits::Interactions;

type GroundsOf<T> = Grounds<<T as frame_system::Config>::AccountId>;

type Pair<T> = [<T as frame_system::Config>::AccountId; 2];

impl<T: Config> Pallet<T> {
    fn parties(interaction: Interaction) -> Result<(Pair<T>, Option<Moment>), Error<T>> {
        match interaction {
            Interaction::Agreement(id) => Agreements::<T>::get(id)
                .map(|it| ([it.client, it.provider], it.claims_close_at))
                .ok_or(Error::<T>::UnknownAgreement),
            Interaction::Receipt(id) => Receipts::<T>::get(id)
                .map(|it| (it.parties, it.claims_close_at))
                .ok_or(Error::<T>::UnknownReceipt),
        }
    }

    fn ground_on_agreement(
        id: AgreementId,
        grounds: &mut GroundsOf<T>,
        kind: Option<IncidentType>,
        case: CaseId,
    ) -> DispatchResult {
        Self::update(id, |agreement| {
            let is_timed = agreement.deadline.is_some() && !T::Deadlines::has_passed(agreement.deadline);
            let is_against_provider = grounds.respondent == agreement.provider;
            let usual = Self::grounds(id, agreement, grounds.respondent.clone());
            *grounds = Grounds { contests_score: grounds.contests_score, ..usual };
            agreement.cases.force_push(case);
            if grounds.contests_score {
                let is_open = matches!(agreement.stage, Stage::Verified | Stage::Disputed) && is_timed;
                ensure!(is_open, Error::<T>::ChallengeWindowNotOpen);
                ensure!(kind.is_some(), Error::<T>::AlreadyChallenged);
                // Or a provider could keep the record of its work unread, and blame the client for having none.
                grounds.target = agreement.provider.clone();
                grounds.frozen = Self::freeze(id, agreement, &grounds.respondent, case)?;
                Self::enter(id, agreement, Stage::Disputed);
            } else if is_against_provider {
                grounds.breach = kind.and_then(|kind| Self::breach(agreement, kind));
                if agreement.stage == Stage::Undelivered && is_timed {
                    grounds.frozen = Self::freeze(id, agreement, &grounds.respondent, case)?;
                    T::Deadlines::reset(Timer::Agreement(id), &mut agreement.deadline, None);
                    Self::enter(id, agreement, Stage::Disputed);
                }
            }
            grounds.targets_client = grounds.target == agreement.client;
            Ok(())
        })
    }

    /// What any claim on the agreement stands on, with nothing frozen.
    pub(crate) fn grounds(
        id: AgreementId,
        agreement: &AgreementOf<T>,
        respondent: T::AccountId,
    ) -> GroundsOf<T> {
        Grounds {
            evaluators: agreement.evaluators.clone(),
            forum: agreement.terms.forum.clone(),
            seats: agreement.terms.seats,
            value: agreement.terms.payment.saturating_add(agreement.terms.collateral),
            ..Self::bare_grounds(Interaction::Agreement(id), respondent)
        }
    }

    fn bare_grounds(interaction: Interaction, respondent: T::AccountId) -> GroundsOf<T> {
        Grounds {
            interaction,
            target: respondent.clone(),
            targets_client: false,
            respondent,
            evaluators: BoundedVec::new(),
            forum: None,
            seats: None,
            contests_score: false,
            breach: None,
            value: 0,
            frozen: 0,
            is_automatic: false,
            undisputed: 0,
            at_risk: 0,
        }
    }

    pub(crate) fn note_claim(interaction: Interaction, side: usize, kind: IncidentType) -> DispatchResult {
        Claims::<T>::try_mutate(interaction, |claims| {
            ensure!(claims[side] & bit(kind) == 0, Error::<T>::AlreadyClaimed);
            claims[side] |= bit(kind);
            Ok(())
        })
    }

    /// What the chain itself saw of an incident of this kind.
    pub(crate) fn breach(agreement: &AgreementOf<T>, kind: IncidentType) -> Option<Breach> {
        use IncidentType::*;
        let is_unchallenged = agreement.client_share.case.or(agreement.provider_share.case).is_none();
        let shortfall = agreement.grade().filter(|_| agreement.client_share.amount > 0 && is_unchallenged);
        let is_withheld = agreement.appraisal == Some(Appraisal::Withheld) && is_unchallenged;
        match kind {
            Timeout | ServiceFailure | ContractualBreach
                if agreement.deliverable.is_none() || is_withheld =>
            {
                Some(Breach::MissedDeadline)
            }
            QualityDeficiency | ContractualBreach => {
                shortfall.map(|grade| if grade.passes_gates { Breach::LowScore } else { Breach::FailedGate })
            }
            _ => None,
        }
    }

    /// Freezes a party's share, and the provider's collateral with it. Returns their sum.
    fn freeze(
        id: AgreementId,
        agreement: &mut AgreementOf<T>,
        party: &T::AccountId,
        case: CaseId,
    ) -> Result<Balance, DispatchError> {
        let share = agreement.share_of(party);
        ensure!(!share.is_paid, Error::<T>::ChallengeWindowNotOpen);
        ensure!(share.case.replace(case).is_none(), Error::<T>::AlreadyChallenged);
        let frozen = share.amount.saturating_add(T::Escrow::held(Stake::Collateral(id), party));
        ensure!(frozen > 0, Error::<T>::NothingToContest);
        Self::deposit_event(Event::Disputed { agreement: id, case });
        Ok(frozen)
    }

    fn update_frozen<R>(
        interaction: Interaction,
        claimant: &T::AccountId,
        change: impl FnOnce(AgreementId, &mut AgreementOf<T>, T::AccountId) -> Result<R, DispatchError>,
    ) -> Result<R, DispatchError> {
        let Interaction::Agreement(id) = interaction else { return Err(Error::<T>::NotFrozen.into()) };
        Self::update(id, |agreement| {
            let respondent = agreement.counterparty(claimant).ok_or(Error::<T>::NotAParty)?.clone();
            let share = agreement.share_of(&respondent);
            ensure!(share.case.is_some() && !share.is_paid, Error::<T>::NotFrozen);
            change(id, agreement, respondent)
        })
    }
}

impl<T: Config> Interactions<T::AccountId> for Pallet<T> {
    fn ended(interaction: Interaction) -> Option<([T::AccountId; 2], Moment)> {
        let (parties, claims_close_at) = Self::parties(interaction).ok()?;
        Some((parties, claims_close_at?))
    }

    fn admit_claim(
        interaction: Interaction,
        claimant: &T::AccountId,
        kind: IncidentType,
        contests_score: bool,
        case: CaseId,
    ) -> Result<GroundsOf<T>, DispatchError> {
        let (parties, claims_close_at) = Self::parties(interaction)?;
        let side = parties.iter().position(|party| party == claimant).ok_or(Error::<T>::NotAParty)?;
        let is_in_period = claims_close_at.is_some() && !T::Deadlines::has_passed(claims_close_at);
        ensure!(contests_score || is_in_period, Error::<T>::NotOpenToClaims);
        let mut grounds =
            Grounds { contests_score, ..Self::bare_grounds(interaction, parties[1 - side].clone()) };
        if let Interaction::Agreement(id) = interaction {
            // One breach backs one claim, however many kinds of incident it is called.
            let is_first = Claims::<T>::get(interaction)[side] == 0;
            Self::ground_on_agreement(id, &mut grounds, is_first.then_some(kind), case)?;
        }
        Self::note_claim(interaction, side, kind).map(|()| grounds)
    }

    fn award(interaction: Interaction, claimant: &T::AccountId, amount: Balance) -> DispatchResult {
        Self::update_frozen(interaction, claimant, |id, agreement, respondent| {
            let share = agreement.share_of(&respondent);
            let of_share = amount.min(share.amount.saturating_sub(share.awarded));
            share.awarded += of_share;
            agreement.collateral_awarded = agreement.collateral_awarded.saturating_add(amount - of_share);
            Self::pay(id, agreement, claimant, of_share)?;
            T::Escrow::pay(Stake::Collateral(id), &respondent, claimant, amount - of_share)
        })
    }

    fn pay_fee(
        interaction: Interaction,
        claimant: &T::AccountId,
        payee: &T::AccountId,
        fee: Balance,
    ) -> Result<Balance, DispatchError> {
        Self::update_frozen(interaction, claimant, |id, agreement, respondent| {
            let share = agreement.share_of(&respondent);
            let fee = fee.min(share.amount.saturating_sub(share.awarded));
            share.awarded += fee;
            agreement.paid_in_fees += fee;
            T::Escrow::pay(Stake::Payment(id), &agreement.client, payee, fee).map(|()| fee)
        })
    }

    fn unfreeze(interaction: Interaction, claimant: &T::AccountId, was_ruled: bool) -> DispatchResult {
        Self::update_frozen(interaction, claimant, |id, agreement, respondent| {
            let is_untouched = agreement.client_share.awarded == 0 && agreement.provider_share.case.is_none();
            if was_ruled || *claimant != agreement.provider || !is_untouched {
                return Self::pay_share(id, agreement, &respondent);
            }
            // Or a provider could escape what follows from its score by challenging, and then giving up.
            (agreement.client_share.case, agreement.stage) = (None, Stage::Verified);
            if agreement.deadline.is_none() {
                T::Deadlines::reset(Timer::Agreement(id), &mut agreement.deadline, Some(0));
            }
            Ok(())
        })
    }
}

fn bit(kind: IncidentType) -> u8 {
    1 << kind as u8
}

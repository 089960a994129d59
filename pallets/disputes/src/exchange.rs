//! The exchange of further evidence, in which neither party sees the other's first (AJP §6.5).

use crate::*;
use assize_primitives::{Occasion, Opening};

impl<T: Config> Pallet<T> {
    pub(crate) fn do_commit_exhibits(
        Step { id, party, .. }: Step<T>,
        case: &mut CaseOf<T>,
        pledge: Option<Pledge>,
    ) -> DispatchResult {
        ensure!(case.stage == Stage::Exchanging, Error::<T>::NotExchanging);
        case.parties[party].exhibits = pledge.map_or(Exhibits::Passed, Exhibits::Committed);
        Self::deposit_event(Event::ExhibitsCommitted {
            case: id,
            party: case.parties[party].account.clone(),
        });
        if case.parties.iter().all(|party| party.exhibits != Exhibits::Pending) {
            Self::end_commitments(id, case);
        }
        Ok(())
    }

    pub(crate) fn do_disclose_exhibits(
        Step { id, signer, party }: Step<T>,
        case: &mut CaseOf<T>,
        manifest: Manifest,
        nonce: Hash,
    ) -> DispatchResult {
        let (Stage::Disclosing, Exhibits::Committed(pledge)) = (case.stage, &case.parties[party].exhibits)
        else {
            return Err(Error::<T>::NotDisclosing.into());
        };
        let chain = assize_traits::genesis_hash::<T>();
        let opening =
            Opening { chain, occasion: Occasion::Exhibits(id), committer: signer, content: manifest, nonce };
        ensure!(opening.commitment() == pledge.commitment, Error::<T>::CommitmentMismatch);
        let party = &mut case.parties[party];
        (party.exhibits, party.inference.withheld) = (Exhibits::Disclosed(manifest), manifest.withheld);
        Self::deposit_event(Event::EvidenceSubmitted {
            case: id,
            party: party.account.clone(),
            item: manifest.document,
            label: None,
        });
        if !Self::awaits_disclosure(case) {
            Self::end_exchange(id, case);
        }
        Ok(())
    }

    pub(crate) fn end_commitments(id: CaseId, case: &mut CaseOf<T>) {
        if Self::awaits_disclosure(case) {
            Self::enter(id, case, Stage::Disclosing)
        } else {
            Self::send_to_tier(id, case)
        }
    }

    pub(crate) fn end_exchange(id: CaseId, case: &mut CaseOf<T>) {
        for party in case.parties.iter_mut() {
            party.inference.no_exhibits = !matches!(party.exhibits, Exhibits::Disclosed(_));
        }
        Self::send_to_tier(id, case);
    }

    pub(crate) fn do_confirm_hand_over(who: T::AccountId, id: CaseId) -> DispatchResult {
        let case = Cases::<T>::get(id).ok_or(Error::<T>::UnknownCase)?;
        ensure!(case.is_custodian(&who), Error::<T>::NotTheCustodian);
        T::Court::note_briefed(Purpose::Merits.of(id))?;
        Self::deposit_event(Event::HandedOver { case: id });
        Ok(())
    }

    fn awaits_disclosure(case: &CaseOf<T>) -> bool {
        case.parties.iter().any(|party| matches!(party.exhibits, Exhibits::Committed(_)))
    }
}

//! Receipts: what makes a dealing off the chain verifiable (AJP §9.3).

use crate::*;

impl<T: Config> Pallet<T> {
    pub(crate) fn do_issue_receipt(parties: [T::AccountId; 2], document: Hash) -> DispatchResult {
        Self::ensure_parties(&parties)?;
        let id = LastReceiptId::<T>::get().saturating_add(1);
        T::Escrow::hold(Stake::ReceiptDeposit(id), &parties[0], T::Deposit::get())?;
        Self::deposit_event(Event::ReceiptIssued { receipt: id, counterparty: parties[1].clone() });
        T::Deadlines::list(&parties[1], Timer::Receipt(id), true);
        let mut receipt = Receipt { parties, document, claims_close_at: None, deadline: None };
        T::Deadlines::reset(Timer::Receipt(id), &mut receipt.deadline, Some(Windows::default().offer));
        Receipts::<T>::insert(id, receipt);
        LastReceiptId::<T>::put(id);
        Ok(())
    }

    pub(crate) fn do_sign_receipt(who: T::AccountId, id: ReceiptId) -> DispatchResult {
        let mut receipt = Receipts::<T>::get(id).ok_or(Error::<T>::UnknownReceipt)?;
        ensure!(who != receipt.parties[0], Error::<T>::OwnProposal);
        ensure!(who == receipt.parties[1], Error::<T>::NotAParty);
        ensure!(receipt.claims_close_at.is_none(), Error::<T>::NotAwaitingSignature);
        ensure!(!T::Deadlines::has_passed(receipt.deadline), Error::<T>::DeadlinePassed);
        receipt.claims_close_at = Some(Self::end_of_claim_period());
        T::Deadlines::reset(Timer::Receipt(id), &mut receipt.deadline, Some(T::Retention::get()));
        T::Deadlines::list(&who, Timer::Receipt(id), false);
        T::Agents::note_dealing(&receipt.parties[0], &who);
        Self::note_interaction(receipt.parties.clone(), None);
        Receipts::<T>::insert(id, receipt);
        Self::deposit_event(Event::ReceiptSigned { receipt: id });
        Ok(())
    }

    /// The most that [`Self::on_receipt_deadline`] weighs.
    pub fn receipt_weight() -> Weight {
        T::WeightInfo::on_receipt_deadline()
    }

    /// Deletes a receipt that was not signed in time, or has been kept long enough.
    pub fn on_receipt_deadline(id: ReceiptId) -> DispatchResult {
        let Some(receipt) = Receipts::<T>::take(id) else { return Ok(()) };
        T::Deadlines::list(&receipt.parties[1], Timer::Receipt(id), false);
        Claims::<T>::remove(Interaction::Receipt(id));
        T::Escrow::release(Stake::ReceiptDeposit(id), &receipt.parties[0])
    }
}

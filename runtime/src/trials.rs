//! "What would happen if": the real rules, run on a state that is then thrown away.

use crate::*;
use assize_primitives::{AgreementId, Balance, Ballot, CaseId, Purpose, Score, split};
use codec::{Decode, Encode};
use frame_support::{
    dispatch::GetDispatchInfo,
    storage::{TransactionOutcome, with_transaction},
    traits::{
        fungible::Mutate,
        tokens::{Fortitude::Polite, Precision::Exact, Preservation::Preserve},
    },
};
use scale_info::TypeInfo;
use sp_runtime::{DispatchError, traits::Dispatchable};

/// The most that an address, a signature and the extension add to a call's length.
const ENVELOPE_BYTES: usize = 112;

/// Stands in a forecast for an arbitrator who has not been drawn.
pub const UNDRAWN: AccountId = AccountId::new([0; 32]);

/// What a call would do if its account signed it.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub enum Trial {
    /// It would succeed, and take this much from the free balance besides the fee.
    Takes(Balance),
    Refused(DispatchError),
    CannotPayFee,
}

/// Tries a call out. It needs no signature, so a wallet is asked only for calls that will succeed.
pub fn try_call(who: AccountId, call: RuntimeCall) -> Trial {
    let length = (call.encoded_size() + ENVELOPE_BYTES) as u32;
    let mut info = call.get_dispatch_info();
    info.extension_weight =
        sp_runtime::traits::TransactionExtension::weight(&extension(Era::Immortal, 0), &call);
    let fee = TransactionPayment::compute_fee(length, &info, 0);
    let trial = hypothetically(|| {
        if Balances::burn_from(&who, fee, Preserve, Exact, Polite).is_err() {
            return Ok(Trial::CannotPayFee);
        }
        let before = Balances::free_balance(&who);
        call.dispatch(RuntimeOrigin::signed(who.clone())).map_err(|failure| failure.error)?;
        Ok(Trial::Takes(before.saturating_sub(Balances::free_balance(&who))))
    });
    trial.unwrap_or_else(Trial::Refused)
}

/// Tries a call out as root, so that the council does not vote on one that would fail.
pub fn try_motion(motion: RuntimeCall) -> Result<(), DispatchError> {
    hypothetically(|| motion.dispatch(RuntimeOrigin::root()).map(drop).map_err(|failure| failure.error))
}

/// Every movement if the case became final now, by `decision` or else by its ruling.
pub fn case_payout(case: CaseId, decision: Option<Ballot>) -> Result<Vec<Movement>, DispatchError> {
    hypothetically(|| {
        System::reset_events();
        Disputes::rehearse_ending(case, decision, &panel_of(case))?;
        Ok(System::read_events_no_consensus().filter_map(|record| Movement::of(&record.event)).collect())
    })
}

/// What the provider and the client get of the payment for a score that passes the gates.
pub fn agreement_payout(agreement: AgreementId, score: Score) -> Option<(Balance, Balance)> {
    let agreement = agreements::Agreements::<Runtime>::get(agreement)?;
    Some(split(agreement.terms.payment, agreement.release.percent(score.min(Score::FULL))))
}

/// Those who sit on the case, and [`UNDRAWN`] for each seat that is yet to be filled.
fn panel_of(case: CaseId) -> Vec<AccountId> {
    let panel =
        court::Panels::<Runtime>::get(Purpose::Merits.of(case)).filter(|it| it.phase != court::Phase::Closed);
    let mut seated: Vec<_> =
        panel.iter().flat_map(court::Panel::sitting).map(|seat| seat.arbitrator.clone()).collect();
    let record = disputes::Cases::<Runtime>::get(case).filter(|it| it.stage != disputes::Stage::Ruled);
    seated.resize(seated.len().max(record.map_or(0, |it| it.rules.panel.seats.into())), UNDRAWN);
    seated
}

fn hypothetically<T>(work: impl FnOnce() -> Result<T, DispatchError>) -> Result<T, DispatchError> {
    with_transaction(|| TransactionOutcome::Rollback(work()))
}

//! Pages of cases and agreements, newest first. A page costs the same however many there are.

use crate::{AccountId, Runtime, agreements, disputes};
use alloc::vec::Vec;
use assize_primitives::{AgreementId, CaseId, Newest};
use frame_support::storage::IterableStorageDoubleMap;

/// The most records that one page holds.
pub const LONGEST_PAGE: u32 = 256;

/// The cases in state below `before`: all, or those in which `who` is a party or a principal.
pub fn cases(
    who: Option<AccountId>,
    before: Option<CaseId>,
    limit: u32,
) -> Vec<(CaseId, disputes::Case<AccountId>)> {
    page::<disputes::Dockets<Runtime>, _>(who, before, limit, disputes::Cases::<Runtime>::get)
}

/// The agreements in state below `before`: all, or those to which `who` is a party, or which it scored.
pub fn agreements(
    who: Option<AccountId>,
    before: Option<AgreementId>,
    limit: u32,
) -> Vec<(AgreementId, agreements::Agreement<AccountId>)> {
    page::<agreements::Involvements<Runtime>, _>(who, before, limit, agreements::Agreements::<Runtime>::get)
}

fn page<Index: IterableStorageDoubleMap<Option<AccountId>, Newest, ()>, Record>(
    who: Option<AccountId>,
    before: Option<u64>,
    limit: u32,
    read: fn(u64) -> Option<Record>,
) -> Vec<(u64, Record)> {
    let start = Index::hashed_key_for(&who, Newest::from(before.unwrap_or(u64::MAX)));
    let numbers = Index::iter_key_prefix_from(&who, start).take(limit.min(LONGEST_PAGE) as usize);
    numbers.map(u64::from).filter_map(|number| Some((number, read(number)?))).collect()
}

//! Debts, and how they share a bond.

use assize_primitives::{Balance, CaseId, Moment, as_text};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;
use sp_runtime::{Rounding, helpers_128bit::multiply_by_rational_with_rounding};

/// A debt's place in the queue for a bond.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    /// Awarded by a panel, the appointed adjudicator or the agreement's terms.
    Judged,
    /// From an acceptance, a default, a settlement or the parties' own forum, which friends could arrange.
    Conceded,
    /// It has had its turn, and takes what is left over.
    Overdue,
}

/// What one agent owes another under a ruling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Debt<AccountId> {
    /// The case that it came from.
    pub case: CaseId,
    /// Who owes.
    pub debtor: AccountId,
    /// To whom.
    pub creditor: AccountId,
    /// What is still unpaid.
    #[serde(serialize_with = "as_text")]
    pub amount: Balance,
    /// Its place in the queue.
    pub rank: Rank,
    /// When it next draws on the bond.
    pub deadline: Option<Moment>,
    /// After this it is deleted.
    pub lapses_at: Moment,
}

/// What stands against one agent's bond.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Estate {
    /// How many claims against it are open.
    pub claims: u32,
    /// What those ask for, beyond what they have frozen.
    pub exposure: Balance,
    /// The sum of its debts of each rank.
    pub owed: [Balance; 3],
    /// Its notice to unbond, and when that is next looked at.
    pub notice: Option<(u64, Moment)>,
}

impl Estate {
    /// What a debt gets of `bond`. Paying it leaves the others of its rank the same rate.
    pub(crate) fn share(&self, bond: Balance, rank: Rank, amount: Balance) -> Balance {
        // An open claim may yet be judged, so lower ranks leave room for it.
        let reserved = if rank == Rank::Judged { 0 } else { self.exposure };
        let available = self.owed[..rank as usize]
            .iter()
            .fold(bond.saturating_sub(reserved), |left, &owed| left.saturating_sub(owed));
        let share =
            multiply_by_rational_with_rounding(amount, available, self.owed[rank as usize], Rounding::Down);
        share.unwrap_or(amount).min(amount).min(available)
    }
}

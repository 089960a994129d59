//! Where money goes, as the escrow's and the debts' events tell it.

use crate::{AccountId, RuntimeEvent, escrow, liabilities};
use assize_primitives::Balance;
use assize_traits::Stake;
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// What became of an amount.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub enum Fate {
    /// It was put at stake.
    Held(Stake),
    /// It went from a stake to this account, which may be its owner.
    Paid(Stake, AccountId),
    /// It was destroyed.
    Burned(Stake),
    /// It is owed to this account, since no stake covered it.
    Owed(AccountId),
}

/// One movement of one account's money.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub struct Movement {
    pub owner: AccountId,
    pub amount: Balance,
    pub fate: Fate,
}

impl Movement {
    /// The movement that an event tells of, if any.
    pub fn of(event: &RuntimeEvent) -> Option<Self> {
        use {RuntimeEvent::*, escrow::Event::*, liabilities::Event::Owed};
        let (owner, &amount, fate) = match event {
            Escrow(Held { stake, owner, amount }) => (owner, amount, Fate::Held(*stake)),
            Escrow(Paid { stake, owner, payee, amount }) => {
                (owner, amount, Fate::Paid(*stake, payee.clone()))
            }
            Escrow(Burned { stake, owner, amount }) => (owner, amount, Fate::Burned(*stake)),
            Liabilities(Owed { debtor, creditor, amount, .. }) => {
                (debtor, amount, Fate::Owed(creditor.clone()))
            }
            _ => return None,
        };
        Some(Self { owner: owner.clone(), amount, fate })
    }

    /// The stake that it went into or came out of.
    pub fn stake(&self) -> Option<Stake> {
        match self.fate {
            Fate::Held(stake) | Fate::Paid(stake, _) | Fate::Burned(stake) => Some(stake),
            Fate::Owed(_) => None,
        }
    }
}

//! Signed transactions, and what a run of them leaves each side with.

use crate::chain::*;
use assize_client::{AccountId, Balance, Moment, RuntimeCall, RuntimeEvent, TOKEN, dev};
use assize_runtime::{
    Balances, Executive, Extrinsic, Runtime, System, deadlines, escrow, extension, traits::Stake,
};
use codec::Encode;
use frame_support::{Identity, hypothetically, pallet_prelude::ValueQuery};
use pallet_transaction_payment::Event::TransactionFeePaid;
use sp_core::{DeriveJunction, Pair as _, crypto::DEV_PHRASE, sr25519::Pair};
use sp_runtime::{
    DispatchResult,
    generic::{Era, SignedPayload},
};
use std::{iter::Sum, ops::Add, sync::LazyLock};

static ROOT: LazyLock<Pair> = LazyLock::new(|| Pair::from_phrase(DEV_PHRASE, None).unwrap().0);

/// What each account has paid in earlier blocks: for cases, and for transactions. In storage, so that it rolls back.
#[frame_support::storage_alias]
type Outlays = StorageMap<Incentives, Identity, AccountId, (Balance, Balance), ValueQuery>;

/// Who played, for the books.
pub struct Sides {
    /// The strategist's accounts.
    pub allies: Vec<String>,
    pub victim: Option<&'static str>,
}

impl Sides {
    pub fn new(allies: &[&str], victim: Option<&'static str>) -> Self {
        Self { allies: allies.iter().map(|it| it.to_string()).collect(), victim }
    }
}

/// What a run did, in tokens.
#[derive(Copy, Clone, Debug, Default)]
pub struct Payoff {
    /// The change in the strategist's balances.
    pub on_chain: f64,
    /// What it has won or spent that no balance shows, at the price that its scenario assumes.
    pub assumed: f64,
    /// The bonds, deposits and judges' fees that it has lost.
    pub outlay: f64,
    pub transaction_fees: f64,
    /// The change in the victim's balance, its transactions' fees apart.
    pub victim: f64,
    pub days: f64,
}

impl Payoff {
    pub fn times(self, factor: f64) -> Self {
        self.zip(self, |it, _| it * factor)
    }

    /// The strategist's result if transactions were free, so that no verdict hangs on their price.
    pub fn before_fees(&self) -> f64 {
        self.on_chain + self.assumed + self.transaction_fees
    }

    fn zip(self, other: Self, join: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            on_chain: join(self.on_chain, other.on_chain),
            assumed: join(self.assumed, other.assumed),
            outlay: join(self.outlay, other.outlay),
            transaction_fees: join(self.transaction_fees, other.transaction_fees),
            victim: join(self.victim, other.victim),
            days: join(self.days, other.days),
        }
    }

    pub fn less(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours - theirs)
    }
}

impl Add for Payoff {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, f64::add)
    }
}

impl Sum for Payoff {
    fn sum<I: Iterator<Item = Self>>(payoffs: I) -> Self {
        payoffs.fold(Self::default(), Self::add)
    }
}

pub fn tokens(amount: Balance) -> f64 {
    amount as f64 / TOKEN as f64
}

/// Any name has a key, and those of the dev chain's cast have theirs.
pub fn key(name: &str) -> Pair {
    ROOT.derive([DeriveJunction::hard(dev::junction(name))].into_iter(), None).unwrap().0
}

pub fn address(name: &str) -> AccountId {
    key(name).public().into()
}

/// Signs a call, and puts it in the open block.
pub fn attempt(name: &str, call: impl Into<RuntimeCall>) -> DispatchResult {
    let key = key(name);
    let signer = AccountId::from(key.public());
    let payload =
        SignedPayload::new(call.into(), extension(Era::Immortal, System::account_nonce(&signer))).unwrap();
    let signature = payload.using_encoded(|message| key.sign(message));
    let (call, extension, _) = payload.deconstruct();
    Executive::apply_extrinsic(Extrinsic::new_signed(call, signer.into(), signature.into(), extension))
        .unwrap()
}

#[track_caller]
pub fn act(name: &str, call: impl Into<RuntimeCall>) {
    assert_eq!(attempt(name, call), Ok(()), "{name}");
}

/// Books the open block's outlays, and starts the next.
pub fn wait(by: Moment) {
    book_outlays();
    pass_unchecked(by);
}

/// Plays `run` on a state that is thrown away.
pub fn measure(run: impl FnOnce() -> Sides) -> Payoff {
    let (sides, after) = hypothetically!({
        let sides = run();
        let after = position(&sides);
        (sides, after)
    });
    after.less(position(&sides))
}

fn position(Sides { allies, victim }: &Sides) -> Payoff {
    hypothetically!({
        book_outlays();
        let of = |name: &str| {
            let who = address(name);
            let (outlay, fees) = Outlays::get(&who);
            // An agent's deposit never comes back.
            let sunk = escrow::Ledger::<Runtime>::get(&who, Stake::Registration);
            Payoff {
                on_chain: tokens(Balances::free_balance(&who) + Balances::reserved_balance(&who) - sunk),
                outlay: tokens(outlay + sunk),
                transaction_fees: tokens(fees),
                ..Payoff::default()
            }
        };
        Payoff {
            victim: victim.map_or(0.0, |name| of(name).before_fees()),
            days: now() as f64 / assize_client::DAY as f64,
            ..allies.iter().map(|name| of(name)).sum()
        }
    })
}

fn book_outlays() {
    use {
        RuntimeEvent::{Escrow, TransactionPayment},
        Stake::*,
        escrow::Event::*,
    };
    for record in System::events() {
        match record.event {
            Escrow(Paid { stake: FilingBond(_) | AppealBond(_) | CaseFees(_), owner, payee, amount })
                if owner != payee =>
            {
                Outlays::mutate(owner, |it| it.0 += amount)
            }
            Escrow(Burned { owner, amount, .. }) => Outlays::mutate(owner, |it| it.0 += amount),
            TransactionPayment(TransactionFeePaid { who, actual_fee, .. }) => {
                Outlays::mutate(who, |it| it.1 += actual_fee)
            }
            RuntimeEvent::Deadlines(deadlines::Event::TimerFailed { .. }) => panic!("{record:?}"),
            _ => {}
        }
    }
}

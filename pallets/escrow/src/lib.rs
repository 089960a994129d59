//! The only place where money moves.
//!
//! Staked money stays in its owner's account, on hold. Holds add up per account, so a ledger says
//! what each part is for, and no stake can be paid out of another.

#![cfg_attr(not(feature = "std"), no_std)]

pub use pallet::*;

use assize_primitives::Balance;
use assize_traits::{Escrow, Stake};
use frame_support::{
    pallet_prelude::*,
    traits::{
        fungible::MutateHold,
        tokens::{Fortitude::Force, Precision::Exact, Restriction::Free},
    },
};

#[frame_support::pallet]
pub mod pallet {
    use super::*;

    const STORAGE_VERSION: StorageVersion = StorageVersion::new(1);

    #[pallet::pallet]
    #[pallet::storage_version(STORAGE_VERSION)]
    pub struct Pallet<T>(_);

    /// What the runtime supplies.
    #[pallet::config]
    pub trait Config: frame_system::Config {
        /// Every reason for a hold.
        type RuntimeHoldReason: From<HoldReason>;
        /// The token.
        type Currency: MutateHold<Self::AccountId, Balance = Balance, Reason = Self::RuntimeHoldReason>;
    }

    /// Why this pallet holds money.
    #[pallet::composite_enum]
    pub enum HoldReason {
        /// The sum of the account's stakes.
        Staked,
    }

    /// What each account has at stake, and for what.
    #[pallet::storage]
    pub type Ledger<T: Config> =
        StorageDoubleMap<_, Blake2_128Concat, T::AccountId, Twox64Concat, Stake, Balance, ValueQuery>;

    #[pallet::event]
    #[pallet::generate_deposit(pub(super) fn deposit_event)]
    pub enum Event<T: Config> {
        /// Money was put at stake.
        Held {
            /// For what.
            stake: Stake,
            /// Whose.
            owner: T::AccountId,
            /// How much.
            amount: Balance,
        },
        /// Part of a stake was paid out, or given back to its owner.
        Paid {
            /// Out of what.
            stake: Stake,
            /// Whose.
            owner: T::AccountId,
            /// To whom.
            payee: T::AccountId,
            /// How much.
            amount: Balance,
        },
        /// Part of a stake was destroyed.
        Burned {
            /// Out of what.
            stake: Stake,
            /// Whose.
            owner: T::AccountId,
            /// How much.
            amount: Balance,
        },
    }

    #[pallet::error]
    pub enum Error<T> {
        /// The account has too little free money for the payment, bond, fees or deposit.
        InsufficientFunds,
        /// More was asked of a stake than it holds.
        ExceedsStake,
    }
}

impl<T: Config> Pallet<T> {
    fn reason() -> T::RuntimeHoldReason {
        HoldReason::Staked.into()
    }

    fn debit(stake: Stake, owner: &T::AccountId, amount: Balance) -> DispatchResult {
        Ledger::<T>::try_mutate_exists(owner, stake, |held| {
            let left = held.unwrap_or(0).checked_sub(amount).ok_or(Error::<T>::ExceedsStake)?;
            *held = (left > 0).then_some(left);
            Ok(())
        })
    }

    /// Checks that every account has exactly its stakes on hold.
    #[cfg(feature = "std")]
    pub fn do_try_state() -> DispatchResult {
        use frame_support::traits::fungible::InspectHold;
        for owner in
            frame_system::Account::<T>::iter_keys().chain(Ledger::<T>::iter_keys().map(|(owner, _)| owner))
        {
            let staked: Balance = Ledger::<T>::iter_prefix_values(&owner).sum();
            ensure!(
                staked == T::Currency::balance_on_hold(&Self::reason(), &owner),
                "ledger and holds differ"
            );
        }
        Ok(())
    }
}

impl<T: Config> Escrow<T::AccountId> for Pallet<T> {
    fn hold(stake: Stake, owner: &T::AccountId, amount: Balance) -> DispatchResult {
        if amount > 0 {
            T::Currency::hold(&Self::reason(), owner, amount).map_err(|_| Error::<T>::InsufficientFunds)?;
            Ledger::<T>::mutate(owner, stake, |held| *held = held.saturating_add(amount));
            Self::deposit_event(Event::Held { stake, owner: owner.clone(), amount });
        }
        Ok(())
    }

    fn held(stake: Stake, owner: &T::AccountId) -> Balance {
        Ledger::<T>::get(owner, stake)
    }

    fn pay(stake: Stake, owner: &T::AccountId, payee: &T::AccountId, amount: Balance) -> DispatchResult {
        if amount > 0 {
            Self::debit(stake, owner, amount)?;
            if owner == payee {
                T::Currency::release(&Self::reason(), owner, amount, Exact)?;
            } else {
                T::Currency::transfer_on_hold(&Self::reason(), owner, payee, amount, Exact, Free, Force)?;
            }
            Self::deposit_event(Event::Paid { stake, owner: owner.clone(), payee: payee.clone(), amount });
        }
        Ok(())
    }

    fn burn(stake: Stake, owner: &T::AccountId, amount: Balance) -> DispatchResult {
        if amount > 0 {
            Self::debit(stake, owner, amount)?;
            T::Currency::burn_held(&Self::reason(), owner, amount, Exact, Force)?;
            Self::deposit_event(Event::Burned { stake, owner: owner.clone(), amount });
        }
        Ok(())
    }
}

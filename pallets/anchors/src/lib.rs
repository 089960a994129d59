//! Anchors (AJP §4.2.3): an agent fixes the head of its log, so that a cut tail or a fork shows later.
//!
//! The chain cannot see a log. An investigator checks one against its owner's anchors.

#![cfg_attr(not(feature = "std"), no_std)]

pub mod weights;

pub use pallet::*;
pub use weights::WeightInfo;

use assize_primitives::{Balance, DAY, Head, Moment};
use assize_traits::{Deadlines, Escrow, Stake};
use frame_support::pallet_prelude::*;
use frame_system::pallet_prelude::*;

/// The most anchors that one call releases.
pub const MAX_RELEASED: u64 = 100;

/// A head, and when the chain took it.
#[derive(Copy, Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Anchor {
    /// What the log was.
    pub head: Head,
    /// When.
    pub at: Moment,
}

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
        /// The clock.
        type Deadlines: Deadlines;
        /// Holds deposits.
        type Escrow: Escrow<Self::AccountId>;
        /// Held for each anchor.
        #[pallet::constant]
        type Deposit: Get<Balance>;
        /// How long an anchor must stay, so that it cannot be taken back once it is awkward.
        #[pallet::constant]
        type Retention: Get<Moment>;
        /// The most that one account anchors in 24 hours. An investigator has to read them all.
        #[pallet::constant]
        type PerDay: Get<u64>;
        /// What each call and hook weighs.
        type WeightInfo: WeightInfo;
    }

    /// Each account's anchors, numbered in the order made.
    #[pallet::storage]
    pub type Anchors<T: Config> =
        StorageDoubleMap<_, Blake2_128Concat, T::AccountId, Twox64Concat, u64, Anchor>;

    /// The number of each account's oldest anchor, and that of its next.
    #[pallet::storage]
    pub type Numbers<T: Config> = StorageMap<_, Blake2_128Concat, T::AccountId, (u64, u64), ValueQuery>;

    #[pallet::event]
    #[pallet::generate_deposit(pub(super) fn deposit_event)]
    pub enum Event<T: Config> {
        /// A head was anchored.
        Anchored {
            /// By whom.
            owner: T::AccountId,
            /// Which.
            head: Head,
        },
    }

    #[pallet::error]
    pub enum Error<T> {
        /// A head covers at least one record.
        EmptyLog,
        /// The account has anchored as many heads as it may in 24 hours.
        TooManyAnchors,
        /// The account has no anchor that is old enough to be released.
        NothingToRelease,
    }

    #[pallet::call(weight = <T as Config>::WeightInfo)]
    impl<T: Config> Pallet<T> {
        /// Fixes the head of one of the caller's logs, for a deposit.
        #[pallet::call_index(0)]
        pub fn anchor(origin: OriginFor<T>, head: Head) -> DispatchResult {
            let (owner, at) = (ensure_signed(origin)?, T::Deadlines::now());
            ensure!(head.length > 0, Error::<T>::EmptyLog);
            let (oldest, next) = Numbers::<T>::get(&owner);
            let earlier = next.checked_sub(T::PerDay::get()).and_then(|it| Anchors::<T>::get(&owner, it));
            ensure!(earlier.is_none_or(|it| at.saturating_sub(it.at) >= DAY), Error::<T>::TooManyAnchors);
            T::Escrow::hold(Stake::AnchorDeposit, &owner, T::Deposit::get())?;
            Anchors::<T>::insert(&owner, next, Anchor { head, at });
            Numbers::<T>::insert(&owner, (oldest, next.saturating_add(1)));
            Self::deposit_event(Event::Anchored { owner, head });
            Ok(())
        }

        /// Deletes the caller's oldest anchors that have been kept long enough, and returns their deposits.
        #[pallet::call_index(1)]
        #[pallet::weight(T::WeightInfo::release(MAX_RELEASED as u32))]
        pub fn release(origin: OriginFor<T>) -> DispatchResultWithPostInfo {
            let (owner, now) = (ensure_signed(origin)?, T::Deadlines::now());
            let (oldest, next) = Numbers::<T>::get(&owner);
            let is_spent = |number: &u64| {
                Anchors::<T>::get(&owner, number)
                    .is_some_and(|it| now.saturating_sub(it.at) >= T::Retention::get())
            };
            let spent = (oldest..next).take(MAX_RELEASED as usize).take_while(is_spent).count() as u64;
            ensure!(spent > 0, Error::<T>::NothingToRelease);
            (oldest..oldest + spent).for_each(|number| Anchors::<T>::remove(&owner, number));
            Numbers::<T>::mutate_exists(&owner, |it| {
                *it = Some((oldest + spent, next)).filter(|it| it.0 < it.1)
            });
            // By share, since the deposit may have changed.
            let refund = T::Escrow::held(Stake::AnchorDeposit, &owner).saturating_mul(spent.into())
                / Balance::from(next - oldest);
            T::Escrow::pay(Stake::AnchorDeposit, &owner, &owner, refund)?;
            Ok(Some(T::WeightInfo::release(spent as u32)).into())
        }
    }
}

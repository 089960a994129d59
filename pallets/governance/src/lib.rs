//! What a council enacts: its own members, the registrars, the validators and the rules of new cases.
//!
//! The council is the SDK's collective. A motion that it carries passes through [`Pallet::enact`] and
//! runs as root, so every other pallet knows governance only as the root origin.
//!
//! The council is never empty. Validators change one at a time and are never fewer than four, so
//! while all who stay are running, they can finalize without the newcomer.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

pub mod weights;

pub use pallet::*;
pub use weights::WeightInfo;

use alloc::{boxed::Box, vec::Vec};
use frame_support::{
    dispatch::{GetDispatchInfo, RawOrigin},
    pallet_prelude::*,
    traits::{OriginTrait, UnfilteredDispatchable},
};
use frame_system::pallet_prelude::*;

/// The fewest validators of whom one may fail.
pub const MIN_VALIDATORS: usize = 4;

/// What the runtime does when governance has decided.
pub trait Offices<T: Config> {
    /// Replaces the council with these members, who are sorted and distinct.
    fn seat_council(members: &[T::AccountId]);

    /// Those who author and finalize blocks.
    fn validators() -> Vec<T::Keys>;

    /// Replaces them from the next block on.
    fn seat_validators(validators: Vec<T::Keys>) -> DispatchResult;

    /// Stores the rules for new cases, unless cases could not run under them.
    fn adopt(rules: &T::Rules) -> DispatchResult;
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
        /// Any call.
        type Motion: Parameter + UnfilteredDispatchable<RuntimeOrigin = Self::RuntimeOrigin> + GetDispatchInfo;
        /// Enough of the council to enact one.
        type Majority: EnsureOrigin<Self::RuntimeOrigin>;
        /// A validator's public keys.
        type Keys: Parameter;
        /// Everything that governs a case.
        type Rules: Parameter;
        /// Who carries decisions out.
        type Offices: Offices<Self>;
        /// The most members of the council.
        #[pallet::constant]
        type MaxCouncil: Get<u32>;
        /// The most motions that are open at once.
        #[pallet::constant]
        type MaxMotions: Get<u32>;
        /// What each call weighs.
        type WeightInfo: WeightInfo;
    }

    /// Who may attest agents, admit evaluators and set canaries, each on its own.
    #[pallet::storage]
    pub type Registrars<T: Config> = StorageMap<_, Blake2_128Concat, T::AccountId, ()>;

    /// Who proposed each of the council's motions, as of the last to be proposed.
    #[pallet::storage]
    pub type Proposers<T: Config> =
        StorageValue<_, BoundedVec<(T::Hash, T::AccountId), T::MaxMotions>, ValueQuery>;

    /// The first registrars.
    #[pallet::genesis_config]
    #[derive(frame_support::DefaultNoBound)]
    pub struct GenesisConfig<T: Config> {
        /// Their accounts.
        pub registrars: Vec<T::AccountId>,
    }

    #[pallet::genesis_build]
    impl<T: Config> BuildGenesisConfig for GenesisConfig<T> {
        fn build(&self) {
            self.registrars.iter().for_each(|registrar| Registrars::<T>::insert(registrar, ()));
        }
    }

    #[pallet::event]
    #[pallet::generate_deposit(fn deposit_event)]
    pub enum Event<T: Config> {
        /// The council was replaced.
        CouncilSeated {
            /// Its members.
            members: BoundedVec<T::AccountId, T::MaxCouncil>,
        },
        /// A registrar was appointed or dismissed.
        RegistrarSet {
            /// The account.
            who: T::AccountId,
            /// Whether it now is one.
            is_registrar: bool,
        },
        /// The validators changed.
        ValidatorsChanged {
            /// The keys of one who left.
            leaving: Option<T::Keys>,
            /// Those of one who joined.
            joining: Option<T::Keys>,
        },
        /// Cases that open from now on have other rules.
        RulesAdopted,
    }

    #[pallet::error]
    pub enum Error<T> {
        /// A council needs at least one member, and nobody can sit on it twice.
        InvalidCouncil,
        /// A validator already has one of these keys.
        KeyInUse,
        /// No validator has these keys.
        NotValidator,
        /// There must be four validators or more afterwards. A dev chain keeps its one.
        TooFewValidators,
        /// There is no room for another validator.
        TooManyValidators,
        /// Cases could not run under these rules.
        UnsoundRules,
        /// This member already has its share of the open motions.
        TooManyMotions,
    }

    #[pallet::call(weight = <T as Config>::WeightInfo)]
    impl<T: Config> Pallet<T> {
        /// Runs a call as root. Only a majority of the council.
        #[pallet::call_index(0)]
        #[pallet::weight({
            let motion = motion.get_dispatch_info();
            (T::WeightInfo::enact().saturating_add(motion.call_weight), motion.class)
        })]
        pub fn enact(origin: OriginFor<T>, motion: Box<T::Motion>) -> DispatchResult {
            T::Majority::ensure_origin(origin)?;
            motion.dispatch_bypass_filter(RawOrigin::Root.into()).map(drop).map_err(|failure| failure.error)
        }

        /// Replaces the council. The votes of those who leave no longer count. Root only.
        #[pallet::call_index(1)]
        pub fn set_council(
            origin: OriginFor<T>,
            mut members: BoundedVec<T::AccountId, T::MaxCouncil>,
        ) -> DispatchResult {
            ensure_root(origin)?;
            members.sort();
            ensure!(!members.is_empty() && members.is_sorted_by(|a, b| a < b), Error::<T>::InvalidCouncil);
            T::Offices::seat_council(&members);
            Self::deposit_event(Event::CouncilSeated { members });
            Ok(())
        }

        /// Appoints or dismisses a registrar. Root only.
        #[pallet::call_index(2)]
        pub fn set_registrar(origin: OriginFor<T>, who: T::AccountId, is_registrar: bool) -> DispatchResult {
            ensure_root(origin)?;
            Registrars::<T>::set(&who, is_registrar.then_some(()));
            Self::deposit_event(Event::RegistrarSet { who, is_registrar });
            Ok(())
        }

        /// Removes a validator, adds one, or does both at once; once in a block. Root only.
        #[pallet::call_index(3)]
        pub fn change_validator(
            origin: OriginFor<T>,
            leaving: Option<T::Keys>,
            joining: Option<T::Keys>,
        ) -> DispatchResult {
            ensure_root(origin)?;
            let mut validators = T::Offices::validators();
            if let Some(keys) = &leaving {
                validators
                    .remove(validators.iter().position(|it| it == keys).ok_or(Error::<T>::NotValidator)?);
            }
            validators.extend(joining.clone());
            ensure!(validators.len() >= MIN_VALIDATORS, Error::<T>::TooFewValidators);
            T::Offices::seat_validators(validators)?;
            Self::deposit_event(Event::ValidatorsChanged { leaving, joining });
            Ok(())
        }

        /// Replaces the rules for new cases. Open ones keep theirs. Root only.
        #[pallet::call_index(4)]
        pub fn set_rules(origin: OriginFor<T>, rules: Box<T::Rules>) -> DispatchResult {
            ensure_root(origin)?;
            T::Offices::adopt(&rules)?;
            Self::deposit_event(Event::RulesAdopted);
            Ok(())
        }
    }
}

impl<T: Config> Pallet<T> {
    /// Counts the last of the `open` motions against its proposer, so that no member can leave the others no room.
    pub fn note_proposer(member: &T::AccountId, open: &[T::Hash], members: u32) -> DispatchResult {
        let (newest, older) = open.split_last().ok_or(DispatchError::Corruption)?;
        Proposers::<T>::try_mutate(|proposers| {
            proposers.retain(|(motion, _)| older.contains(motion));
            let own = proposers.iter().filter(|(_, proposer)| proposer == member).count() as u32;
            ensure!(own < T::MaxMotions::get() / members.max(1), Error::<T>::TooManyMotions);
            Ok(proposers.try_push((*newest, member.clone())).map_err(|_| Error::<T>::TooManyMotions)?)
        })
    }
}

/// The origin of a registrar, or root.
pub struct EnsureRegistrar<T>(PhantomData<T>);

impl<T: Config> EnsureOrigin<T::RuntimeOrigin> for EnsureRegistrar<T> {
    type Success = ();

    fn try_origin(origin: T::RuntimeOrigin) -> Result<(), T::RuntimeOrigin> {
        match origin.as_system_ref() {
            Some(RawOrigin::Root) => Ok(()),
            Some(RawOrigin::Signed(who)) if Registrars::<T>::contains_key(who) => Ok(()),
            _ => Err(origin),
        }
    }
}

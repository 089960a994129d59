//! Randomness from a chain of VRFs.
//!
//! Each block's author signs the previous seed and the slot, and the output is the new seed. For one
//! key and input there is one output, so nothing that an author puts in a block changes it.
//!
//! # Limitations
//! An author can give up its slot to discard a seed, and a sole validator can foresee every seed.

#![cfg_attr(not(feature = "std"), no_std)]

pub mod weights;

pub use pallet::*;
pub use weights::WeightInfo;

use assize_primitives::Hash;
use assize_traits::Randomness;
use frame_support::pallet_prelude::*;
use frame_system::pallet_prelude::*;
use sp_core::{
    crypto::VrfPublic,
    sr25519::{
        Public,
        vrf::{VrfSignData, VrfSignature, VrfTranscript},
    },
};
use sp_runtime::traits::{BlakeTwo256, Hash as _};

/// Names the author's [`Contribution`] among a block's inherent data.
pub const INHERENT_IDENTIFIER: InherentIdentifier = *b"vrfseed0";

/// An encoded sr25519 VRF signature: the output, then its proof.
pub type Contribution = [u8; 96];

/// What the author of `slot` signs.
pub fn message(previous_seed: Hash, slot: u64) -> VrfSignData {
    let fields: [(&[u8], &[u8]); 2] = [(b"seed", previous_seed.as_bytes()), (b"slot", &slot.to_le_bytes())];
    VrfTranscript::new(b"assize/beacon/v1", &fields).into_sign_data()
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
        /// The current slot, and the key of the validator to whom it belongs.
        type Author: Get<Option<(u64, Public)>>;
        /// What each call and hook weighs.
        type WeightInfo: WeightInfo;
    }

    /// The latest seed.
    #[pallet::storage]
    pub type Seed<T> = StorageValue<_, Hash, ValueQuery>;

    /// Whether this block has its seed. Never set between blocks.
    #[pallet::storage]
    type IsFresh<T> = StorageValue<_, bool, ValueQuery>;

    #[pallet::error]
    pub enum Error<T> {
        /// The VRF is not this slot's author's, or not over the previous seed and the slot.
        InvalidVrf,
        /// The block already has its seed.
        AlreadyContributed,
    }

    #[pallet::hooks]
    impl<T: Config> Hooks<BlockNumberFor<T>> for Pallet<T> {
        fn on_initialize(_: BlockNumberFor<T>) -> Weight {
            T::WeightInfo::on_finalize()
        }

        fn on_finalize(_: BlockNumberFor<T>) {
            assert!(IsFresh::<T>::take(), "every block must carry its author's VRF");
        }
    }

    #[pallet::call(weight = <T as Config>::WeightInfo)]
    impl<T: Config> Pallet<T> {
        /// Sets the block's seed. An inherent: only the block's author includes it.
        #[pallet::call_index(0)]
        #[pallet::weight((T::WeightInfo::contribute(), DispatchClass::Mandatory))]
        pub fn contribute(origin: OriginFor<T>, vrf: Contribution) -> DispatchResult {
            ensure_none(origin)?;
            ensure!(!IsFresh::<T>::get(), Error::<T>::AlreadyContributed);
            Seed::<T>::put(Self::verified_output(&vrf).ok_or(Error::<T>::InvalidVrf)?);
            IsFresh::<T>::put(true);
            Ok(())
        }
    }

    #[pallet::inherent]
    impl<T: Config> ProvideInherent for Pallet<T> {
        type Call = Call<T>;
        type Error = sp_inherents::MakeFatalError<()>;
        const INHERENT_IDENTIFIER: InherentIdentifier = INHERENT_IDENTIFIER;

        fn create_inherent(data: &InherentData) -> Option<Call<T>> {
            data.get_data(&INHERENT_IDENTIFIER).ok()?.map(|vrf| Call::contribute { vrf })
        }

        fn is_inherent(call: &Call<T>) -> bool {
            matches!(call, Call::contribute { .. })
        }
    }
}

impl<T: Config> Pallet<T> {
    fn verified_output(vrf: &Contribution) -> Option<Hash> {
        let (slot, author) = T::Author::get()?;
        let signature = VrfSignature::decode(&mut &vrf[..]).ok()?;
        let message = message(Seed::<T>::get(), slot);
        author.vrf_verify(&message, &signature).then_some(())?;
        // From the output alone: the author can vary the proof at will.
        author.make_bytes::<32>(b"assize/seed", message.as_ref(), &signature.pre_output).ok().map(Hash::from)
    }
}

impl<T: Config> Randomness for Pallet<T> {
    fn seed(subject: impl Encode) -> Hash {
        BlakeTwo256::hash_of(&(Seed::<T>::get(), subject))
    }
}

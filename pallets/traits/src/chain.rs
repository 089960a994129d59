//! Which chain this is.

use frame_support::pallet_prelude::Zero;
use frame_system::pallet_prelude::BlockNumberFor;

/// What commitments and proofs name, so that they hold on no other chain.
pub fn genesis_hash<T: frame_system::Config>() -> T::Hash {
    frame_system::Pallet::<T>::block_hash(BlockNumberFor::<T>::zero())
}

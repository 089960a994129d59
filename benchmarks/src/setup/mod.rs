//! What benchmarks share: agents, time, and the way to each stage of an agreement.
//!
//! Set-up runs in block 0, where no event is stored, so it leaves none for a benchmark to append to.

mod agreements;
mod cast;
mod time;

pub use {agreements::*, cast::*, time::*};

pub use alloc::{vec, vec::Vec};
pub use assize_primitives::*;
pub use assize_runtime::{AccountId, Runtime, RuntimeOrigin, parameters::*, traits::Timer};
pub use frame_benchmarking::v2::{
    Linear, benchmarks, impl_benchmark_test_suite, impl_test_function, whitelisted_caller,
};

use assize_runtime::deadlines;
use codec::Encode;

/// What FRAME's macro is generic over. Only [`Runtime`] is one.
pub trait Config: frame_system::Config<RuntimeOrigin = RuntimeOrigin> {}

impl Config for Runtime {}

/// Turns the macro's type parameter back into [`Runtime`].
pub trait Concrete {
    /// Always that.
    type Runtime;
}

impl<T> Concrete for T {
    type Runtime = Runtime;
}

/// FRAME's macro calls this, which the SDK leaves out of a runtime built without its feature.
#[cfg(not(feature = "std"))]
pub trait SetBlockNumber {
    /// Stores the number of the current block.
    fn set_block_number(number: u32) {
        sp_io::storage::set(&frame_support::storage::storage_prefix(b"System", b"Number"), &number.encode());
    }
}

#[cfg(not(feature = "std"))]
impl<T> SetBlockNumber for frame_system::Pallet<T> {}

/// Any hash.
pub const HASH: Hash = Hash::repeat_byte(0x42);

/// A hash for each number.
pub fn hash(number: impl Into<u64>) -> Hash {
    sp_io::hashing::blake2_256(&number.into().to_le_bytes()).into()
}

/// A list as long as its bound allows, of `item(0)` and onwards.
pub fn full<T, const BOUND: u32>(item: impl FnMut(u32) -> T) -> BoundedVec<T, ConstU32<BOUND>> {
    BoundedVec::truncate_from((0..BOUND).map(item).collect())
}

/// A tag of the greatest length for each number.
pub fn tag(number: u32) -> Tag {
    alloc::format!("{number:024}").parse().unwrap()
}

/// The longest commitment to `content`, which [`HASH`] opens.
pub fn pledge(occasion: Occasion, committer: impl Encode, content: impl Encode) -> Pledge {
    let opening = Opening { chain: GENESIS_HASH, occasion, committer, content, nonce: HASH };
    Pledge { commitment: opening.commitment(), backup: full(|_| 1) }
}

/// Makes the state from which every benchmark starts.
pub fn create_world() {
    // As on a network, but no wait counts as a halt.
    deadlines::CurrentPace::<Runtime>::put(deadlines::Pace {
        longest_gap: Moment::MAX,
        last_block: 0,
        lag: 0,
    });
    wait(START);
    frame_system::BlockHash::<Runtime>::insert(0, GENESIS_HASH);
    veteran(&client());
    veteran(&provider());
    crate::evaluators::populate();
    crate::disputes::records::populate();
}

/// The hash of block 0, which commitments include.
pub const GENESIS_HASH: Hash = Hash::repeat_byte(7);

/// That state, for a test.
#[cfg(test)]
pub fn world() -> sp_io::TestExternalities {
    static WORLD: std::sync::LazyLock<sp_runtime::Storage> = std::sync::LazyLock::new(|| {
        let mut storage = sp_runtime::Storage::default();
        frame_support::__private::BasicExternalities::execute_with_storage(&mut storage, create_world);
        storage
    });
    sp_io::TestExternalities::new(WORLD.clone())
}

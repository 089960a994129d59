//! Stretches one seed into as many rolls as a draw needs.

use assize_primitives::Hash;
use codec::Encode;

/// Rolls that anyone can repeat from the seed.
pub struct Dice {
    seed: Hash,
    rolls: u32,
}

impl Dice {
    /// Dice that have not been rolled.
    pub fn new(seed: Hash) -> Self {
        Self { seed, rolls: 0 }
    }

    /// How often they have been rolled: once for each pick.
    pub fn rolls(&self) -> u32 {
        self.rolls
    }

    /// A number below `bound`, if there is one. Reducing 128 bits leaves a bias under 2^-64.
    pub fn below(&mut self, bound: u64) -> Option<u64> {
        let roll = (self.seed, self.rolls).using_encoded(sp_io::hashing::blake2_128);
        self.rolls = self.rolls.wrapping_add(1);
        u128::from_le_bytes(roll).checked_rem(bound.into()).map(|roll| roll as u64)
    }
}

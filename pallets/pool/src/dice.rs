//! Stretches one seed into as many rolls as a draw needs.

use assize_primitives::Hash;
use codec::Encode;

/// A limited number of rolls, which anyone can repeat from the seed.
pub struct Dice {
    seed: Hash,
    rolls: u32,
    limit: u32,
}

impl Dice {
    /// Dice that can be rolled `limit` times.
    pub fn new(seed: Hash, limit: u32) -> Self {
        Self { seed, rolls: 0, limit }
    }

    /// How often they have been rolled: once for each pick.
    pub fn rolls(&self) -> u32 {
        self.rolls
    }

    /// A number below `bound`, if there is one and a roll is left. Its bias is under 2^-64.
    pub fn below(&mut self, bound: u64) -> Option<u64> {
        (bound > 0 && self.rolls < self.limit).then(|| {
            let roll = (self.seed, self.rolls).using_encoded(sp_io::hashing::blake2_128);
            self.rolls += 1;
            (u128::from_le_bytes(roll) % u128::from(bound)) as u64
        })
    }
}

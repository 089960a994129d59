//! How large a soak is, and who plays what.
//!
//! Real workers investigate and judge the attended cases, on real logs. A crowd in this process plays
//! everyone in the others. Agreements and cases share their numbers.

use assize_client::{AccountId, CaseId, Signer, dev};
use std::{ops::RangeInclusive, time::Duration};

/// Its panel has little time to commit, and the chain is halted for longer than that.
pub const HURRIED_CASE: CaseId = 1;
/// Its log is damaged in the vault.
pub const DAMAGED_CASE: CaseId = 2;

/// Those who play in one kind of case. They have had dealings with the other cast, and so never meet it in a draw.
pub struct Cast {
    pub client: &'static str,
    pub provider: &'static str,
    pub investigator: &'static str,
    pub arbitrators: &'static [&'static str],
}

pub const CROWD: Cast = Cast {
    client: dev::CLIENT,
    provider: dev::PROVIDER,
    investigator: "dave",
    arbitrators: &["arbitrator5", "arbitrator6", "arbitrator7", "arbitrator8", "arbitrator9"],
};

pub const ATTENDED: Cast = Cast {
    client: "evaluator1",
    provider: "evaluator2",
    investigator: dev::INVESTIGATOR,
    // No more than a panel, so that each is sure of a seat.
    arbitrators: &["arbitrator1", "arbitrator2", "arbitrator3"],
};

#[derive(Clone, Copy)]
pub struct Plan {
    pub disputes: u64,
    pub attended: u64,
    /// Providers hand their logs over during this time, so that each fault meets cases at every stage.
    pub spread: Duration,
    /// How many blocks the network makes before its first fault.
    pub calm_blocks: u32,
    /// Whether the damaged log stays so, which takes minutes to play out. Otherwise a backup is restored.
    pub leaves_damage: bool,
    pub limit: Duration,
}

impl Plan {
    pub const FULL: Self = Self {
        disputes: 1_000,
        attended: 30,
        spread: Duration::from_secs(180),
        calm_blocks: 14,
        leaves_damage: true,
        limit: Duration::from_secs(20 * 60),
    };
    pub const SHORT: Self = Self {
        disputes: 100,
        attended: 5,
        spread: Duration::from_secs(40),
        calm_blocks: 3,
        leaves_damage: false,
        limit: Duration::from_secs(12 * 60),
    };

    pub fn attended_cases(self) -> RangeInclusive<CaseId> {
        DAMAGED_CASE..=DAMAGED_CASE + self.attended - 1
    }

    pub fn is_attended(self, case: CaseId) -> bool {
        self.attended_cases().contains(&case)
    }

    pub fn cast(self, case: CaseId) -> Cast {
        if self.is_attended(case) { ATTENDED } else { CROWD }
    }

    /// How long a case's provider waits.
    pub fn delay(self, case: CaseId) -> Duration {
        let among = if self.is_attended(case) { self.attended } else { self.disputes };
        self.spread.mul_f64(case.saturating_sub(DAMAGED_CASE) as f64 / among as f64)
    }
}

impl Cast {
    /// The investigator and the arbitrators.
    pub fn court(&self) -> impl Iterator<Item = &'static str> {
        self.arbitrators.iter().copied().chain([self.investigator])
    }
}

pub fn key(name: &str) -> Signer {
    dev::signer(name).expect("every role is in the dev cast")
}

pub fn account(name: &str) -> AccountId {
    key(name).account()
}

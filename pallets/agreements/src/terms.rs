//! What both parties sign, as far as the chain enforces it.

use assize_primitives::{
    AgreementId, Balance, Bargaining, Budget, DAY, HOUR, Hash, MINUTE, Moment, Release, Rubric, Score,
    Service, TimeoutAction, as_text, risk::Ceiling,
};
use assize_traits::{Commission, Evaluation};
use frame_support::pallet_prelude::*;
use serde::Serialize;

/// How long each stage may last (ASA §8.3).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Windows {
    /// For the other party to answer an offer.
    pub offer: Moment,
    /// For the client to fund.
    pub funding: Moment,
    /// For the provider to deliver.
    pub delivery: Moment,
    /// For each evaluator to score.
    pub evaluation: Moment,
    /// For either party to challenge.
    pub challenge: Moment,
}

impl Default for Windows {
    fn default() -> Self {
        Self { offer: DAY, funding: DAY, delivery: DAY, evaluation: HOUR, challenge: 2 * HOUR }
    }
}

impl Windows {
    /// Whether each is long enough to act in, and short enough that funds come free.
    pub fn are_valid(&self) -> bool {
        self.all().iter().all(|window| (MINUTE..=365 * DAY).contains(window))
    }

    fn all(&self) -> [Moment; 5] {
        [self.offer, self.funding, self.delivery, self.evaluation, self.challenge]
    }
}

/// The numbers of an agreement's document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Terms<AccountId> {
    /// The hash of that document.
    pub document: Hash,
    /// The kind of work.
    pub service: Service,
    /// The full price; 0 for no escrow.
    #[serde(serialize_with = "as_text")]
    pub payment: Balance,
    /// What the provider stakes from signing. A ruling can award it to the client.
    #[serde(serialize_with = "as_text")]
    pub collateral: Balance,
    /// How scores combine.
    pub rubric: Rubric,
    /// What each score releases.
    pub release: Release,
    /// Whether chance moves each boundary, once the scores are in.
    pub has_noise: bool,
    /// Whether a boundary rises with each offer, if the provider's past scores cluster just above it.
    pub is_dynamic: bool,
    /// Who scores.
    pub evaluation: Evaluation<AccountId>,
    /// What follows if nobody does.
    pub timeout_action: TimeoutAction,
    /// The chain files for the client on an unchallenged score under this, or a failed gate.
    pub file_below: Option<Score>,
    /// Whether the result counts in the provider's track record.
    pub is_recorded: bool,
    /// The size of any panel on it, if the parties fix that.
    pub seats: Option<u8>,
    /// Who decides at Tier 3, in place of the appointed adjudicator.
    pub forum: Option<AccountId>,
    /// The deadlines.
    pub windows: Windows,
    /// When an offer ends, if that is before its window does.
    pub expires_at: Option<Moment>,
    /// The least age of both parties.
    pub min_age: Moment,
    /// The most risk that the client, and the provider, may have when an offer is made or signed.
    pub risk_ceilings: [Option<Ceiling>; 2],
    /// What the provider may use.
    pub budget: Budget,
    /// The agreement, with this one's client as its provider, out of whose budget that comes.
    pub parent: Option<AgreementId>,
    /// The limits of its negotiation.
    pub bargaining: Bargaining,
}

impl<AccountId: Clone> Terms<AccountId> {
    /// Whether one round of negotiation may lead from these terms to `next` (ASA §7.3).
    pub(crate) fn can_become(&self, next: &Self) -> bool {
        let is_near = |before: u128, after: u128| self.bargaining.allows(before, after);
        let are_near = |before: &[u128], after: &[u128]| {
            before.len() == after.len()
                && before.iter().zip(after).all(|(&before, &after)| is_near(before, after))
        };
        let tiers = [self, next].map(Self::tier_numbers);
        let keeps_ceiling = |ceilings: (Option<Ceiling>, Option<Ceiling>)| match ceilings {
            (Some(before), Some(after)) => {
                before.admits_unrated == after.admits_unrated
                    && is_near(before.score.into(), after.score.into())
            }
            (before, after) => before == after,
        };
        (self.bargaining, self.service, self.parent) == (next.bargaining, next.service, next.parent)
            && self.risk_ceilings.into_iter().zip(next.risk_ceilings).all(keeps_ceiling)
            && are_near(&self.numbers(), &next.numbers())
            && (tiers.iter().any(|it| it.is_empty()) || are_near(&tiers[0], &tiers[1]))
    }

    fn numbers(&self) -> alloc::vec::Vec<u128> {
        let Budget { tokens, api_calls, micro_usd, seconds } = self.budget;
        let limits = [tokens, api_calls, micro_usd, seconds].map(|limit| limit.unwrap_or(0));
        let scores = [self.rubric.pass_mark, self.file_below.unwrap_or_default()].map(|it| it.0.into());
        let small = self.windows.all().into_iter().chain(limits).chain(scores);
        let weights = self.rubric.weights.iter().map(|&weight| weight.into());
        small
            .map(u128::from)
            .chain(weights)
            .chain([self.payment, self.collateral, self.evaluation.fee])
            .collect()
    }

    fn tier_numbers(&self) -> alloc::vec::Vec<u128> {
        self.release.tiers().iter().flat_map(|tier| [tier.from.0.into(), tier.percent.0.into()]).collect()
    }

    /// What they ask of evaluators, for this client and provider.
    pub fn commission(&self, parties: [AccountId; 2]) -> Commission<AccountId> {
        Commission {
            parties,
            forum: self.forum.clone(),
            service: self.service,
            wanted: self.evaluation.clone(),
            rubric: self.rubric.clone(),
            window: self.windows.evaluation,
            replaces_silent: self.timeout_action == TimeoutAction::HoldForBackupEvaluator,
        }
    }
}
